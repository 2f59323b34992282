//! Every element type against every parameter type. The outcomes are those of docs/arrays.md.

use crate::support::*;
use bytemuck::{cast_slice, pod_collect_to_vec};
use std::fmt::{Debug, Write};
use vector::*;

kernel_struct! {
    struct Pair { first: i32, last: i32 }
    struct Twin { other: u32, last: u32 }
    struct Triple { first: [i32; 2], last: i32 }
}

const NUMBERS: [&str; 11] =
    ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"];
const LANES: [usize; 6] = [1, 2, 3, 4, 8, 16];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Type {
    Numbers(&'static str, usize),
    /// A struct of this many 32-bit integers.
    Struct(usize),
    Void,
}

impl Type {
    /// How many numbers' room it takes, and which of them the kernel reports.
    fn room_and_last(self) -> (usize, usize) {
        match self {
            Self::Numbers(_, 3) => (4, 2),
            Self::Numbers(_, count) | Self::Struct(count) => (count, count - 1),
            Self::Void => (1, 0),
        }
    }

    fn takes(self, given: Self, shape: [usize; 2]) -> bool {
        match (self, given) {
            (Self::Void, _) => true,
            (Self::Numbers(wanted, lanes), Self::Numbers(number, given_lanes)) => {
                let makes_vectors =
                    if lanes == 3 { shape[1] == 4 } else { shape[0] * shape[1] % lanes == 0 };
                wanted.trim_start_matches('u') == number.trim_start_matches('u')
                    && (lanes == given_lanes || given_lanes == 1 && makes_vectors)
            }
            _ => self == given,
        }
    }
}

fn c_name(number: &str, lanes: usize) -> String {
    if lanes == 1 {
        number.to_owned()
    } else {
        format!("{number}{lanes}")
    }
}

/// The number that each array has at this place.
fn number_at(place: usize) -> u8 {
    (place % 101 + 1) as u8
}

/// An array, whatever its element type.
struct Given {
    name: String,
    r#type: Type,
    shape: [usize; 2],
    first_byte: u8,
    array: Box<dyn Argument>,
}

/// Makes arrays of `T`, and checks that its values survive each way to the device and back.
fn arrays_of<T: Element + PartialEq + Debug, Number: Pod>(
    queue: &CommandQueue,
    name: &str,
    r#type: Type,
    convert: fn(u8) -> Number,
) -> Result<[Given; 3]> {
    let numbers: Vec<_> = (0..16 * r#type.room_and_last().0).map(number_at).map(convert).collect();
    let host: Vec<T> = pod_collect_to_vec(&numbers);
    let array = queue.full(3, host[5])?;
    assert_eq!(array.type_name()?, name);
    array.slice(1..2)?.write(&host[7..8])?;
    array.at(2)?.fill(host[9])?;
    assert_eq!(array.read()?, [host[5], host[7], host[9]], "{name}");

    let given = |shape: [usize; 2]| -> Result<Given> {
        let array =
            Box::new(queue.array_from_with(&host[..shape[0] * shape[1]], |o| o.shape(shape))?);
        Ok(Given { name: name.to_owned(), r#type, shape, first_byte: cast_slice(&host)[0], array })
    };
    Ok([given([4, 4])?, given([4, 3])?, given([1, 7])?])
}

fn all_arrays(queue: &CommandQueue) -> Result<Vec<Given>> {
    let mut all = Vec::new();
    macro_rules! add {
        ($($number:literal, $convert:expr, $($type:ty)*;)*) => {$({
            let mut each_lanes = LANES.into_iter();
            $(
                let lanes = each_lanes.next().unwrap();
                let (name, r#type) = (c_name($number, lanes), Type::Numbers($number, lanes));
                all.extend(arrays_of::<$type, _>(queue, &name, r#type, $convert)?);
            )*
        })*};
    }
    add! {
        "char", |x| x as i8, i8 Char2 Char3 Char4 Char8 Char16;
        "uchar", u8::from, u8 UChar2 UChar3 UChar4 UChar8 UChar16;
        "short", i16::from, i16 Short2 Short3 Short4 Short8 Short16;
        "ushort", u16::from, u16 UShort2 UShort3 UShort4 UShort8 UShort16;
        "int", i32::from, i32 Int2 Int3 Int4 Int8 Int16;
        "uint", u32::from, u32 UInt2 UInt3 UInt4 UInt8 UInt16;
        "long", i64::from, i64 Long2 Long3 Long4 Long8 Long16;
        "ulong", u64::from, u64 ULong2 ULong3 ULong4 ULong8 ULong16;
        "half", |x| Half::from_f32(x.into()), Half Half2 Half3 Half4 Half8 Half16;
        "float", f32::from, f32 Float2 Float3 Float4 Float8 Float16;
        "double", f64::from, f64 Double2 Double3 Double4 Double8 Double16;
    }
    let (floats, doubles) = (Type::Numbers("float", 2), Type::Numbers("double", 2));
    all.extend(arrays_of::<Complex<f32>, _>(queue, "complex float", floats, f32::from)?);
    all.extend(arrays_of::<Complex<f64>, _>(queue, "complex double", doubles, f64::from)?);
    all.extend(arrays_of::<Pair, _>(queue, "struct Pair", Type::Struct(2), i32::from)?);
    all.extend(arrays_of::<Twin, _>(queue, "struct Twin", Type::Struct(2), u32::from)?);
    all.extend(arrays_of::<Triple, _>(queue, "struct Triple", Type::Struct(3), i32::from)?);
    Ok(all)
}

/// The type that each pointer declares, what that stands for, and how the kernel reads it.
fn all_parameters(device: &Device) -> Result<Vec<(String, Type, String)>> {
    let (halves, doubles) =
        (device.has_extension("cl_khr_fp16")?, device.has_extension("cl_khr_fp64")?);
    let mut all = Vec::new();
    for (number, lanes) in NUMBERS.into_iter().flat_map(|number| LANES.map(|lanes| (number, lanes)))
    {
        let read = match (number, lanes) {
            ("double", _) if !doubles => continue,
            ("half", 1) => "vload_half(i, P)".to_owned(),
            ("half", _) if !halves => continue,
            (_, 1) => "P[i]".to_owned(),
            _ => format!("P[i].s{:x}", lanes - 1),
        };
        all.push((c_name(number, lanes), Type::Numbers(number, lanes), read));
    }
    let others = [
        ("real", Type::Numbers("float", 1), "P[i]"),
        ("point", Type::Numbers("float", 3), "P[i].z"),
        ("Pair", Type::Struct(2), "P[i].last"),
        ("Triple", Type::Struct(3), "P[i].last"),
        ("void", Type::Void, "*(global const uchar*)P"),
    ];
    all.extend(others.map(|(name, r#type, read)| (name.to_owned(), r#type, read.to_owned())));
    Ok(all)
}

/// One kernel has all the pointers, since building and first launching a kernel takes long.
fn source_for(parameters: &[(String, Type, String)]) -> String {
    let (mut head, mut body) = (String::new(), String::new());
    for (index, (name, _, read)) in parameters.iter().enumerate() {
        write!(head, "global const {name}* p{index}, ").unwrap();
        let read = read.replace('P', &format!("p{index}"));
        writeln!(body, "if (chosen == {index}) out[i] = (int){read};").unwrap();
    }
    format!(
        "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n\
         typedef float real; typedef float3 point; {}{}\n\
         kernel void k({head}global int* out, int chosen) {{ size_t i = get_global_id(0); {body} }}",
        Pair::declaration(),
        Triple::declaration()
    )
}

#[test]
fn each_pointer_takes_the_arrays_that_the_rules_allow_and_sees_their_values() -> Result<()> {
    let rig = Rig::new()?;
    let (arrays, parameters) = (all_arrays(&rig.queue)?, all_parameters(&rig.device)?);
    let (kernel, out) = (rig.kernel(&source_for(&parameters))?, rig.queue.zeros::<i32>(16)?);
    for (index, (declared, wanted, _)) in parameters.iter().enumerate() {
        for given in &arrays {
            let mut arguments: Vec<&dyn Argument> = vec![&Null; parameters.len()];
            arguments[index] = &given.array;
            arguments.extend([&out as &dyn Argument, &index]);
            let (room, last) = wanted.room_and_last();
            let numbers = given.shape[0] * given.shape[1] * given.r#type.room_and_last().0;
            let count = if *wanted == Type::Void { 1 } else { numbers / room };
            if !wanted.takes(given.r#type, given.shape) {
                // If it were taken, a launch of no work-items could still not read past the array.
                let launched = unsafe { kernel.launch(&rig.queue, 0, &arguments) };
                let phrases = ["kernel k", &format!("{declared}* p{index}"), &given.name];
                refused(launched, ErrorCode::INVALID_KERNEL_ARGUMENT, &phrases);
                continue;
            }
            unsafe { kernel.launch(&rig.queue, Range::new(count).local_size(1), &arguments)? };
            let expected = (0..count).map(|i| match wanted {
                Type::Void => given.first_byte.into(),
                _ => number_at(i * room + last).into(),
            });
            let expected: Vec<i32> = expected.collect();
            assert_eq!(out.slice(..count)?.read()?, expected, "{} for {declared}*", given.name);
        }
    }
    Ok(())
}
