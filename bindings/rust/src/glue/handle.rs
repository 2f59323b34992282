//! `Handle`, which owns one of the runtime's object ids, and the macros that wrap it in classes.

use super::Origin;
use crate::abi::{self, clf_id, Frame};
use crate::Result;
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

/// An id that is closed when dropped. Id 0 stands for nothing, and every use of it is an error.
#[derive(Debug, Default)]
#[repr(transparent)]
pub struct Handle(clf_id);

impl Handle {
    /// Takes over an id that the runtime has just made for the caller at `origin`.
    #[inline]
    pub(crate) fn new(id: clf_id, origin: Origin) -> Self {
        static REPORTS_LEAKS: OnceLock<bool> = OnceLock::new();
        let handle = Self(id);
        if *REPORTS_LEAKS.get_or_init(|| reports_leaks().unwrap_or(false)) {
            // If this fails, the leak report only lacks the caller's line.
            let _ = handle.set_origin(origin);
        }
        handle
    }

    #[inline]
    pub(crate) fn id(&self) -> clf_id {
        self.0
    }

    /// The kind of the class that the id serves as. An array's id serves as a buffer.
    pub(crate) fn kind(&self) -> u32 {
        match (self.0 >> abi::CLF_ID_KIND_SHIFT) as u32 {
            abi::CLF_KIND_DEVICE_ARRAY => abi::CLF_KIND_BUFFER,
            kind => kind,
        }
    }

    #[cold]
    fn set_origin(&self, origin: Origin) -> Result<()> {
        let text = format!("{}:{}", origin.file(), origin.line());
        let frame = Frame::open()?;
        // SAFETY: the text has that size.
        frame.check(unsafe {
            abi::clf_object_set_origin(
                frame.as_ptr(),
                self.0,
                text.as_ptr().cast(),
                text.len() as u64,
            )
        })
    }

    fn ask(
        &self,
        question: unsafe extern "C" fn(*mut abi::clf_frame, u64, *mut u64) -> i32,
    ) -> Option<u64> {
        let frame = Frame::open().ok()?;
        let mut answer = 0;
        // SAFETY: the runtime checks the id, and the result has room.
        (unsafe { question(frame.as_ptr(), self.0, &mut answer) } == 0).then_some(answer)
    }

    fn identity(&self) -> u64 {
        self.ask(abi::clf_object_identity).unwrap_or(self.0)
    }
}

fn reports_leaks() -> Result<bool> {
    let frame = Frame::open()?;
    // SAFETY: the result has room.
    unsafe { frame.receive(|result| abi::clf_debug_reports_leaks(frame.as_ptr(), result)) }
}

impl Drop for Handle {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: any id may be closed.
        unsafe { abi::clf_object_close(self.0) };
    }
}

impl Clone for Handle {
    // Getting a second id fails only where the first is useless too, as in a forked child. The
    // clone then has id 0, and using it is an error.
    #[track_caller]
    fn clone(&self) -> Self {
        Self::new(self.ask(abi::clf_object_share).unwrap_or(0), std::panic::Location::caller())
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.identity() == other.identity()
    }
}

impl Eq for Handle {}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Proof that a caller is inside this crate. Any crate can call the methods of [`Owner`] through a
/// bound on [`Object`]. Without this argument, safe code could so make a second owner of the same
/// host memory.
pub struct Seal(());
pub(crate) const SEAL: Seal = Seal(());

/// Converts between a class and its handle. Other crates can't name this trait, so they can't
/// implement [`Object`].
pub trait Owner: Sized {
    fn from_handle(handle: Handle, seal: Seal) -> Self;
    fn into_handle(self) -> Handle;
    fn handle(&self) -> &Handle;
}

/// A class that a `Base` can be cast to, if its id is of this kind. Other crates can't name this
/// trait.
///
/// # Safety
///
/// The type must be a transparent wrapper of `Base`.
pub unsafe trait Subclass<Base>: Owner {
    const KIND: u32;
}

/// Converts between an object and its id in the flat ABI.
pub trait Object: Owner {
    /// Lends the id, which stays open as long as the object.
    #[inline]
    fn as_id(&self) -> clf_id {
        self.handle().0
    }

    /// Gives up the id, which the caller then has to close.
    fn into_id(self) -> clf_id {
        ManuallyDrop::new(self.into_handle()).0
    }

    /// Takes over an id.
    ///
    /// # Safety
    ///
    /// The id must be of this class, and nothing else may close it. For host memory and mappings,
    /// nothing may reach the same bytes through another id.
    unsafe fn from_id(id: clf_id) -> Self {
        Self::from_handle(Handle(id), SEAL)
    }
}

