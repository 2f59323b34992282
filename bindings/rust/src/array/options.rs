//! The optional parameters of the methods that name an element type.

use crate::glue::{Few, Handle, Owner, WaitList};
use crate::{BufferPool, DeviceArray, Element, Event, MapFlags, MemFlags, Shape};

/// Declares types of options. Each field comes with its setter's parameter and conversion.
macro_rules! options {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $declared:ty => $kept:ty = $conversion:expr;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Default)]
        #[must_use]
        pub struct $name {
            $(pub(crate) $field: $kept,)*
        }

        impl $name {$(
            $(#[$field_doc])*
            #[inline]
            pub fn $field(mut self, $field: $declared) -> Self {
                self.$field = $conversion;
                self
            }
        )*}
    )*};
}

options! {
    /// The optional parameters of [`create_array_with`](crate::CommandQueue::create_array_with),
    /// [`zeros_with`](crate::CommandQueue::zeros_with) and
    /// [`full_with`](crate::CommandQueue::full_with).
    CommandQueueCreateArray {
        /// How kernels and the host may access the array. By default both may read and write.
        flags: MemFlags => MemFlags = flags;
        /// The pool to take the memory from. The array then has the pool's flags.
        pool: &BufferPool => Handle = pool.handle().clone();
    }

    /// The optional parameters of [`array_from_with`](crate::CommandQueue::array_from_with).
    CommandQueueArrayFrom {
        /// The shape, which must have as many elements as the host memory. By default one axis.
        shape: impl Shape => Option<Few<usize>> = Some(Few::copy_of(shape.axes()));
        /// How kernels and the host may access the array. By default both may read and write.
        flags: MemFlags => MemFlags = flags;
        /// The pool to take the memory from. The array then has the pool's flags.
        pool: &BufferPool => Handle = pool.handle().clone();
    }

    /// The optional parameters of [`Buffer::as_array_with`](crate::Buffer::as_array_with).
    BufferAsArray {
        /// The shape. By default one axis, over all bytes from the offset on.
        shape: impl Shape => Option<Few<usize>> = Some(Few::copy_of(shape.axes()));
        /// Where the array starts in the buffer, in bytes. By default 0.
        offset: usize => usize = offset;
    }

    /// The optional parameters of [`DeviceArray::map_with`](crate::DeviceArray::map_with).
    DeviceArrayMap {
        /// Whether the host will read or write. By default both.
        flags: MapFlags => MapFlags = flags;
        /// Sets the events that must end before the command starts.
        wait_for: &[impl AsRef<Event>] => WaitList = WaitList::of(wait_for);
    }

    /// The optional parameters of [`image_from_array_with`](crate::Context::image_from_array_with)
    /// and [`create_image_of_with`](crate::Context::create_image_of_with).
    ContextImageFromArray {
        /// How kernels and the host may access the image. By default both may read and write.
        flags: MemFlags => MemFlags = flags;
        /// Whether kernels see integers of 8 or 16 bits as floats from 0 or -1 to 1. By default not.
        normalized: bool => bool = normalized;
    }
}

/// The optional parameters of [`random_with`](crate::CommandQueue::random_with).
#[must_use]
pub struct CommandQueueRandom<T: Element> {
    pub(crate) normal: bool,
    pub(crate) stream: u64,
    pub(crate) counter: u64,
    pub(crate) out: Option<DeviceArray<T>>,
}

impl<T: Element> Default for CommandQueueRandom<T> {
    fn default() -> Self {
        Self { normal: false, stream: 0, counter: 0, out: None }
    }
}

impl<T: Element> CommandQueueRandom<T> {
    /// Whether floats have the mean 0 and the standard deviation 1. By default they are uniform.
    pub fn normal(self, normal: bool) -> Self {
        Self { normal, ..self }
    }

    /// Which of the seed's independent sequences to draw from. By default 0.
    pub fn stream(self, stream: u64) -> Self {
        Self { stream, ..self }
    }

    /// Where to start in the sequence, in steps of 16 bytes. By default 0.
    pub fn counter(self, counter: u64) -> Self {
        Self { counter, ..self }
    }

    /// The array to fill, which must have the shape. By default a new one.
    pub fn out(self, out: &DeviceArray<T>) -> Self {
        Self { out: Some(out.clone()), ..self }
    }
}
