use crate::support::*;
use std::mem::{align_of, offset_of, size_of};
use vector::*;

kernel_struct! {
    struct Hit { a: Float3, b: Float3, c: Float3, uv: Float2, i: i32, j: i32, k: i32 }
    struct Inner { r#type: u8, weight: f64 }
    struct Outer { tag: u8, first: Inner, grid: [[i16; 3]; 2], rest: [Inner; 2] }
}

kernel_struct! {
    /// A struct may have a doc comment.
    #[derive(Eq, PartialOrd)]
    #[cfg(all(test, not(miri)))]
    #[cfg_attr(test, derive(Ord))]
    #[must_use]
    pub(crate) struct Decorated {
        /// So may a field.
        #[cfg(test)]
        pub major: u8,
        #[doc(alias = "revision")]
        minor: u32,
    }
}

#[test]
fn a_struct_keeps_attributes_that_leave_its_layout_alone() {
    let [low, high] = [1, 2].map(|major| Decorated { major, ..Default::default() });
    assert_eq!(Ord::max(high, low), high);
    assert_eq!((offset_of!(Decorated, minor), size_of::<Decorated>()), (4, 8));
}

#[test]
#[allow(non_camel_case_types, unused_macros, dead_code)]
fn a_struct_ignores_what_its_crate_has_redefined() {
    type u8 = bool;
    macro_rules! stringify {
        ($name:ident) => {
            "other"
        };
    }
    kernel_struct! { struct r#Pair { a: i8, b: u16 } }
    assert_eq!(Pair::default()._padding0, [0]);
    assert!(Pair::declaration().contains("typedef struct Pair {\n    char a;\n"));
}

#[test]
fn a_struct_has_the_layout_of_opencl_c() {
    assert_eq!((size_of::<Hit>(), align_of::<Hit>(), offset_of!(Hit, k)), (80, 16, 64));
    assert_eq!(
        (offset_of!(Outer, first), offset_of!(Outer, rest), size_of::<Outer>()),
        (8, 40, 72)
    );
}

#[test]
fn the_padding_of_a_struct_is_zeros() {
    let inner = Inner { r#type: 1, weight: f64::from_bits(!0), ..Default::default() };
    assert_eq!(bytemuck::bytes_of(&inner), [[1, 0, 0, 0, 0, 0, 0, 0], [255; 8]].concat());
    assert_eq!(format!("{:?}", Inner::default()), "Inner { type: 0, weight: 0.0 }");
}

#[test]
fn a_declaration_has_each_inner_struct_once_and_first() {
    let lines = Outer::declaration();
    let is_typedef =
        |line: &&str| ["typedef", " ", "}"].iter().any(|start| line.starts_with(start));
    let code: Vec<_> = lines.lines().filter(is_typedef).map(str::trim).collect();
    assert_eq!(
        code.join(" "),
        "typedef struct Inner { uchar type; double weight; } Inner; \
         typedef struct Outer { uchar tag; Inner first; short grid[2][3]; Inner rest[2]; } Outer;"
    );
}

#[test]
fn vectors_align_to_their_size_and_three_lanes_take_four() {
    assert_eq!((size_of::<Char3>(), align_of::<Char3>()), (4, 4));
    assert_eq!((size_of::<Half8>(), align_of::<Half8>()), (16, 16));
    assert_eq!((size_of::<Double16>(), align_of::<Double16>()), (128, 128));
    assert_eq!(bytemuck::cast::<_, Int3>([1, 2, 3, 99]), Int3::new([1, 2, 3]));
}

#[test]
fn every_half_survives_a_round_trip() {
    for half in (0..=u16::MAX).map(Half::from_bits) {
        let back = Half::from_f32(half.to_f32());
        assert!(
            back.to_bits() == half.to_bits() || (half.to_f32().is_nan() && back.to_f32().is_nan())
        );
    }
    assert_eq!(Half::from_bits(0x3C00).to_f32(), 1.0);
    assert_eq!(Half::from_bits(0xFBFF).to_f32(), -65504.0);
    assert_eq!(Half::from_bits(1).to_f32(), 0.5f32.powi(24));
}

#[test]
fn halves_round_to_the_nearest_with_ties_to_even() {
    for bits in 0..0x7BFF {
        let middle =
            (f64::from(Half::from_bits(bits)) + f64::from(Half::from_bits(bits + 1))) / 2.0;
        let near =
            |step: i64| Half::from_f64(f64::from_bits(middle.to_bits().wrapping_add_signed(step)));
        assert_eq!([-1, 0, 1].map(|step| near(step).to_bits()), [bits, bits + bits % 2, bits + 1]);
    }
    assert_eq!([65519.9, 65520.0, 1e-30].map(|x| Half::from_f64(x).to_bits()), [0x7BFF, 0x7C00, 0]);
}

#[test]
fn versions_are_ordered_and_refuse_parts_that_do_not_pack() -> Result<()> {
    assert!(Version::new(1, 2, 0) < Version::new(1, 10, 0));
    assert_eq!(Version::from_packed(0xC0_1005).to_string(), "3.1.5");
    assert_eq!(Version::new(3, 1, 5).to_packed()?, 0xC0_1005);
    refused(Version::new(1, 1024, 0).to_packed(), ErrorCode::INVALID_ARGUMENT, &["1.1024.0"]);
    Ok(())
}

#[test]
fn flags_and_enumerations_keep_and_show_unknown_values() {
    let flags = MemFlags::READ_ONLY | MemFlags::HOST_NO_ACCESS | MemFlags(1 << 62);
    assert_eq!(format!("{flags:?}"), "READ_ONLY | HOST_NO_ACCESS | 0x4000000000000000");
    assert!(flags.contains(MemFlags::READ_ONLY) && !flags.intersects(MemFlags::WRITE_ONLY));
    assert!((flags - flags).is_empty());
    assert_eq!(format!("{:?} {:?}", ChannelOrder::RGBA, ChannelOrder(7)), "RGBA ChannelOrder(7)");
    assert_eq!(DeviceType::ALL.0, 0xFFFF_FFFF);
}

#[test]
fn host_memory_is_aligned_zeroed_and_refuses_a_view_that_does_not_fit() -> Result<()> {
    let memory = HostMemory::allocate_with(10, |o| o.alignment(1 << 16))?;
    assert_eq!(memory.as_slice::<u16>()?, [0; 5]);
    assert_eq!(memory.as_slice::<u8>()?.as_ptr() as usize % (1 << 16), 0);
    refused(memory.as_slice::<f32>(), ErrorCode::INVALID_ARGUMENT, &["10 bytes", "f32"]);
    assert!(HostMemory::allocate(0)?.as_slice::<Double16>()?.is_empty());
    Ok(())
}

#[test]
fn objects_errors_and_transfers_can_cross_threads() {
    fn crosses<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert_eq!(
        [crosses::<Kernel>(), crosses::<Buffer>(), crosses::<Mapping>(), crosses::<Error>()],
        [8; 4]
    );
    assert!(crosses::<Pending<HostMemory>>() > crosses::<Event>());
}
