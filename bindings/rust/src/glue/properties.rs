//! The storage behind every typed property list.

use super::{c_void, elements_of, Handle, Origin, Owner, SEAL};
use crate::abi::{clf_span, Frame};
use crate::error::{refusal, Result};
use std::fmt;

/// A value that is one 64-bit word of a property list.
pub(crate) trait Word: Copy {
    fn to_word(self) -> u64;
    fn from_word(word: u64) -> Self;
}

macro_rules! word {
    ($($type:ty: |$value:ident| $to:expr, |$word:ident| $from:expr;)*) => {$(
        impl Word for $type {
            fn to_word(self) -> u64 {
                let $value = self;
                $to
            }

            fn from_word($word: u64) -> Self {
                $from
            }
        }
    )*};
    ($($type:ty),*) => {
        word! { $($type: |value| value as u64, |word| word as Self;)* }
    };
}

word!(i8, u8, i16, u16, i32, u32, i64, u64, isize, usize, *mut c_void);
word! {
    bool: |value| value.into(), |word| word != 0;
    f32: |value| value.to_bits().into(), |word| Self::from_bits(word as u32);
    f64: |value| value.to_bits(), |word| Self::from_bits(word);
}

/// The kind of value that a key takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Numbers,
    Addresses,
    Objects,
}

/// The keys that one type of list knows, in the order in which they are passed to the runtime.
pub(crate) type Keys = &'static [(u64, Holds)];

#[derive(Clone, PartialEq, Eq)]
enum Values {
    Words(Vec<u64>),
    Objects(Vec<Handle>),
}

#[derive(Clone)]
struct Entry {
    key: u64,
    values: Values,
    /// Whether the entry came from a query and may hold an address. Its target may be gone by now,
    /// so safe code must not pass the entry back to a driver.
    unvouched: bool,
}

#[derive(Clone)]
pub(crate) struct Entries {
    keys: Keys,
    entries: Vec<Entry>,
}

impl Entries {
    pub(crate) const fn new(keys: Keys) -> Self {
        Self { keys, entries: Vec::new() }
    }

    fn known(&self, key: u64) -> Option<Holds> {
        self.keys.iter().find(|known| known.0 == key).map(|known| known.1)
    }

