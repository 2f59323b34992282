//! Structs that the host and a kernel lay out alike.

use crate::{Argument, Half};
use bytemuck::Pod;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A type that a [`kernel_struct!`](crate::kernel_struct) can hold: a number of a fixed width, a
/// [`Half`], a [`vector`](crate::vector), another such struct, or an array of these.
#[diagnostic::on_unimplemented(message = "`{Self}` has no counterpart in OpenCL C")]
pub trait KernelField: Pod {
    /// Gives the OpenCL C for a field of this type, and adds the structs that the field needs to
    /// `declarations`.
    #[doc(hidden)]
    fn declare_field(name: &str, declarations: &mut Vec<String>) -> String;
}

/// A struct that [`kernel_struct!`](crate::kernel_struct) has declared.
pub trait KernelStruct: KernelField + Argument {
    /// The struct's declaration in OpenCL C, after those of the structs that it holds.
    ///
    /// A program's source may repeat a declaration. If it has two different structs of one name,
    /// its build fails with an error that names them. The build also fails if a field is named after
    /// a keyword of OpenCL C, such as `global`.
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

/// Adds a struct's OpenCL C declaration to `declarations`, unless the same one is already there.
/// Each field comes as its name and its declaration.
///
/// The include guard holds a hash of the fields. So a repeated declaration is skipped, while a
/// different struct of the same name stops the kernel's build.
pub fn declare_struct(name: &str, fields: &[(&str, String)], declarations: &mut Vec<String>) {
    let body: String = fields.iter().flat_map(|(_, field)| ["    ", field, ";\n"]).collect();
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&body);
    // A compiler only warns of `int unsigned;`, and drops the field. Using it makes that an error.
    let uses: Vec<_> =
        fields.iter().map(|(field, _)| format!("sizeof((({name}*)0)->{field})")).collect();
    let uses = uses.join(" + ");
    let text = format!(
        "\n#ifndef CLFRAME_DECLARED_{name}_{hash:016X}\n\
         #ifdef CLFRAME_DECLARED_{name}\n\
         #error \"two different structs are named {name}: rename one of them\"\n\
         #endif\n\
         #define CLFRAME_DECLARED_{name}\n\
         #define CLFRAME_DECLARED_{name}_{hash:016X}\n\
         typedef struct {name} {{\n{body}}} {name};\n\
         enum {{ clframe_no_field_of_{name}_is_a_keyword = ({uses}) != 0 }};\n\
         #endif\n"
    );
    if !declarations.contains(&text) {
        declarations.push(text);
    }
}

/// The name of a Rust struct or field in OpenCL C, which has no raw identifiers.
pub fn c_name(identifier: &str) -> &str {
    identifier.trim_start_matches("r#")
}

/// Declares structs with the layout that OpenCL C gives them, for arrays and as arguments.
///
/// Each struct is `repr(C)`, [`Pod`], `Default`, `Debug`, `PartialEq`, a [`KernelStruct`] and an
/// [`Element`](crate::Element). It has up to 64 fields, which are [`KernelField`]s. Its padding is
/// made of hidden fields, so that every byte has a value: end a struct expression with
/// `..Default::default()`.
///
/// The struct and its fields may have doc comments, derives and other attributes. An attribute that
/// changes the layout, or that removes the struct or a field, is a compile error.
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
                formatter.debug_struct($crate::__private::c_name(::core::stringify!($name)))
                    $(.field($crate::__private::c_name(::core::stringify!($field)), &self.$field))+
                    .finish()
            }
        }

        impl $crate::KernelField for $name {
            fn declare_field(
                name: &::core::primitive::str,
                declarations: &mut ::std::vec::Vec<::std::string::String>,
            ) -> ::std::string::String {
                let fields = [$({
                    let field = $crate::__private::c_name(::core::stringify!($field));
                    (field, <$type as $crate::KernelField>::declare_field(field, declarations))
                }),+];
                let own_name = $crate::__private::c_name(::core::stringify!($name));
                $crate::__private::declare_struct(own_name, &fields, declarations);
                ::std::format!("{own_name} {name}")
            }
        }

        $crate::__struct_element!($name);

        impl $crate::KernelStruct for $name {}
    )+};
}

/// Makes a struct that is [`Pod`] an argument and an element of arrays.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct_element {
    ($name:ident) => {
        impl $crate::Argument for $name {
            #[inline]
            fn encode(&self) -> $crate::__private::Encoded<'_> {
                $crate::__private::Encoded::of_struct(self)
            }
        }

        impl $crate::Element for $name {
            const CODE: ::core::primitive::u32 =
                $crate::__private::struct_code(::core::mem::size_of::<$name>());

            fn element_type() -> ::core::primitive::u64 {
                static TYPE: ::std::sync::OnceLock<::core::primitive::u64> =
                    ::std::sync::OnceLock::new();
                *TYPE.get_or_init(|| {
                    let name = $crate::__private::c_name(::core::stringify!($name));
                    $crate::__private::name_struct(name, ::core::mem::size_of::<$name>())
                })
            }
        }
    };
}

/// Declares one struct of [`kernel_struct!`] with its padding, and implements [`Pod`] for it.
///
/// A macro can't make up names, so the first two rules pair each field with a name from a fixed
/// list, for the padding that follows the field. The third rule writes the struct.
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
            pub $padding: [::core::primitive::u8; $crate::__private::padding_after($layouts, $index)],
        )+}

        // The user's attributes can replace the struct above with any other of its name, and the
        // user's crate can redefine any name that does not start with `$crate`. So these checks
        // ask the compiler about the type that `$name` turns out to be, through `$crate` alone.
        const _: () = {
            // A pattern without `..` compiles only if the struct has exactly these fields.
            let _ = |$name { $($field: _, $padding: _,)+ }: $name| ();
            $crate::__private::assert_layout::<$name>(&[$([
                $crate::__private::Field::new(
                    $crate::__private::offset_of!($name, $field),
                    |value: $name| value.$field,
                ),
                $crate::__private::Field::new(
                    $crate::__private::offset_of!($name, $padding),
                    |value: $name| value.$padding,
                ),
            ]),+]);
        };

        // SAFETY: the checks above prove that the fields are plain data and cover every byte.
        unsafe impl $crate::Zeroable for $name {}
        // SAFETY: the checks above prove that the fields are plain data and cover every byte.
        unsafe impl $crate::Pod for $name {}
    };
    ($head:tt $layouts:tt $index:tt $done:tt $fields:tt []) => {
        ::core::compile_error!("a kernel struct has at most 64 fields; put some in an inner one");
    };
}
