"""Programs, devices, command buffers and queries."""

import os
import subprocess
import typing
from pathlib import Path

import numpy as np

import clframe as cl
from support import ADD, RGBA8, Rig, eventually, fails, image_desc, own_process

X = np.arange(64, dtype=np.float32)


def check_add(context, program):
    queue, host = context.create_command_queue(), np.empty_like(X)
    a, out = context.buffer_from(X), context.create_buffer(X.nbytes)
    program.create_kernel("add").launch(queue, X.size, a, a, out, cl.Float(2))
    queue.read_buffer(out, host)
    assert np.array_equal(host, X * 4)


def test_a_build_error_carries_the_log(rig):
    with fails("CL_BUILD_PROGRAM_FAILURE", "no_such_name") as caught:
        rig.context.build("kernel void k() { no_such_name = 1; }")
    assert "no_such_name" in caught.value.log


def test_programs_are_compiled_with_headers_and_linked(rig):
    source = rig.context.create_program_with_source
    library = source("float sum(float a, float b) { return a + b; }")
    main = source('#include "sum.h"\n' + ADD.replace("(a[i] + b[i])", "sum(a[i], b[i])"))
    library.compile()
    main.compile(headers=source("float sum(float, float);"), header_names=["sum.h"])
    check_add(rig.context, rig.context.link_program([main, library]))


def test_a_binary_makes_the_same_program(rig):
    program = rig.context.create_program_with_binary(rig.context.build(ADD).binaries)
    program.build()
    check_add(rig.context, program)


STORE_42 = b"""
OpCapability Addresses
OpCapability Kernel
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %store "store"
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%pointer = OpTypePointer CrossWorkgroup %uint
%signature = OpTypeFunction %void %pointer
%answer = OpConstant %uint 42
%store = OpFunction %void None %signature
%out = OpFunctionParameter %pointer
%entry = OpLabel
OpStore %out %answer
OpReturn
OpFunctionEnd
"""


def test_spirv_runs_where_the_device_takes_it(rig):
    if not rig.device.has_extension("cl_khr_il_program"):
        with fails(None):
            rig.context.create_program_with_il(np.uint32([0x07230203, 0x10000, 0, 1, 0])).build()
        return
    assembler = [Path(os.environ["POCL"], "bin/spirv-as"), "--target-env", "spv1.0", "-o", "-", "-"]
    module = subprocess.check_output(assembler, input=STORE_42)
    program, out = rig.context.create_program_with_il(module), rig.context.create_buffer(4)
    program.build()
    assert program.il == module
    program.create_kernel("store").launch(rig.queue, 1, out)
    assert list(rig.read(out, np.uint32)) == [42]


def test_a_sub_device_runs_a_kernel(rig):
    counts = cl.DevicePartition(by_counts=[1])
    if rig.device.partition_max_sub_devices < 2:
        with fails(None):
            rig.device.create_sub_devices(counts)
        return
    (part,) = rig.device.create_sub_devices(counts)
    assert (part.max_compute_units, part.parent_device) == (1, rig.device)
    assert part.partition_type == counts
    context = cl.Context(part)
    check_add(context, context.build(ADD))


def test_a_command_buffer_replays_or_is_refused_by_name(rig):
    listed = rig.device.has_extension("cl_khr_command_buffer")
    versions = {e.name: e.version for e in rig.device.extensions_with_version} if listed else {}
    version = versions.get("cl_khr_command_buffer")
    if version is None or version < cl.Version(0, 9, 5):
        with fails("CLF_UNSUPPORTED", "cl_khr_command_buffer", str(version or "")):
            cl.CommandBufferKhr(rig.queue).copy_buffer(*[rig.context.create_buffer(4)] * 2)
        return
    add, data = rig.kernel(), rig.context.buffer_from(X)
    add.set_arguments(data, data, data, 1)
    commands = cl.CommandBufferKhr(rig.queue)
    commands.nd_range_kernel(add, [X.size])
    commands.finish_recording()
    for _ in range(3):
        commands.enqueue()
        rig.queue.finish()
    assert np.array_equal(rig.read(data), X * 8)


def is_a(value, annotation):
    modules = {"_enums": cl, "_records": cl, "_Version": cl.Version}
    modules["EventProfile"] = cl.EventProfile
    kind = eval(annotation, vars(cl) | modules)
    if typing.get_origin(kind) is list:
        return all(isinstance(element, typing.get_args(kind)) for element in value)
    return isinstance(value, kind)


def test_every_query_gives_its_type_or_the_drivers_refusal(rig):
    queue = rig.context.create_command_queue(properties=cl.CommandQueueProperties.PROFILING_ENABLE)
    kernel, buffer = rig.kernel(), rig.context.create_buffer(64)
    event = queue.write_buffer_async(buffer, bytes(64))
    event.wait()
    sampler = rig.context.create_sampler(False, cl.AddressingMode.CLAMP, cl.FilterMode.NEAREST)
    image = rig.context.create_image(RGBA8, image_desc(4, 4))
    objects = [rig.device.platform, rig.device, rig.context, queue, buffer, image, sampler, event]
    answered, refusals = 0, {}
    for item in [*objects, kernel, kernel.program]:
        for name in dir(item):
            query = getattr(type(item), name, None)
            if not isinstance(query, property) or name.startswith("_"):
                continue
            try:
                value = getattr(item, name)
            except cl.Error as error:
                refusals[f"{type(item).__name__}.{name}"] = error.name
                continue
            assert is_a(value, query.fget.__annotations__["return"]), name
            answered += 1
    assert answered > 120
    wrong = {n: e for n, e in refusals.items() if e.startswith("CLF_") and e != "CLF_UNSUPPORTED"}
    assert wrong == {}


def test_queries_with_inputs_and_by_number(rig):
    kernel = rig.kernel()
    assert kernel.arg_name(3) == "scale"
    assert kernel.work_group_size(rig.device) >= 1
    assert kernel.program.build_status() is cl.BuildStatus.SUCCESS
    assert rig.device.get_info(cl.raw.CL_DEVICE_NAME) == rig.device.name.encode() + b"\0"


@own_process(PYOPENCL_NO_CACHE=1)
def test_a_buffer_is_shared_both_ways_with_pyopencl():
    import pyopencl

    pyopencl.get_platforms()  # Its own loader must see the driver before any object is made.
    rig = Rig()
    context = pyopencl.Context.from_int_ptr(rig.context.native_handle)
    queue = pyopencl.CommandQueue.from_int_ptr(rig.queue.native_handle)
    ours = rig.context.buffer_from(X)
    lent = pyopencl.Buffer.from_int_ptr(ours.native_handle)
    theirs = pyopencl.Buffer(context, pyopencl.mem_flags.READ_WRITE, X.nbytes)
    borrowed = cl.Buffer.from_native(theirs.int_ptr)
    pyopencl.enqueue_copy(queue, theirs, X + 1)
    theirs.release()

    rig.kernel().launch(rig.queue, X.size, borrowed, borrowed, ours, 1)
    rig.queue.finish()
    ours.close()
    host = np.empty_like(X)
    pyopencl.enqueue_copy(queue, host, lent)
    assert np.array_equal(host, 2 * X + 2)
    eventually(lambda: borrowed.reference_count == 1)
