//! Kernel arguments, one by one and in lists.

use crate::abi::{self, clf_launch, Frame};
use crate::data::struct_code;
use crate::{Element, Result};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::mem::size_of;
use std::ptr;

/// An argument as the runtime takes it: a type code and a 64-bit value. For a vector or a struct
/// the value is the argument's address, which is why this borrows the argument.
#[derive(Clone, Copy)]
pub struct Encoded<'argument> {
    pub(crate) code: u32,
    pub(crate) value: u64,
    argument: PhantomData<&'argument ()>,
}

impl<'argument> Encoded<'argument> {
    #[inline]
    pub(crate) fn new(code: u32, value: u64) -> Self {
        Self { code, value, argument: PhantomData }
    }

    #[inline]
    pub(crate) fn counted<T>(code: u32, count: usize, bytes: &'argument T) -> Self {
        Self::new(code | ((count as u32) << abi::CLF_ARG_COUNT_SHIFT), ptr::from_ref(bytes) as u64)
    }

    /// Encodes a struct that is passed by value.
    #[inline]
    pub fn of_struct<T: Pod>(value: &'argument T) -> Self {
        Self::new(struct_code(size_of::<T>()), ptr::from_ref(value) as u64)
    }
}

/// A value that can be passed to a kernel.
///
/// That is a [`DeviceArray`](crate::DeviceArray), a memory object, a sampler, a device queue,
/// [`Null`] or `None`, [`LocalMemory`], any number, any [`Element`], or a reference to one of
/// these. A number is converted to the parameter's type if it fits, also behind a typedef, but a
/// float is never taken for an integer. Where that type can't be found out, as with a typedef in a
/// binary, a number passes as it is: write `2.0f32`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be passed to a kernel",
    note = "put host data in an array with `queue.array_from`, or declare a struct with `clframe::kernel_struct!`"
)]
pub trait Argument {
    #[doc(hidden)]
    fn encode(&self) -> Encoded<'_>;
}

/// An argument for a `local` pointer: this many bytes of memory for each work-group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalMemory(pub usize);

impl LocalMemory {
    /// Memory for `count` elements in each work-group. `T` is checked against the kernel's
    /// parameter, like the type of an array.
    pub const fn of<T: Element>(count: usize) -> LocalArray {
        LocalArray { element: T::CODE, count }
    }
}

/// An argument for a `local` pointer that has an element type. [`LocalMemory::of`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalArray {
    element: u32,
    count: usize,
}

impl Argument for LocalArray {
    #[inline]
    fn encode(&self) -> Encoded<'_> {
        Encoded::new(abi::CLF_ARG_LOCAL_ARRAY | self.element, self.count as u64)
    }
}

/// A null pointer, for a `global` or `constant` pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Null;

macro_rules! arguments {
    ($($type:ty: $code:ident = |$argument:ident| $value:expr;)*) => {$(
        impl Argument for $type {
            #[inline]
            fn encode(&self) -> Encoded<'_> {
                let $argument = *self;
                Encoded::new(abi::$code, $value as u64)
            }
        }
    )*};
}

arguments! {
    Null: CLF_ARG_NULL = |_null| 0;
    LocalMemory: CLF_ARG_LOCAL = |memory| memory.0;
    i8: CLF_ARG_CHAR = |number| number;
    u8: CLF_ARG_UCHAR = |number| number;
    i16: CLF_ARG_SHORT = |number| number;
    u16: CLF_ARG_USHORT = |number| number;
    i32: CLF_ARG_INT = |number| number;
    u32: CLF_ARG_UINT = |number| number;
    i64: CLF_ARG_LONG = |number| number;
    u64: CLF_ARG_ULONG = |number| number;
    isize: CLF_ARG_LONG = |number| number;
    usize: CLF_ARG_ULONG = |number| number;
    crate::Half: CLF_ARG_HALF = |number| number.to_bits();
    f32: CLF_ARG_FLOAT = |number| number.to_bits();
    f64: CLF_ARG_DOUBLE = |number| number.to_bits();
}

macro_rules! object_argument {
    ($($name:ident),*) => {$(
        impl $crate::Argument for $name {
            #[inline]
            fn encode(&self) -> $crate::launch::Encoded<'_> {
                let id = $crate::glue::Object::as_id(self);
                $crate::launch::Encoded::new($crate::abi::CLF_ARG_OBJECT, id)
            }
        }
    )*};
}
pub(crate) use object_argument;

