//! Enumerations and flags. They are newtypes of integers, so they can hold values that have no
//! name.

use std::fmt;

/// Declares the newtype and its constants, for both enumerations and flags.
macro_rules! newtype {
    ($(#[$doc:meta])* $name:ident($bits:ty) { $($member:ident = $value:expr, $c_name:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $bits);

        impl $name {
            $(
                #[doc = concat!("`", $c_name, "`")]
                #[doc(alias = $c_name)]
                pub const $member: Self = Self($value);
            )*

            // This name is in lower case so that it can't clash with a member's.
            #[allow(non_upper_case_globals)]
            const members: &'static [($bits, &'static str, &'static str)] =
                &[$(($value, stringify!($member), $c_name)),*];

            /// The name that the C headers have for this value, if any.
            pub fn c_name(self) -> Option<&'static str> {
                Self::members.iter().find(|member| member.0 == self.0).map(|member| member.2)
            }
        }

        impl $crate::glue::FromFlat for $name {
            type Flat = $bits;

            #[inline]
            unsafe fn from_flat(bits: $bits, _: $crate::glue::Origin) -> Self {
                Self(bits)
            }
        }

        impl $crate::glue::Word for $name {
            fn to_word(self) -> u64 {
                $crate::glue::Word::to_word(self.0)
            }

            fn from_word(word: u64) -> Self {
                Self($crate::glue::Word::from_word(word))
            }
        }
    };
}

macro_rules! enumeration {
    ($(#[$doc:meta])* $name:ident($bits:ty) $members:tt) => {
        $crate::glue::newtype!($(#[$doc])* $name($bits) $members);

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match Self::members.iter().find(|member| member.0 == self.0) {
                    Some(member) => formatter.write_str(member.1),
                    None => write!(formatter, "{}({})", stringify!($name), self.0),
                }
            }
        }
    };
}

macro_rules! flags {
    ($(#[$doc:meta])* $name:ident($bits:ty) $members:tt) => {
        $crate::glue::newtype!($(#[$doc])* $name($bits) $members);

        impl $name {
            /// No flags.
            pub const fn empty() -> Self {
                Self(0)
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether all of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any of `other` is set.
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }

        $crate::glue::flags!(@operator $name, BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
        $crate::glue::flags!(@operator $name, BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
        $crate::glue::flags!(@operator $name, Sub, sub, SubAssign, sub_assign, |a, b| a & !b);

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                use $crate::glue::Word;
                let members = Self::members.iter().map(|member| (member.0.to_word(), member.1));
                $crate::glue::write_flags(formatter, self.to_word(), members)
            }
        }
    };
    (@operator $name:ident, $trait:ident, $method:ident, $assigning:ident, $assign:ident,
     |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$trait for $name {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl std::ops::$assigning for $name {
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$trait::$method(*self, other);
            }
        }
    };
}

pub(crate) use {enumeration, flags, newtype};

/// Writes `A | B | 0x100`, or the one name that stands for all the bits.
pub(crate) fn write_flags(
    formatter: &mut fmt::Formatter<'_>,
    bits: u64,
    members: impl Iterator<Item = (u64, &'static str)> + Clone,
) -> fmt::Result {
    if let Some((_, name)) = members.clone().find(|&(value, _)| value == bits) {
        return formatter.write_str(name);
    }
    let mut rest = bits;
    let mut separator = "";
    for (value, name) in members {
        if value != 0 && rest & value == value {
            write!(formatter, "{separator}{name}")?;
            rest &= !value;
            separator = " | ";
        }
    }
    if rest != 0 || bits == 0 {
        write!(formatter, "{separator}{rest:#x}")?;
    }
    Ok(())
}
