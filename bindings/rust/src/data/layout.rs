//! Computes and checks the layout of a [`kernel_struct!`](crate::kernel_struct) at compile time.

use crate::KernelField;
use std::alloc::Layout;
use std::mem::{align_of, size_of};

/// The number of bytes that C leaves after the field at `index`, up to the next field or the end
/// of the struct.
pub const fn padding_after(fields: &[Layout], index: usize) -> usize {
    let (mut end, mut widest, mut i) = (0usize, 1, 0);
    while i <= index {
        assert!(fields[i].size() != 0, "OpenCL C has no empty arrays");
        end = end.next_multiple_of(fields[i].align()) + fields[i].size();
        if fields[i].align() > widest {
            widest = fields[i].align();
        }
        i += 1;
    }
    end.next_multiple_of(if i < fields.len() { fields[i].align() } else { widest }) - end
}

/// Where the Rust compiler has put one field of a struct. Only plain data can have one.
pub struct Field {
    offset: usize,
    layout: Layout,
}

impl Field {
    /// The getter is never called. It makes the compiler infer `T`, the field's actual type.
    pub const fn new<Struct, T: KernelField>(offset: usize, _getter: fn(Struct) -> T) -> Self {
        Self { offset, layout: Layout::new::<T>() }
    }
}

/// Stops the compilation unless each field is where OpenCL C puts it, and the fields with their
/// padding cover all of the struct. Each pair is a field and the hidden padding after it.
pub const fn assert_layout<Struct>(pairs: &[[Field; 2]]) {
    let (mut end_of_field, mut end_of_padding, mut widest, mut i) = (0usize, 0, 1, 0);
    while i < pairs.len() {
        let [field, padding] = &pairs[i];
        let alignment = field.layout.align();
        assert!(
            field.offset == end_of_field.next_multiple_of(alignment),
            "a field is not where OpenCL C puts it"
        );
        end_of_field = field.offset + field.layout.size();
        assert!(
            field.offset == end_of_padding && padding.offset == end_of_field,
            "the struct has bytes that belong to no field"
        );
        end_of_padding = padding.offset + padding.layout.size();
        if alignment > widest {
            widest = alignment;
        }
        i += 1;
    }
    assert!(
        size_of::<Struct>() == end_of_field.next_multiple_of(widest)
            && align_of::<Struct>() == widest,
        "the struct's size or alignment is not the one that OpenCL C gives it"
    );
    assert!(size_of::<Struct>() == end_of_padding, "the struct has bytes that belong to no field");
}
