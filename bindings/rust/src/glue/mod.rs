//! The helpers and macros that the generated code is built from.

// Which helpers are used depends on the headers that the code was generated from.
#![allow(dead_code, unused_imports, unused_macros)]

mod elements;
mod enumeration;
mod few;
mod handle;
mod pass;
mod properties;
mod receive;

pub(crate) use enumeration::{enumeration, flags, newtype, write_flags};
pub(crate) use few::Few;
pub use handle::Object;
pub(crate) use handle::{
    abstract_class, class, object, subclass, Handle, Owner, Seal, Subclass, SEAL,
};
pub(crate) use pass::{bytes_of, bytes_of_mut, inline_text, pointer_to, share_all, span_of};
pub(crate) use properties::{property_list, Entries, Holds, Keys, Word};
pub(crate) use receive::{elements_of, text_of, text_of_array, FromFlat, Origin};

pub(crate) use crate::abi::{self, Frame};
pub(crate) use crate::event::WaitList;
pub(crate) use crate::launch::object_argument;
pub(crate) use crate::lend::Loan;
pub(crate) use crate::notifications::{Callback, Registration};
pub(crate) use std::ffi::c_void;
