//! Structs that the host and a kernel lay out alike.

use crate::{Argument, Half};
use bytemuck::Pod;
use std::alloc::Layout;

/// A type that a [`kernel_struct!`](crate::kernel_struct) can hold: a number of a fixed width, a
/// [`Half`], a [`vector`](crate::vector), another such struct, or an array of these.
#[diagnostic::on_unimplemented(message = "`{Self}` has no counterpart in OpenCL C")]
pub trait KernelField: Pod {
    /// A field of this type, as OpenCL C. Adds the structs that it needs to `declarations`.
    #[doc(hidden)]
    fn declare_field(name: &str, declarations: &mut Vec<String>) -> String;
}

/// A struct that [`kernel_struct!`](crate::kernel_struct) has declared.
pub trait KernelStruct: KernelField + Argument {
    /// The struct as OpenCL C, after the structs that it holds. Each has an include guard, so
    /// several declarations can go in front of one program.
    fn declaration() -> String {
        let mut declarations = Vec::new();
        Self::declare_field("", &mut declarations);
        declarations.concat()
    }
}

macro_rules! scalars {
    ($($type:ty = $c_name:literal),*) => {$(
        impl KernelField for $type {
            fn declare_field(name: &str, _: &mut Vec<String>) -> String {
                format!("{} {name}", $c_name)
            }
        }
    )*};
}

scalars!(i8 = "char", u8 = "uchar", i16 = "short", u16 = "ushort", i32 = "int", u32 = "uint");
scalars!(i64 = "long", u64 = "ulong", Half = "half", f32 = "float", f64 = "double");

impl<T: KernelField, const N: usize> KernelField for [T; N] {
    fn declare_field(name: &str, declarations: &mut Vec<String>) -> String {
        T::declare_field(&format!("{name}[{N}]"), declarations)
    }
}

/// Adds a struct to `declarations`, unless it is there.
pub fn declare_struct(name: &str, fields: &[String], declarations: &mut Vec<String>) {
    let body: String = fields.iter().flat_map(|field| ["    ", field, ";\n"]).collect();
    let guard = format!("CLFRAME_DECLARED_{name}");
    let text = format!(
        "#ifndef {guard}\n#define {guard}\ntypedef struct {name} {{\n{body}}} {name};\n#endif\n"
    );
    if !declarations.contains(&text) {
        declarations.push(text);
    }
}

/// The bytes that C leaves between a field and the next one, or the end of the struct.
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

