//! The crate's tests, as one program. `scripts/steps/test-rust` chooses the modules for each
//! driver.

// A test's unsafe block is a launch or a C call, with its arguments in plain view.
#![allow(clippy::undocumented_unsafe_blocks)]

#[macro_use]
mod support;

/// On the fake driver, each in a process of its own.
mod fake {
    mod arguments;
    mod arrays;
    mod conformance;
    mod costs;
    mod lifetimes;
    mod notifications;
    mod process;
    mod raw;
    mod tool;
    mod values;
}

/// On any driver, fake or real, each in a process of its own.
mod hazards {
    mod events;
    mod host_memory;
    mod objects;
    mod process;
}

/// With no driver.
mod host {
    mod data;
    mod frames;
}

/// On the real driver that `OCL_ICD_VENDORS` and `CLFRAME_DEVICE` choose.
mod real {
    mod algorithms;
    mod arguments;
    mod array_properties;
    mod array_types;
    mod arrays;
    mod buffers;
    mod events;
    mod images;
    mod interop;
    mod optional;
    mod programs;
    mod queries;
}