/// Implements what all classes have in common. `Debug` shows the id and the listed properties.
macro_rules! object {
    ($name:ident $(<$element:ident>)? $(, $shown:ident)*) => {
        impl$(<$element: $crate::Element>)? $name$(<$element>)? {
            /// Closes the object now, as dropping it does. It never waits: clones, children and
            /// queued work keep what they use.
            pub fn close(self) {}
        }

        impl$(<$element: $crate::Element>)? $crate::glue::Object for $name$(<$element>)? {}

        impl$(<$element: $crate::Element>)? $crate::glue::FromFlat for $name$(<$element>)? {
            type Flat = $crate::abi::clf_id;

            #[inline]
            unsafe fn from_flat(id: Self::Flat, origin: $crate::glue::Origin) -> Self {
                let handle = $crate::glue::Handle::new(id, origin);
                $crate::glue::Owner::from_handle(handle, $crate::glue::SEAL)
            }
        }

        impl$(<$element: $crate::Element>)? AsRef<$name$(<$element>)?> for $name$(<$element>)? {
            fn as_ref(&self) -> &Self {
                self
            }
        }

        impl$(<$element: $crate::Element>)? std::fmt::Debug for $name$(<$element>)? {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut fields = formatter.debug_struct(stringify!($name));
                fields.field("id", &format_args!("{:#x}", $crate::glue::Object::as_id(self)));
                $(if let Ok(value) = self.$shown() {
                    fields.field(stringify!($shown), &value);
                })*
                fields.finish()
            }
        }
    };
}

/// Declares a class. A `shared` class is `Clone`. A `unique` class is not, because its object must
/// be the only owner of some host memory.
macro_rules! class {
    ($(#[$doc:meta])* unique $name:ident $(, $shown:ident)*) => {
        $(#[$doc])*
        #[derive(PartialEq, Eq, Hash)]
        pub struct $name($crate::glue::Handle);

        impl $crate::glue::Owner for $name {
            #[inline]
            fn from_handle(handle: $crate::glue::Handle, _: $crate::glue::Seal) -> Self {
                Self(handle)
            }

            fn into_handle(self) -> $crate::glue::Handle {
                self.0
            }

            #[inline]
            fn handle(&self) -> &$crate::glue::Handle {
                &self.0
            }
        }

        $crate::glue::object!($name $(, $shown)*);
    };
    ($(#[$doc:meta])* shared $name:ident $(, $shown:ident)*) => {
        $crate::glue::class!($(#[$doc])* unique $name $(, $shown)*);

        impl Clone for $name {
            /// Makes another reference to the same object.
            #[track_caller]
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    };
}

/// Declares a class that also has the methods of its base.
macro_rules! subclass {
    ($(#[$doc:meta])* $name:ident: $base:ident = $kind:expr $(, $shown:ident)*) => {
        $(#[$doc])*
        #[derive(PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name($base);

        impl $crate::glue::Owner for $name {
            #[inline]
            fn from_handle(handle: $crate::glue::Handle, seal: $crate::glue::Seal) -> Self {
                Self($crate::glue::Owner::from_handle(handle, seal))
            }

            fn into_handle(self) -> $crate::glue::Handle {
                $crate::glue::Owner::into_handle(self.0)
            }

            #[inline]
            fn handle(&self) -> &$crate::glue::Handle {
                $crate::glue::Owner::handle(&self.0)
            }
        }

        // SAFETY: it is declared transparent above.
        unsafe impl $crate::glue::Subclass<$base> for $name {
            const KIND: u32 = $kind;
        }

        impl Clone for $name {
            /// Makes another reference to the same object.
            #[track_caller]
            fn clone(&self) -> Self {
                Self(Clone::clone(&self.0))
            }
        }

        impl std::ops::Deref for $name {
            type Target = $base;

            fn deref(&self) -> &$base {
                &self.0
            }
        }

        impl AsRef<$base> for $name {
            fn as_ref(&self) -> &$base {
                &self.0
            }
        }

        impl From<$name> for $base {
            fn from(object: $name) -> Self {
                object.0
            }
        }

        $crate::glue::object!($name $(, $shown)*);
    };
}

/// Gives a base class its methods for casting to a subclass.
macro_rules! abstract_class {
    ($name:ident) => {
        impl $name {
            /// Borrows the object as one of its subclasses, if it is of that class.
            pub fn downcast_ref<T: $crate::glue::Subclass<Self>>(&self) -> Option<&T> {
                let matches = $crate::glue::Owner::handle(self).kind() == T::KIND;
                // SAFETY: a subclass is a transparent wrapper of its base.
                matches.then(|| unsafe { &*std::ptr::from_ref(self).cast::<T>() })
            }

            /// Turns the object into one of its subclasses. Fails if it is of another class.
            pub fn downcast<T: $crate::glue::Subclass<Self>>(self) -> $crate::Result<T> {
                if self.downcast_ref::<T>().is_none() {
                    let wanted = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
                    let call = concat!(stringify!($name), "::downcast");
                    return Err($crate::error::refusal!(
                        CLF_WRONG_KIND,
                        call,
                        "this is no {wanted}"
                    ));
                }
                Ok(T::from_handle($crate::glue::Owner::into_handle(self), $crate::glue::SEAL))
            }
        }
    };
}

pub(crate) use {abstract_class, class, object, subclass};
