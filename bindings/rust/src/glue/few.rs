//! A list that needs no heap while it is short, for the options of a call.

use std::ops::Deref;

const ROOM: usize = 4;

pub(crate) enum Few<T> {
    Inline(usize, [T; ROOM]),
    Heap(Vec<T>),
}

impl<T: Default> Few<T> {
    #[inline]
    pub(crate) fn map<Item>(items: &[Item], convert: impl Fn(&Item) -> T) -> Self {
        if items.len() > ROOM {
            return Self::Heap(items.iter().map(convert).collect());
        }
        Self::Inline(
            items.len(),
            std::array::from_fn(|i| items.get(i).map(&convert).unwrap_or_default()),
        )
    }
}

impl<T: Copy + Default> Few<T> {
    #[inline]
    pub(crate) fn copy_of(items: &[T]) -> Self {
        Self::map(items, |&item| item)
    }
}

impl<T> Default for Few<T> {
    #[inline]
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Inline(count, items) => &items[..*count],
            Self::Heap(items) => items,
        }
    }
}
