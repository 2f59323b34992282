//! Version numbers.

use crate::error::{refusal, Result};
use std::fmt;

const MINOR_BITS: u32 = 10;
const PATCH_BITS: u32 = 12;
const MAJOR_BITS: u32 = u32::BITS - MINOR_BITS - PATCH_BITS;

/// The version of OpenCL, of OpenCL C or of an extension. Later versions compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The 3 of 3.0.17.
    pub major: u32,
    /// The 0 of 3.0.17.
    pub minor: u32,
    /// The 17 of 3.0.17.
    pub patch: u32,
}

impl Version {
    /// The version `major.minor.patch`.
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }

    /// Takes apart a `cl_version`.
    pub const fn from_packed(packed: u32) -> Self {
        Self::new(
            packed >> (MINOR_BITS + PATCH_BITS),
            (packed >> PATCH_BITS) & ((1 << MINOR_BITS) - 1),
            packed & ((1 << PATCH_BITS) - 1),
        )
    }

    /// The version as a `cl_version`. Fails if a part is too large for that.
    pub fn to_packed(self) -> Result<u32> {
        let Self { major, minor, patch } = self;
        if major >> MAJOR_BITS != 0 || minor >> MINOR_BITS != 0 || patch >> PATCH_BITS != 0 {
            return Err(refusal!(
                CLF_INVALID_ARGUMENT,
                "Version::to_packed",
                "{self} does not fit a cl_version, whose largest value is 1023.1023.4095"
            ));
        }
        Ok((major << (MINOR_BITS + PATCH_BITS)) | (minor << PATCH_BITS) | patch)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}
