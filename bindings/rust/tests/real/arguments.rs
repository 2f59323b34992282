use crate::support::*;
use vector::*;

kernel_struct! {
    struct Particle { alive: u8, position: Float3, history: [i16; 3], mass: f32 }
    struct Step { last: i16, position: Float3, factors: [f32; 4] }
}

#[test]
fn scalars_and_vectors_reach_the_kernel_converted() -> Result<()> {
    let rig = Rig::new()?;
    let kernel = rig.kernel(
        "kernel void k(global float* out, char a, ushort b, ulong c, float d, float3 e, int16 f) {
            out[0] = a; out[1] = b; out[2] = c >> 40; out[3] = d; out[4] = e.z; out[5] = f.sf;
        }",
    )?;
    let out = rig.context.create_buffer(24)?;
    let (e, f) = (Int3::new([1, 2, 3]), Int16::new(std::array::from_fn(|i| i as i32)));
    unsafe { kernel.launch(&rig.queue, 1, (&out, -5, 65535, 9usize << 40, 3, e, f))? };
    assert_eq!(rig.read::<f32>(&out)?, [-5.0, 65535.0, 9.0, 3.0, 3.0, 15.0]);
    let wrong = unsafe { kernel.launch(&rig.queue, 1, (&out, 0, 0, 0, &out, e, f)) };
    refused(
        wrong,
        ErrorCode::INVALID_KERNEL_ARGUMENT,
        &["kernel k, argument 4 (float d)", "Buffer"],
    );
    Ok(())
}

#[test]
fn a_typed_value_is_never_refused_for_a_typedef() -> Result<()> {
    let rig = Rig::new()?;
    let kernel =
        rig.kernel("typedef float real; kernel void k(global real* out, real x) { *out = x; }")?;
    let out = rig.context.create_buffer(4)?;
    unsafe { kernel.launch(&rig.queue, 1, (&out, 1.5f32))? };
    assert_eq!(rig.read::<f32>(&out)?, [1.5]);
    Ok(())
}

#[test]
fn structs_pass_by_value_and_in_buffers() -> Result<()> {
    let rig = Rig::new()?;
    let body = "kernel void k(global Particle* all, Step step) {
        global Particle* p = all + get_global_id(0);
        p->position += step.position; p->history[2] = step.last; p->mass *= step.factors[3];
    }";
    let declarations = [Particle::declaration(), Step::declaration(), Particle::declaration()];
    let kernel = rig.kernel(&(declarations.concat() + body))?;
    let step =
        Step { last: -7, position: Float3::splat(0.5), factors: [10.0; 4], ..Default::default() };
    let particle = |x, last, mass| Particle {
        position: Float3::splat(x),
        history: [0, 0, last],
        mass,
        ..Default::default()
    };
    let all = rig.context.buffer_from(&[particle(1.0, 0, 2.0), particle(5.0, 0, 3.0)])?;
    unsafe { kernel.launch(&rig.queue, 2, (&all, step))? };
    assert_eq!(rig.read::<Particle>(&all)?, [particle(1.5, -7, 20.0), particle(5.5, -7, 30.0)]);
    Ok(())
}

/// Mesa 22.3 leaves the padding at a struct's end out of the size that it expects.
#[test]
fn a_struct_that_ends_in_padding_arrives_whole_or_is_refused_for_its_size() -> Result<()> {
    let rig = Rig::new()?;
    let body = "kernel void k(global float* out, Particle p, float x) { *out = p.mass + x; }";
    let (kernel, out) =
        (rig.kernel(&(Particle::declaration() + body))?, rig.context.create_buffer(4)?);
    let particle = Particle { mass: 2.0, ..Default::default() };
    match unsafe { kernel.launch(&rig.queue, 1, (&out, particle, 0.5f32)) } {
        Ok(()) => assert_eq!(rig.read::<f32>(&out)?, [2.5]),
        error => drop(refused(error, ErrorCode::INVALID_ARG_SIZE, &["Particle p", "48 bytes"])),
    }
    Ok(())
}

