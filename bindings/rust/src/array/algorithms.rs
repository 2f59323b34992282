//! The two algorithms that are not generated: one gives a pair, and the other takes a [`Shape`].

use crate::abi::{self, Frame};
use crate::glue::{FromFlat, Object, Origin};
use crate::options::CommandQueueRandom;
use crate::{CommandQueue, DeviceArray, Element, Result, Shape, SortKey};
use std::convert::identity;

impl<K: Element, V: Element> FromFlat for (DeviceArray<K>, DeviceArray<V>) {
    type Flat = abi::clf_sorted_pairs;

    unsafe fn from_flat(pairs: Self::Flat, origin: Origin) -> Self {
        // SAFETY: the caller vouches for both ids.
        unsafe {
            (FromFlat::from_flat(pairs.keys, origin), FromFlat::from_flat(pairs.values, origin))
        }
    }
}

impl<T: SortKey> DeviceArray<T> {
    /// As [`sorted`](Self::sorted), and moves `values`, which have this array's shape, with their
    /// keys. Returns the keys and the values.
    #[track_caller]
    pub fn sorted_pairs<V: Element>(
        &self,
        values: &DeviceArray<V>,
    ) -> Result<(Self, DeviceArray<V>)> {
        let frame = Frame::open()?;
        // SAFETY: the runtime checks both ids.
        unsafe {
            frame.receive(|result| {
                abi::clf_device_array_sorted_with(
                    frame.as_ptr(),
                    self.as_id(),
                    values.as_id(),
                    result,
                )
            })
        }
    }
}

impl CommandQueue {
    /// Makes an array of random numbers: floats from 0 up to but not including 1, or integers of
    /// their whole range. The call does not wait for it.
    ///
    /// The generator is Philox4x32-10. A seed gives the same bits on every device and in every
    /// language.
    #[track_caller]
    pub fn random<T: Element>(&self, shape: impl Shape, seed: u64) -> Result<DeviceArray<T>> {
        self.random_with(shape, seed, identity)
    }

    /// As [`random`](Self::random), with optional parameters such as the normal distribution.
    #[track_caller]
    pub fn random_with<T: Element>(
        &self,
        shape: impl Shape,
        seed: u64,
        configure: impl FnOnce(CommandQueueRandom<T>) -> CommandQueueRandom<T>,
    ) -> Result<DeviceArray<T>> {
        let (options, shape) = (configure(Default::default()), shape.axes());
        let (element, frame) = (T::element_type(), Frame::open()?);
        // SAFETY: the shape has the length that goes with it.
        unsafe {
            frame.receive(|result| {
                abi::clf_command_queue_random(
                    frame.as_ptr(),
                    self.as_id(),
                    element,
                    shape.as_ptr().cast(),
                    shape.len() as u64,
                    if options.normal { abi::CLF_RANDOM_NORMAL } else { abi::CLF_RANDOM_UNIFORM },
                    seed,
                    options.stream,
                    options.counter,
                    options.out.as_ref().map_or(0, Object::as_id),
                    result,
                )
            })
        }
    }
}
