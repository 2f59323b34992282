//! Tests whose cases `write_cases.py` lists: every constant and layout of the OpenCL headers, many
//! random structs, and each Rust block of the docs.

// A test's unsafe block is a launch, with its arguments in plain view.
#![allow(clippy::undocumented_unsafe_blocks, deprecated)]

use clframe::raw::*;
use clframe::vector::*;
use clframe::*;
use std::mem::{align_of, offset_of, size_of, size_of_val};
use std::ptr::{addr_of, from_ref};

/// A line of the C compiler's listing, and what the raw layer has for it.
type Fact = (&'static str, Found);

#[derive(Debug)]
enum Found {
    Integer(i128),
    Real(f64, usize),
    /// The tab-separated values that the line must end with.
    Fields(String),
    /// The raw layer has the function, or else the test would not compile.
    Function,
}

trait Scalar {
    const KIND: &'static str;
}

macro_rules! scalar_kinds {
    ($($kind:literal: $($type:ty),*;)*) => {
        $($(impl Scalar for $type { const KIND: &'static str = $kind; })*)*
    };
}

scalar_kinds! {
    "signed": i8, i16, i32, i64, isize;
    "unsigned": u8, u16, u32, u64, usize;
    "real": f32, f64;
}

fn pointee_size<T>(_: *const T) -> usize {
    size_of::<T>()
}

macro_rules! integer {
    ($name:ident) => {
        Found::Integer($name as i128)
    };
}
macro_rules! real {
    ($name:ident) => {
        Found::Real($name.into(), size_of_val(&$name))
    };
}
macro_rules! string {
    ($name:ident) => {
        Found::Fields($name.to_string_lossy().into_owned())
    };
}
macro_rules! scalar {
    ($name:ident) => {
        Found::Fields(format!("{}\t{}", size_of::<$name>(), <$name>::KIND))
    };
}
macro_rules! layout {
    ($name:ident) => {
        Found::Fields(format!("{}\t{}", size_of::<$name>(), align_of::<$name>()))
    };
}
macro_rules! field {
    ($name:ident, $($path:ident).+) => {{
        let record = $name::default();
        #[allow(unused_unsafe)]
        let field = unsafe { addr_of!(record.$($path).+) };
        let offset = field as usize - from_ref(&record) as usize;
        Found::Fields(format!("{offset}\t{}", pointee_size(field)))
    }};
}
macro_rules! function {
    ($name:path) => {{
        let _exists = $name;
        Found::Function
    }};
}

/// An expression of OpenCL C, and the value that Rust has for it.
type Measure = (String, usize);

macro_rules! random_structs {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {
        kernel_struct! { $(struct $name { $($field: $type),* })* }

        /// Each struct's declaration, with its size, its alignment and the offsets of its fields.
        fn random_structs() -> Vec<(String, Vec<Measure>)> {
            vec![$(($name::declaration(), vec![
                (format!("sizeof({})", stringify!($name)), size_of::<$name>()),
                (format!("__alignof__({})", stringify!($name)), align_of::<$name>()),
                $((
                    format!("__builtin_offsetof({}, {})", stringify!($name), stringify!($field)),
                    offset_of!($name, $field),
                ),)*
            ])),*]
        }
    };
}

include!(env!("CLFRAME_RUST_CASES"));

#[test]
fn the_raw_layer_has_what_the_c_compiler_reports() {
    let facts = header_facts();
    assert!(facts.len() > 1500);
    for (line, found) in facts {
        let fields: Vec<_> = line.split('\t').collect();
        let agrees = match &found {
            Found::Integer(value) => {
                let expected: i128 = fields[2].parse().unwrap();
                // A flag that overflows C's int is used as an unsigned number.
                *value == expected
                    || (expected < 0 && fields[3] == "4" && *value == expected + (1 << 32))
            }
            Found::Real(value, size) => {
                let expected: f64 = fields[2].parse().unwrap();
                (*value == expected || (value.is_nan() && expected.is_nan()))
                    && fields[3] == size.to_string()
            }
            Found::Fields(end) => line.ends_with(&format!("\t{end}")),
            Found::Function => true,
        };
        assert!(agrees, "{line:?}, but Rust has {found:?}");
    }
}

#[test]
fn random_structs_have_the_layout_that_a_kernel_reports() -> Result<()> {
    let device = Device::preferred()?;
    let has_double = device.extensions()?.iter().any(|name| name == "cl_khr_fp64");
    let (declarations, measures): (String, Vec<_>) = random_structs()
        .into_iter()
        .filter(|(declaration, _)| has_double || !declaration.contains("double"))
        .unzip();
    assert!(measures.len() >= 30, "only {} structs have no double", measures.len());
    let measures = measures.concat();
    let expressions: Vec<_> = measures.iter().map(|measure| measure.0.as_str()).collect();
    let source = format!(
        "{declarations} constant ulong measures[] = {{ {} }};
         kernel void k(global ulong* out) {{ out[get_global_id(0)] = measures[get_global_id(0)]; }}",
        expressions.join(", ")
    );
    let context = Context::new(&[device])?;
    let queue = context.create_command_queue()?;
    let mut reported = vec![0usize; measures.len()];
    let out = context.buffer_from(&reported)?;
    unsafe { context.build(&source)?.create_kernel("k")?.launch(&queue, reported.len(), (&out,))? };
    queue.read_buffer(&out, &mut reported)?;
    for ((expression, ours), theirs) in measures.iter().zip(reported) {
        assert_eq!(*ours, theirs, "{expression}");
    }
    Ok(())
}
