//! Passes the named operands of an algorithm, and receives a result that is one element.

use super::{elements_of, span_of};
use crate::abi::{clf_number, clf_span, clf_text, Frame};
use crate::{Argument, Element, Numeric, Result};
use std::mem::MaybeUninit;

/// Three lists of one length. They point into a frame, and to the operands themselves.
pub(crate) struct Operands {
    pub(crate) names: *const clf_text,
    pub(crate) types: *const u32,
    pub(crate) values: *const u64,
    pub(crate) count: u64,
}

impl Frame<'_> {
    pub(crate) fn operands(&self, named: &[(&str, &dyn Argument)]) -> Result<Operands> {
        // An operand is encoded once, since its type and its value must belong together.
        let encoded: Vec<_> = named.iter().map(|(_, operand)| operand.encode()).collect();
        Ok(Operands {
            names: self.list(named, |(name, _)| Ok(span_of(name.as_bytes())))?.data.cast(),
            types: self.list(&encoded, |operand| Ok(operand.code))?.data.cast(),
            values: self.list(&encoded, |operand| Ok(operand.value))?.data.cast(),
            count: named.len() as u64,
        })
    }

    /// # Safety
    ///
    /// The operation must use this frame.
    pub(crate) unsafe fn receive_number<T: Numeric>(
        &self,
        operation: impl FnOnce(*mut clf_number) -> i32,
    ) -> Result<T> {
        let mut number = MaybeUninit::zeroed();
        self.check(operation(number.as_mut_ptr()))?;
        // SAFETY: any bytes are a valid clf_number.
        Ok(T::from_number(unsafe { number.assume_init() }))
    }

    /// # Safety
    ///
    /// The operation must use this frame, and give the bytes of one `T`.
    pub(crate) unsafe fn receive_element<T: Element>(
        &self,
        operation: impl FnOnce(*mut clf_span) -> i32,
    ) -> Result<T> {
        let mut bytes = span_of::<u8>(&[]);
        self.check(operation(&mut bytes))?;
        // SAFETY: the runtime has just made the bytes, in this frame.
        Ok(bytemuck::pod_read_unaligned(unsafe { elements_of(bytes) }))
    }
}
