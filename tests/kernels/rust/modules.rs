//! The modules of ../cases on a real driver. `MODULES` is the folder that they were written to.

#![deny(missing_docs, unsafe_op_in_unsafe_fn)]

include!("cases.rs");

use clframe::vector::{Float2, Float3, Float4, Int16, UChar4};
use clframe::{CommandQueue, Complex, Context, Device, Null, Range, Result};
use layouts::*;
use samples::{Body, Samples};
use std::mem::{align_of, offset_of, size_of};
use std::sync::OnceLock;

fn setting() -> &'static (Context, CommandQueue, Samples, Layouts) {
    static SETTING: OnceLock<(Context, CommandQueue, Samples, Layouts)> = OnceLock::new();
    SETTING.get_or_init(|| {
        let context = Context::new(&[Device::preferred().unwrap()]).unwrap();
        let (samples, layouts) = (Samples::new(&context).unwrap(), Layouts::new(&context).unwrap());
        (context.clone(), context.create_command_queue().unwrap(), samples, layouts)
    })
}

#[test]
fn layouts_are_those_of_the_drivers_compiler() -> Result<()> {
    let (_, queue, _, shapes) = setting();
    let out = queue.zeros::<u32>(40)?;
    unsafe { shapes.measure(queue, 1, &out)? };
    let told = out.read()?;
    let ours = [
        (0, size_of::<Ball>()),
        (2, offset_of!(Ball, centre)),
        (4, size_of::<Scene>()),
        (8, offset_of!(Scene, corners)),
        (10, offset_of!(Scene, id)),
        (11, size_of::<Packed>()),
        (13, offset_of!(Packed, value)),
        (15, size_of::<PackedVector>()),
        (18, size_of::<Aligned>()),
        (20, offset_of!(Aligned, second)),
        (21, size_of::<Word>()),
        (25, size_of::<Tagged>()),
        (35, align_of::<Packed>()),
        (37, align_of::<Aligned>()),
    ];
    assert_eq!(ours, ours.map(|(at, _)| (at, told[at] as usize)));
    Ok(())
}

#[test]
fn a_kernel_sees_every_field() -> Result<()> {
    let (_, queue, _, shapes) = setting();
    let mut scene = Scene { count: 3, grid: [[1, 2, 3], [4, 5, 6]], ..Default::default() };
    let scenes = queue.full(2, scene)?;
    let packed = queue.full(2, Packed { kind: 1, value: -1, rest: [2, 60000] })?;
    let vectors = queue.full(2, *PackedVector::default().set_kind(7))?;
    let aligned = queue.full(2, Aligned { first: 5, second: 6, ..Default::default() })?;
    let inner = TaggedInner { a: 3, b: 1 << 40, ..Default::default() };
    let tagged = queue.full(2, *Tagged::default().set_low(-2).set_inner(inner))?;
    let ball = Ball { tag: 9, centre: Float3::new([1.0, 2.0, 3.0]), ..Default::default() };
    let word = *Word::default().set_real(1.0);
    unsafe { shapes.change(queue, 2, &scenes, &packed, &vectors, &aligned, &tagged, ball, word)? };

    (scene.balls[1], scene.grid[1][2], scene.corners[1][2]) = (ball, 9, 0.5);
    assert_eq!(scenes.read()?[1], Scene { mode: Mode::MODE_BACK, id: 1, ..scene });
    let shown = format!("{:?} {:?} {:?}", packed.read()?[1], Mode::MODE_ON, Mode(7));
    assert_eq!(shown, "Packed { kind: 1, value: 59999, rest: [2, 60000] } MODE_ON Mode(7)");
    assert_eq!(vectors.read()?[1].r#where(), Float2::new([7.0, 2.0]));
    assert_eq!(aligned.read()?[1].second, 11);
    let tagged = tagged.read()?[1];
    assert_eq!((tagged.whole(), tagged.inner().b), (-65538, (1 << 40) - 3));
    assert_eq!(tagged.word().bits(), 0x3F80_0000);
    Ok(())
}

#[test]
fn numbers_and_vectors_are_rusts_own() -> Result<()> {
    let (_, queue, kernels, _) = setting();
    let (out, mode) = (queue.zeros::<i64>(10)?, samples::Mode::MODE_BACK);
    unsafe { kernels.numbers(queue, 1, &out, -128, 255, -3, 4, -5, !0, -7, !0, 1.5, mode)? };
    assert_eq!(out.read()?, [-128, 255, -3, 4, -5, 0xFFFF_FFFF, -7, -1, 6, -1]);

    let out = queue.zeros::<f32>(8)?;
    let (z, v) = (Complex::new(1.0, 2.0), Float3::new([3.0, 4.0, 5.0]));
    unsafe { kernels.vectors(queue, 1, &out, z, v, UChar4::splat(6), Int16::splat(7))? };
    assert_eq!(out.view::<Float4>()?.read()?[0], Float4::new([1.0, 2.0, 4.0, 5.0]));

    let out = queue.zeros::<i32>(1)?;
    unsafe { kernels.many(queue, 1, &out, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2)? };
    assert_eq!(out.read()?, [215]);
    Ok(())
}

#[test]
fn local_memory_is_counted_and_pointers_take_buffers_or_null() -> Result<()> {
    let (context, queue, kernels, _) = setting();
    let (values, sums) = (queue.array_from(&[0, 1, 2, 3, 4, 5, 6, 7])?, queue.zeros::<i32>(2)?);
    let range = Range::new(8).local_size(4);
    unsafe { kernels.sum_groups(queue, range, &values, 4, 1, Null, &sums)? };
    assert_eq!(sums.read()?, [6, 22]);
    let (start, filled) = (context.buffer_from(&[10i32])?, sums.fill_async(0)?);
    let summed = unsafe {
        kernels.sum_groups_async_with(queue, range, &values, 4, 1, Some(&start), &sums, |o| {
            o.wait_for(&[&filled])
        })?
    };
    summed.wait()?;
    assert_eq!(sums.read()?, [16, 32]);
    Ok(())
}

#[test]
fn awkward_names_and_text() -> Result<()> {
    let (_, queue, kernels, _) = setting();
    let text = queue.zeros::<u8>(17)?;
    unsafe { kernels.lambda(queue, 1, &text, 1, 0, 1, 0, 1)? };
    assert_eq!(text.read()?, "\"\"\" */ \\u0041 é\x15".as_bytes());
    Ok(())
}

#[test]
fn defines_work_unless_they_change_a_layout() -> Result<()> {
    let (context, queue, _, _) = setting();
    let other = Samples::new_with(context, |o| o.define("FACTOR", 3).define("OTHER_WAY", 1))?;
    let bodies = queue.zeros::<Body>(1)?;
    unsafe { other.step(queue, 1, &bodies, 2.0)? };
    assert_eq!(bodies.read()?, [Body { mass: 106.0, charge: 0.0 }]);
    let refused = Samples::new_with(context, |o| o.define("REAL", "int")).unwrap_err();
    assert!(refused.message().contains("the define REAL=int changes the layout of Body"));
    Ok(())
}
