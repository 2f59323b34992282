//! The work-items of a launch.

/// A count for each of `N` dimensions: a `usize`, or an array of one, two or three.
pub trait Dimensions<const N: usize> {
    /// Gives the count of each dimension.
    fn into_array(self) -> [usize; N];
}

/// What a launch takes as its range: [`Dimensions`] or a [`Range`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a range of work-items",
    note = "pass a `usize`, an array such as `[width, height]`, or a `clframe::Range`"
)]
pub trait IntoRange<const N: usize> {
    /// Converts this to a range.
    fn into_range(self) -> Range<N>;
}

/// The number of work-items of a launch, and optionally the size of a work-group and the global id
/// of the first work-item.
///
/// ```
/// let tiles = clframe::Range::new([640, 480]).local_size([16, 16]).offset([0, 32]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Range<const N: usize> {
    pub(super) size: [usize; N],
    pub(super) local_size: Option<[usize; N]>,
    pub(super) offset: Option<[usize; N]>,
    pub(super) rounds_up: bool,
}

impl<const N: usize> Range<N> {
    /// Makes a range of `size` work-items. Unless the kernel requires a size for its work-groups,
    /// the driver chooses one.
    #[inline]
    pub fn new(size: impl Dimensions<N>) -> Self {
        Self { size: size.into_array(), local_size: None, offset: None, rounds_up: false }
    }

    /// Sets the size of a work-group.
    #[inline]
    pub fn local_size(self, local_size: impl Dimensions<N>) -> Self {
        Self { local_size: Some(local_size.into_array()), ..self }
    }

    /// Rounds each side up to a multiple of the work-group's, whether that is given or the kernel
    /// requires it. The kernel must leave out the work-items that this adds.
    #[inline]
    pub fn round_up(self) -> Self {
        Self { rounds_up: true, ..self }
    }

    /// Sets the global id of the first work-item.
    #[inline]
    pub fn offset(self, offset: impl Dimensions<N>) -> Self {
        Self { offset: Some(offset.into_array()), ..self }
    }
}

impl<const N: usize> IntoRange<N> for Range<N> {
    #[inline]
    fn into_range(self) -> Self {
        self
    }
}

macro_rules! dimensions {
    ($($type:ty: $n:literal = |$counts:ident| $array:expr;)*) => {$(
        impl Dimensions<$n> for $type {
            #[inline]
            fn into_array(self) -> [usize; $n] {
                let $counts = self;
                $array
            }
        }

        impl IntoRange<$n> for $type {
            #[inline]
            fn into_range(self) -> Range<$n> {
                Range::new(self)
            }
        }
    )*};
}

dimensions! {
    usize: 1 = |count| [count];
    [usize; 1]: 1 = |counts| counts;
    [usize; 2]: 2 = |counts| counts;
    [usize; 3]: 3 = |counts| counts;
}