impl<A: Argument + ?Sized> Argument for &A {
    #[inline]
    fn encode(&self) -> Encoded<'_> {
        (**self).encode()
    }
}

impl<A: Argument + ?Sized> Argument for Box<A> {
    #[inline]
    fn encode(&self) -> Encoded<'_> {
        (**self).encode()
    }
}

impl<A: Argument> Argument for Option<A> {
    #[inline]
    fn encode(&self) -> Encoded<'_> {
        self.as_ref().map_or(Null.encode(), A::encode)
    }
}

/// All the arguments of a kernel: a tuple of up to 16, or a slice, array or `Vec` of any length.
///
/// The elements of a list are usually `&dyn Argument` or `Box<dyn Argument>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of kernel arguments",
    note = "pass a tuple such as `(&buffer, 2.0f32)`; a tuple of one is written `(&buffer,)`"
)]
pub trait Arguments: Sealed {}

impl<T: Sealed + ?Sized> Arguments for T {}

/// The implementation of [`Arguments`]. Other crates can't name it, so they can't forge a record.
pub trait Sealed {
    /// Builds the record that `clf_kernel_launch` takes, which is the header followed by the
    /// arguments' values, and passes it to `call`.
    fn with_record(
        &self,
        header: clf_launch,
        call: impl FnOnce(*const clf_launch) -> Result<()>,
    ) -> Result<()>;
}

#[inline(always)]
fn on_stack<const N: usize>(
    mut header: clf_launch,
    arguments: [Encoded<'_>; N],
    call: impl FnOnce(*const clf_launch) -> Result<()>,
) -> Result<()> {
    #[repr(C)]
    struct Record<const N: usize>(clf_launch, [u64; N]);

    let types: [u32; N] = std::array::from_fn(|i| arguments[i].code);
    (header.argument_types, header.argument_count) = (types.as_ptr(), N as u32);
    let record = Record::<N>(header, std::array::from_fn(|i| arguments[i].value));
    call(ptr::from_ref(&record).cast())
}

macro_rules! tuples {
    (@one $($name:ident)*) => {
        #[allow(non_snake_case)]
        impl<$($name: Argument),*> Sealed for ($($name,)*) {
            #[inline(always)]
            fn with_record(
                &self,
                header: clf_launch,
                call: impl FnOnce(*const clf_launch) -> Result<()>,
            ) -> Result<()> {
                let ($($name,)*) = self;
                on_stack(header, [$($name.encode()),*], call)
            }
        }
    };
    () => { tuples!(@one); };
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L M N O P);

impl<A: Argument> Sealed for [A] {
    fn with_record(
        &self,
        mut header: clf_launch,
        call: impl FnOnce(*const clf_launch) -> Result<()>,
    ) -> Result<()> {
        const HEADER_WORDS: usize = size_of::<clf_launch>() / size_of::<u64>();
        let frame = Frame::open()?;
        let types = frame.zeroed::<u32>(self.len())?;
        let words = frame.zeroed::<u64>(HEADER_WORDS + self.len())?;
        for ((argument, code), value) in
            self.iter().zip(&mut *types).zip(&mut words[HEADER_WORDS..])
        {
            let encoded = argument.encode();
            (*code, *value) = (encoded.code, encoded.value);
        }
        header.argument_types = types.as_ptr();
        header.argument_count = u32::try_from(self.len()).unwrap_or(u32::MAX);
        let record = words.as_mut_ptr().cast::<clf_launch>();
        // SAFETY: the first words were left free for the header, whose alignment is that of a word.
        unsafe { record.write(header) };
        call(record)
    }
}

macro_rules! forward {
    ($([$($generics:tt)*] $type:ty = |$list:ident| $inner:expr;)*) => {$(
        impl<$($generics)*> Sealed for $type {
            #[inline]
            fn with_record(
                &self,
                header: clf_launch,
                call: impl FnOnce(*const clf_launch) -> Result<()>,
            ) -> Result<()> {
                let $list = self;
                $inner.with_record(header, call)
            }
        }
    )*};
}

forward! {
    [A: Argument, const N: usize] [A; N] = |list| list[..];
    [A: Argument] Vec<A> = |list| list[..];
    [L: Sealed + ?Sized] &L = |list| **list;
}
