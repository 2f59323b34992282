//! Shapes, and the places of elements in them.

use crate::error::{refusal, Result};

/// A number for each axis, outermost first: a `usize` for one axis, or an array, a slice or a `Vec`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape",
    note = "pass a `usize`, or an array such as `[height, width]`"
)]
pub trait Shape {
    /// Gives the number of each axis.
    fn axes(&self) -> &[usize];
}

impl Shape for usize {
    fn axes(&self) -> &[usize] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> Shape for [usize; N] {
    fn axes(&self) -> &[usize] {
        self
    }
}

impl Shape for [usize] {
    fn axes(&self) -> &[usize] {
        self
    }
}

impl Shape for Vec<usize> {
    fn axes(&self) -> &[usize] {
        self
    }
}

impl<S: Shape + ?Sized> Shape for &S {
    fn axes(&self) -> &[usize] {
        (**self).axes()
    }
}

/// How many elements come before the one at `index`, in C order.
pub(super) fn flat_index(shape: &[usize], index: &[usize], call: &str) -> Result<usize> {
    let pairs = || index.iter().zip(shape);
    if index.len() != shape.len() || pairs().any(|(at, length)| at >= length) {
        return Err(refusal!(
            CLF_OUT_OF_BOUNDS,
            call,
            "the shape {shape:?} has no index {index:?}"
        ));
    }
    Ok(pairs().fold(0, |before, (at, length)| before * length + at))
}
