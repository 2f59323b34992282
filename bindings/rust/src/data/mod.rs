//! Plain data with the layout that OpenCL C gives it.

mod complex;
mod element;
mod half;
mod layout;
mod numeric;
mod structs;
pub mod vector;

pub use complex::Complex;
pub use element::{name_struct, struct_code, Element};
pub use half::Half;
pub use layout::{assert_layout, padding_after, Field};
pub use numeric::{Numeric, Ordered, SortKey};
pub use structs::{c_name, declare_struct, KernelField, KernelStruct};