    fn values(&self, key: u64) -> Option<&Values> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.values)
    }

    fn set(mut self, key: u64, values: Values, unvouched: bool) -> Self {
        let keys = self.keys;
        let rank = |key| (keys.iter().position(|known| known.0 == key).unwrap_or(keys.len()), key);
        self.entries.retain(|entry| entry.key != key);
        let at = self.entries.partition_point(|entry| rank(entry.key) < rank(key));
        self.entries.insert(at, Entry { key, values, unvouched });
        self
    }

    pub(crate) fn with_words<T: Word>(self, key: u64, values: &[T]) -> Self {
        self.set(key, Values::Words(values.iter().map(|value| value.to_word()).collect()), false)
    }

    pub(crate) fn with_objects<T: Owner>(self, key: u64, objects: &[impl AsRef<T>]) -> Self {
        self.set(key, Values::Objects(super::share_all(objects)), false)
    }

    pub(crate) fn words<T: Word>(&self, key: u64) -> Option<Vec<T>> {
        match self.values(key)? {
            Values::Words(words) => Some(words.iter().map(|&word| T::from_word(word)).collect()),
            Values::Objects(_) => None,
        }
    }

    pub(crate) fn objects<T: Owner>(&self, key: u64) -> Option<Vec<T>> {
        match self.values(key)? {
            Values::Objects(handles) => {
                Some(handles.iter().map(|handle| T::from_handle(handle.clone(), SEAL)).collect())
            }
            Values::Words(_) => None,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn unknown(&self) -> impl Iterator<Item = (u64, &[u64])> {
        self.entries.iter().filter_map(|entry| match &entry.values {
            Values::Words(words) if self.known(entry.key).is_none() => {
                Some((entry.key, &words[..]))
            }
            _ => None,
        })
    }

    /// Writes the list into the frame as the flat ABI takes it: for each entry, its key, the number
    /// of its values, and the values.
    pub(crate) fn to_flat(&self, frame: &Frame<'_>) -> Result<clf_span> {
        let mut words = Vec::new();
        for Entry { key, values, unvouched } in &self.entries {
            if *unvouched {
                return Err(refusal!(
                    CLF_INVALID_ARGUMENT,
                    "property list",
                    "key {key:#x} came from a query, and may hold an address that is no longer \
                     valid; set it again to use it"
                ));
            }
            match values {
                Values::Words(values) => {
                    words.extend([*key, values.len() as u64]);
                    words.extend(values);
                }
                Values::Objects(handles) => {
                    words.extend([*key, handles.len() as u64]);
                    words.extend(handles.iter().map(Handle::id));
                }
            }
        }
        frame.list(&words, |&word| Ok(word))
    }

    /// # Safety
    ///
    /// As for [`super::FromFlat::from_flat`].
    pub(crate) unsafe fn from_flat(keys: Keys, span: clf_span, origin: Origin) -> Self {
        let mut list = Self::new(keys);
        // SAFETY: the runtime gives a property list as a span of words.
        let mut words: &[u64] = unsafe { elements_of(span) };
        while let [key, count, rest @ ..] = words {
            let (values, later) = rest.split_at(rest.len().min(*count as usize));
            list = match list.known(*key) {
                Some(Holds::Objects) => {
                    let handles = values.iter().map(|&id| Handle::new(id, origin)).collect();
                    list.set(*key, Values::Objects(handles), false)
                }
                Some(Holds::Numbers) => list.with_words(*key, values),
                Some(Holds::Addresses) | None => {
                    list.set(*key, Values::Words(values.to_vec()), true)
                }
            };
            words = later;
        }
        list
    }

    /// Writes the entries that a list's own `Debug` has no getter for.
    pub(crate) fn finish_debug(&self, fields: &mut fmt::DebugStruct<'_, '_>) -> fmt::Result {
        for (key, words) in self.unknown() {
            fields.field(&format!("{key:#x}"), &words);
        }
        fields.finish()
    }
}

impl PartialEq for Entries {
    fn eq(&self, other: &Self) -> bool {
        self.entries.len() == other.entries.len()
            && self.entries.iter().all(|entry| other.values(entry.key) == Some(&entry.values))
    }
}

impl Eq for Entries {}

/// Declares a property list. Each key's getter and setter are generated beside it.
macro_rules! property_list {
    ($(#[$doc:meta])* $name:ident { $($getter:ident = $key:literal, $holds:ident;)* }) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq)]
        #[must_use]
        pub struct $name(pub(crate) $crate::glue::Entries);

        impl $name {
            const KEYS: $crate::glue::Keys =
                &[$(($key, $crate::glue::Holds::$holds)),*];

            /// An empty list.
            pub const fn new() -> Self {
                Self($crate::glue::Entries::new(Self::KEYS))
            }

            /// Whether no key is set.
            pub fn is_empty(&self) -> bool {
                self.0.is_empty()
            }

            /// The keys that have no method here, each with its values.
            pub fn unknown(&self) -> impl Iterator<Item = (u64, &[u64])> {
                self.0.unknown()
            }

            /// Sets a key that has no method here.
            ///
            /// # Safety
            ///
            /// The driver may take a value for a pointer or a handle. It must then be valid
            /// whenever the list, or a clone of it, is used, and for as long as the driver needs.
            pub unsafe fn with_unknown(self, key: u64, values: &[u64]) -> Self {
                Self(self.0.with_words(key, values))
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $crate::glue::FromFlat for $name {
            type Flat = $crate::abi::clf_span;

            unsafe fn from_flat(span: Self::Flat, origin: $crate::glue::Origin) -> Self {
                // SAFETY: the caller vouches for the span.
                Self(unsafe { $crate::glue::Entries::from_flat(Self::KEYS, span, origin) })
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let fields = &mut formatter.debug_struct(stringify!($name));
                $(if let Some(value) = self.$getter() {
                    fields.field(stringify!($getter).trim_start_matches("r#"), &value);
                })*
                self.0.finish_debug(fields)
            }
        }
    };
}

pub(crate) use property_list;
