//! What the modules that `clframe-gen kernels` writes are built on.
//!
//! A program uses the generated module, and meets only [`Pointer`] and [`Lanes`] from here. These
//! names are stable, so a module that one release wrote works with later ones.

use crate::options::ContextBuild;
use crate::vector::*;
use crate::{Argument, Buffer, Complex, Context, DeviceArray, Element, Half, Kernel, Null};
use crate::{Program, Result, SvmMemory};
use bytemuck::Pod;
use std::mem::size_of;

/// An argument for a `global` or `constant` pointer to `T`.
///
/// That is a reference to a [`DeviceArray`] whose elements are [`Parts`] of `T`. A
/// [`Buffer`] and [`SvmMemory`] are unchecked bytes, and [`Null`] and `None` are null pointers.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be passed for a kernel's pointer to `{T}`",
    note = "pass a reference to a `DeviceArray` of that type; `view` changes an array's type"
)]
pub trait Pointer<T>: Argument {}

impl<T, E: Parts<T>> Pointer<T> for &DeviceArray<E> {}
impl<T> Pointer<T> for &Buffer {}
impl<T> Pointer<T> for &SvmMemory {}
impl<T> Pointer<T> for Null {}
impl<T, P: Pointer<T>> Pointer<T> for Option<P> {}

/// A value for a parameter of the vector type `V`: a `V`, or a [`Complex`] for two reals.
#[diagnostic::on_unimplemented(message = "`{Self}` can't be passed for a kernel's `{V}`")]
pub trait Lanes<V>: Element {}

impl<V: Element> Lanes<V> for V {}
impl Lanes<Float2> for Complex<f32> {}
impl Lanes<Double2> for Complex<f64> {}

/// An element type whose arrays a pointer to `T` takes: `T` itself, a vector's lane, or either of
/// these with the other sign. The launch checks that lanes make whole vectors.
#[diagnostic::on_unimplemented(
    message = "an array of `{Self}` can't be passed for a kernel's pointer to `{T}`",
    note = "convert the array, or see its bytes as another type with `view`"
)]
pub trait Parts<T>: Element {}

/// What a `void*` points to, which takes an array of anything.
#[derive(Clone, Copy, Debug)]
pub enum Void {}

impl<E: Element> Parts<E> for E {}
impl<E: Element> Parts<Void> for E {}
impl Parts<Float2> for Complex<f32> {}
impl Parts<Double2> for Complex<f64> {}

macro_rules! lanes {
    ($($lane:ty: $($vector:ty),+;)+) => {$($(impl Parts<$vector> for $lane {})+)+};
}

macro_rules! integers {
    ($($signed:ty = $unsigned:ty: $($of_signed:ty = $of_unsigned:ty),+;)+) => {$(
        lanes! {
            $signed: $unsigned $(, $of_signed, $of_unsigned)+;
            $unsigned: $signed $(, $of_signed, $of_unsigned)+;
            $($of_signed: $of_unsigned; $of_unsigned: $of_signed;)+
        }
    )+};
}

lanes! {
    Half: Half2, Half3, Half4, Half8, Half16;
    f32: Float2, Float3, Float4, Float8, Float16;
    f64: Double2, Double3, Double4, Double8, Double16;
}

integers! {
    i8 = u8: Char2 = UChar2, Char3 = UChar3, Char4 = UChar4, Char8 = UChar8, Char16 = UChar16;
    i16 = u16: Short2 = UShort2, Short3 = UShort3, Short4 = UShort4, Short8 = UShort8,
        Short16 = UShort16;
    i32 = u32: Int2 = UInt2, Int3 = UInt3, Int4 = UInt4, Int8 = UInt8, Int16 = UInt16;
    i64 = u64: Long2 = ULong2, Long3 = ULong3, Long4 = ULong4, Long8 = ULong8, Long16 = ULong16;
}

/// A module's program and its `N` kernels.
#[derive(Clone, Debug)]
pub struct Module<const N: usize> {
    program: Program,
    kernels: [Kernel; N],
}

impl<const N: usize> Module<N> {
    /// Builds a module's source, which includes the named `files`.
    #[track_caller]
    pub fn build(
        context: &Context,
        source: &str,
        files: &[(&str, &str)],
        kernels: [&str; N],
        configure: impl FnOnce(ContextBuild) -> ContextBuild,
    ) -> Result<Self> {
        let program = context.build_with(source, |options| {
            files.iter().fold(configure(options), |all, (name, text)| all.header(name, text))
        })?;
        let mut made = Vec::with_capacity(N);
        for name in kernels {
            made.push(program.create_kernel(name)?);
        }
        Ok(Self { program, kernels: made.try_into().expect("there is a kernel for each name") })
    }

    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The kernel whose name had this index.
    #[inline(always)]
    pub fn kernel(&self, index: usize) -> &Kernel {
        &self.kernels[index]
    }
}

/// Reads a field of a union or a packed struct. Panics if it is not within the bytes.
#[inline]
pub fn read<T: Pod>(bytes: &[u8], offset: usize) -> T {
    bytemuck::pod_read_unaligned(&bytes[offset..][..size_of::<T>()])
}

/// Writes a field of a union or a packed struct. Panics if it is not within the bytes.
#[inline]
pub fn write<T: Pod>(bytes: &mut [u8], offset: usize, value: T) {
    bytes[offset..][..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
}

/// Makes a generated struct an [`Element`], with `Default`, `Debug` and `PartialEq`, and checks its
/// layout. Each field comes as `name @ offset`, or as `name()` if a method reads it.
#[macro_export]
macro_rules! module_record {
    ($name:ident, size $size:literal, alignment $alignment:literal:
     $($field:ident $(@ $offset:literal)? $(($($nothing:tt)?))?),+) => {
        const _: () = {
            ::core::assert!(::core::mem::size_of::<$name>() == $size);
            ::core::assert!(::core::mem::align_of::<$name>() == $alignment);
            $($(::core::assert!($crate::__private::offset_of!($name, $field) == $offset);)?)+
        };

        impl ::core::default::Default for $name {
            fn default() -> Self {
                $crate::Zeroable::zeroed()
            }
        }

        // The braces copy each field, since that of a packed struct can't be borrowed.
        #[allow(unused_braces)]
        impl ::core::cmp::PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $(({ self.$field $(($($nothing)?))? } == { other.$field $(($($nothing)?))? }))&&+
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.debug_struct(::core::stringify!($name))
                    $(.field(
                        $crate::__private::c_name(::core::stringify!($field)),
                        &{ self.$field $(($($nothing)?))? },
                    ))+
                    .finish()
            }
        }

        $crate::__struct_element!($name);
    };
}

/// Makes a generated enum, which wraps an integer, an [`Element`] with `Debug`.
#[macro_export]
macro_rules! module_enum {
    ($name:ident($number:ty): $($member:ident),+) => {
        impl ::core::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let members = [$((Self::$member, ::core::stringify!($member))),+];
                match members.iter().find(|(member, _)| member == self) {
                    ::core::option::Option::Some((_, name)) => formatter.write_str(name),
                    _ => ::core::write!(formatter, "{}({})", ::core::stringify!($name), self.0),
                }
            }
        }

        impl $crate::Argument for $name {
            #[inline]
            fn encode(&self) -> $crate::__private::Encoded<'_> {
                $crate::Argument::encode(&self.0)
            }
        }

        impl $crate::Element for $name {
            const CODE: ::core::primitive::u32 = <$number as $crate::Element>::CODE;
        }
    };
}
