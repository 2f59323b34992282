//! Plain data with the layout that OpenCL C gives it.

mod half;
mod structs;
pub mod vector;

pub use half::Half;
pub use structs::{declare_struct, padding_after, KernelField, KernelStruct};