#[test]
fn two_different_structs_of_one_name_stop_the_build() -> Result<()> {
    mod narrow {
        clframe::kernel_struct! { pub struct Item { x: f32 } pub struct Bag { item: Item } }
    }
    mod also_narrow {
        clframe::kernel_struct! { pub struct Item { x: f32 } }
    }
    mod wide {
        use clframe::vector::Float4;
        clframe::kernel_struct! { pub struct Item { x: Float4 } pub struct Bag { item: Item } }
    }
    kernel_struct! { struct Both { first: narrow::Item, second: wide::Item } }

    let rig = Rig::new()?;
    let body = "kernel void k(global uint* out) { *out = sizeof(Item); }";
    for declarations in [
        narrow::Item::declaration() + &wide::Item::declaration(),
        narrow::Bag::declaration() + &wide::Bag::declaration(),
        Both::declaration(),
    ] {
        let cause = "two different structs are named Item";
        refused(rig.kernel(&(declarations + body)), ErrorCode::BUILD_PROGRAM_FAILURE, &[cause]);
    }
    let size =
        rig.kernel(&(narrow::Bag::declaration() + &also_narrow::Item::declaration() + body))?;
    let out = rig.context.create_buffer(4)?;
    unsafe { size.launch(&rig.queue, 1, (&out,))? };
    assert_eq!(rig.read::<u32>(&out)?, [4]);
    Ok(())
}

#[test]
fn a_field_that_is_named_after_a_keyword_stops_the_build() -> Result<()> {
    kernel_struct! {
        struct Signs { unsigned: i32, other: i32 }
        struct Spaces { r#const: f32, other: f32 }
        struct Legal { uint: i32, size: i32 }
    }
    let rig = Rig::new()?;
    let body = "kernel void k(global uint* out) { *out = sizeof(struct Legal); }";
    for declaration in [Signs::declaration(), Spaces::declaration()] {
        let source = Legal::declaration() + &declaration + body;
        refused(rig.kernel(&source), ErrorCode::BUILD_PROGRAM_FAILURE, &["expected identifier"]);
    }
    // A declaration may also follow a line that has no end.
    let size = rig.kernel(&format!("// comment{}{body}", Legal::declaration()))?;
    let out = rig.context.create_buffer(4)?;
    unsafe { size.launch(&rig.queue, 1, (&out,))? };
    assert_eq!(rig.read::<u32>(&out)?, [8]);
    Ok(())
}

#[test]
fn halves_round_as_the_device_rounds_them() -> Result<()> {
    let rig = Rig::new()?;
    let kernel = rig.kernel(
        "kernel void k(global const float* in, global half* out) {
            vstore_half_rte(in[get_global_id(0)], get_global_id(0), out);
        }",
    )?;
    let numbers = [0.1f32, -2.5, 1000.3, 3.0e-4, 2049.0, 2051.0, 65504.0];
    let (input, out) = (rig.context.buffer_from(&numbers)?, rig.context.create_buffer(14)?);
    unsafe { kernel.launch(&rig.queue, numbers.len(), (&input, &out))? };
    assert_eq!(rig.read::<Half>(&out)?, numbers.map(Half::from_f32));
    Ok(())
}

#[test]
fn a_range_sets_the_size_the_groups_and_the_offset() -> Result<()> {
    let rig = Rig::new()?;
    let kernel = rig.kernel(
        "kernel void k(global uint4* out) {
            if (get_global_id(0) + get_global_id(1) + get_global_id(2) ==
                get_global_offset(0) + get_global_offset(1) + get_global_offset(2))
                for (uint d = 0; d < 3; ++d)
                    out[d] = (uint4)(get_work_dim(), get_global_size(d), get_local_size(d), get_global_offset(d));
        }",
    )?;
    let out = rig.context.create_buffer(48)?;
    let range = Range::new([4, 6, 2]).local_size([2, 3, 1]).offset([10, 20, 30]);
    unsafe { kernel.launch(&rig.queue, range, (&out,))? };
    assert_eq!(rig.read::<[u32; 4]>(&out)?, [[3, 4, 2, 10], [3, 6, 3, 20], [3, 2, 1, 30]]);
    Ok(())
}

#[test]
fn local_memory_and_null_pointers_work_with_arguments_set_one_by_one() -> Result<()> {
    let rig = Rig::new()?;
    let reverse = rig.kernel(
        "kernel void k(global int* data, local int* shared, global int* absent) {
            size_t i = get_local_id(0);
            shared[i] = data[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            data[i] = absent ? -1 : shared[3 - i];
        }",
    )?;
    let data = rig.context.buffer_from(&[1, 2, 3, 4])?;
    unsafe {
        reverse.set_argument(2, Null)?;
        reverse.set_argument(1, LocalMemory(16))?;
        reverse.set_argument(0, &data)?;
        rig.queue.nd_range_kernel_with(&reverse, &[4], |o| o.local_size(&[4]))?;
    }
    assert_eq!(rig.read::<i32>(&data)?, [4, 3, 2, 1]);
    Ok(())
}
