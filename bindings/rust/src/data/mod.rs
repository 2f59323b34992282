//! Plain data with the layout that OpenCL C gives it.

mod half;
mod layout;
mod structs;
pub mod vector;

pub use half::Half;
pub use layout::{assert_layout, padding_after, Field};
pub use structs::{c_name, declare_struct, KernelField, KernelStruct};