/// Declares structs with the layout that OpenCL C gives them, for buffers and as arguments.
///
/// Each is `repr(C)`, [`Pod`], `Default`, `Debug`, `PartialEq` and a [`KernelStruct`], with up to 64
/// fields that are [`KernelField`]s. Its padding is made of hidden fields, so that every byte has
/// a value: end a struct expression with `..Default::default()`.
///
/// ```
/// use clframe::vector::Float3;
/// use clframe::KernelStruct;
///
/// clframe::kernel_struct! {
///     /// A ball in a scene.
///     pub struct Sphere {
///         pub radius: f32,
///         pub centre: Float3,
///     }
/// }
///
/// let sphere = Sphere { radius: 2.0, ..Default::default() };
/// assert_eq!(std::mem::size_of_val(&sphere), 32);
/// assert!(Sphere::declaration().contains("float3 centre;"));
/// ```
#[macro_export]
macro_rules! kernel_struct {
    ($($(#[$attribute:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty),+ $(,)?
    })+) => {$(
        $crate::__pad_kernel_struct! {
            ($(#[$attribute])* $visibility struct $name)
            (&[$(::core::alloc::Layout::new::<$type>()),+])
            (0)
            []
            [$(($(#[$field_attribute])* $field_visibility $field: $type))+]
        }

        // SAFETY: every field is plain data, and `__pad_kernel_struct` asserts that none has a gap.
        unsafe impl $crate::Zeroable for $name {}
        // SAFETY: as above.
        unsafe impl $crate::Pod for $name {}

        impl ::core::default::Default for $name {
            fn default() -> Self {
                $crate::Zeroable::zeroed()
            }
        }

        impl ::core::cmp::PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.debug_struct(stringify!($name))
                    $(.field(stringify!($field).trim_start_matches("r#"), &self.$field))+
                    .finish()
            }
        }

        impl $crate::Argument for $name {
            #[inline]
            fn encode(&self) -> $crate::__private::Encoded<'_> {
                $crate::__private::Encoded::of_struct(self)
            }
        }

        impl $crate::KernelField for $name {
            fn declare_field(
                name: &str,
                declarations: &mut ::std::vec::Vec<::std::string::String>,
            ) -> ::std::string::String {
                let fields = [$(<$type as $crate::KernelField>::declare_field(
                    stringify!($field).trim_start_matches("r#"),
                    declarations,
                )),+];
                $crate::__private::declare_struct(stringify!($name), &fields, declarations);
                ::std::format!("{} {name}", stringify!($name))
            }
        }

        impl $crate::KernelStruct for $name {}
    )+};
}

/// Pairs each field with a name for the padding after it, since a macro can't make up names.
#[doc(hidden)]
#[macro_export]
macro_rules! __pad_kernel_struct {
    ($head:tt $layouts:tt $index:tt [] $fields:tt) => {
        $crate::__pad_kernel_struct! { $head $layouts $index [] $fields [
            _padding0 _padding1 _padding2 _padding3 _padding4 _padding5 _padding6
            _padding7 _padding8 _padding9 _padding10 _padding11 _padding12 _padding13
            _padding14 _padding15 _padding16 _padding17 _padding18 _padding19 _padding20
            _padding21 _padding22 _padding23 _padding24 _padding25 _padding26 _padding27
            _padding28 _padding29 _padding30 _padding31 _padding32 _padding33 _padding34
            _padding35 _padding36 _padding37 _padding38 _padding39 _padding40 _padding41
            _padding42 _padding43 _padding44 _padding45 _padding46 _padding47 _padding48
            _padding49 _padding50 _padding51 _padding52 _padding53 _padding54 _padding55
            _padding56 _padding57 _padding58 _padding59 _padding60 _padding61 _padding62
            _padding63
        ] }
    };
    ($head:tt $layouts:tt ($index:expr) [$($done:tt)*] [$field:tt $($fields:tt)*]
     [$padding:ident $($paddings:ident)*]) => {
        $crate::__pad_kernel_struct! {
            $head $layouts ($index + 1) [$($done)* $field $padding ($index)] [$($fields)*]
            [$($paddings)*]
        }
    };
    (($(#[$attribute:meta])* $visibility:vis struct $name:ident) ($layouts:expr) $count:tt [$(
        ($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty)
        $padding:ident ($index:expr)
    )+] [] $unused:tt) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        $visibility struct $name {$(
            $(#[$field_attribute])*
            $field_visibility $field: $type,
            #[doc(hidden)]
            pub $padding: [u8; $crate::__private::padding_after($layouts, $index)],
        )+}

        const _: () = {
            let (mut end, mut widest) = (0, 1);
            $(
                assert!(
                    ::core::mem::offset_of!($name, $field) == end,
                    "a field is not where OpenCL C puts it"
                );
                end += ::core::mem::size_of::<$type>();
                end += $crate::__private::padding_after($layouts, $index);
                if ::core::mem::align_of::<$type>() > widest {
                    widest = ::core::mem::align_of::<$type>();
                }
            )+
            assert!(
                ::core::mem::size_of::<$name>() == end && ::core::mem::align_of::<$name>() == widest,
                "the struct's size or alignment is not the one that OpenCL C gives it"
            );
        };
    };
    ($head:tt $layouts:tt $index:tt $done:tt $fields:tt []) => {
        ::core::compile_error!("a kernel struct has at most 64 fields; put some in an inner one");
    };
}
