"""Programs, devices, command buffers and queries."""

import os
import re
import subprocess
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


# Reference counts change between the two questions. PyOpenCL reads partitions and PoCL's enqueue
# capabilities with the wrong size, and asks for an extension's query whether it is listed or not.
NOT_COMPARABLE = re.compile(
    "^(_|reference_|partition_|device_enqueue_)|_(amd|arm|ext|intel|khr|nv)$"
)


def plain(value):
    """A query's value in a form that clframe and PyOpenCL share, or None if there is none."""
    if isinstance(value, str):
        return value.replace(";", " ").split()
    if isinstance(value, int):
        return int(value)
    if type(value) is list and all(isinstance(item, int | str) for item in value):
        return [
            word for item in value for word in (plain(item) if isinstance(item, str) else [item])
        ]
    return None


@own_process(PYOPENCL_NO_CACHE=1)
def test_queries_give_what_pyopencl_gives():
    import pyopencl

    pyopencl.get_platforms()  # Its own loader must see the driver before any object is made.
    rig = Rig()
    kernel, buffer = rig.kernel(), rig.context.create_buffer(64)
    event = rig.queue.write_buffer_async(buffer, bytes(64))
    event.wait()
    sampler = rig.context.create_sampler(False, cl.AddressingMode.CLAMP, cl.FilterMode.NEAREST)
    image = rig.context.create_image(RGBA8, image_desc(4, 2))
    compared, differences = set(), {}
    for ours, kind, queries in [
        (rig.device.platform, pyopencl.Platform, pyopencl.platform_info),
        (rig.device, pyopencl.Device, pyopencl.device_info),
        (rig.context, pyopencl.Context, pyopencl.context_info),
        (rig.queue, pyopencl.CommandQueue, pyopencl.command_queue_info),
        (buffer, pyopencl.MemoryObject, pyopencl.mem_info),
        (image, pyopencl.MemoryObject, pyopencl.image_info),
        (sampler, pyopencl.Sampler, pyopencl.sampler_info),
        (event, pyopencl.Event, pyopencl.event_info),
        (kernel, pyopencl.Kernel, pyopencl.kernel_info),
    ]:
        theirs = kind.from_int_ptr(ours.native_handle)
        ask = theirs.get_image_info if ours is image else theirs.get_info
        for name in dir(type(ours)):
            if not hasattr(queries, name.upper()) or NOT_COMPARABLE.search(name):
                continue
            try:
                expected = plain(ask(getattr(queries, name.upper())))
            except (pyopencl.Error, RuntimeError):  # It can't decode every valid reply.
                continue
            try:
                value = plain(getattr(ours, name))
            except cl.Error as error:
                value = error.name
            if value is None or expected is None:
                continue
            compared.add(name)
            if value != expected:
                differences[type(ours).__name__, name] = (value, expected)
    assert differences == {}, differences
    assert {"name", "max_work_item_sizes", "size", "height", "command_type"} <= compared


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
