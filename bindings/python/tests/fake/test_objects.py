"""Objects, values and errors of the object layer."""

import copy
import dataclasses
import gc
import pickle

import numpy as np
import pytest

import clframe as cl
from clframe import raw
from support import RGBA8, Rig, eventually, fails, fake, image_desc, own_process


def references(address):
    return int(fake(f"references {address}"))


def test_wrappers_of_one_object_are_equal_and_the_hash_survives_closing(rig):
    owner = rig.queue.context
    members = {owner}
    assert owner is not rig.context
    assert rig.context in members
    assert owner != cl.Context([rig.device])
    assert owner != "context"
    owner.close()
    owner.close()
    assert owner in members
    assert rig.context.num_devices == 1


def test_a_repr_tells_what_an_object_is(rig):
    buffer = rig.context.create_buffer(64)
    assert repr(rig.device) == "<clframe.Device name='Fake device 0.0'>"
    assert repr(rig.kernel()) == "<clframe.Kernel function_name='add'>"
    assert repr(buffer) == "<clframe.Buffer size=64>"
    buffer.close()
    assert repr(buffer) == "<clframe.Buffer closed>"


def test_an_object_is_neither_made_bare_nor_copied(rig):
    for misuse in (cl.Buffer, lambda: copy.copy(rig.queue), lambda: pickle.dumps(rig.queue)):
        with pytest.raises(TypeError, match=r"constructor|copied"):
            misuse()


def test_a_child_keeps_its_parent_alive():
    rig = Rig()
    buffer, queue = rig.context.buffer_from(b"abcd"), rig.queue
    rig.context.close()
    host = bytearray(4)
    queue.read_buffer(buffer, host)
    assert host == b"abcd"


def test_native_handles_are_lent_retained_and_adopted(rig):
    buffer = rig.context.create_buffer(64)
    address = buffer.native_handle
    assert references(address) == 1
    with cl.Buffer.from_native(address) as twin:
        assert twin == buffer
    assert references(address) == 1
    raw.clRetainMemObject(address)
    buffer.close()
    adopted = cl.Buffer.adopt_native(address)
    assert references(address) == 1
    adopted.close()
    assert references(address) == 0


@pytest.mark.parametrize("size", [-1, 2**64, 2**64 + 64])
def test_a_number_out_of_range_is_refused_not_wrapped(rig, size):
    with fails("CLF_INVALID_ARGUMENT", "size", str(size)):
        rig.context.create_buffer(size)
    with fails("CLF_INVALID_ARGUMENT", "size", str(size)):
        rig.context.buffer_from(bytes(64), size=size)
    with fails("CLF_INVALID_ARGUMENT", "status"):
        rig.context.create_user_event().set_status(size * 2**32)


def test_a_wrong_python_type_names_the_parameter(rig):
    context, buffer = rig.context, rig.context.create_buffer(np.int64(4))
    for name, misuse in [
        ("size", lambda: context.create_buffer(64.0)),
        ("flags: expected MemFlags", lambda: context.create_buffer(64, cl.MapFlags.READ)),
        ("source", lambda: context.build(b"bytes")),
        ("host", lambda: context.buffer_from([1, 2])),
        ("buffer", lambda: rig.queue.read_buffer(None, bytearray(4))),
        ("wait_for", lambda: rig.queue.read_buffer(buffer, bytearray(4), wait_for=[7])),
        ("desc: width", lambda: context.create_image(RGBA8, image_desc("4", 4))),
        ("format", lambda: context.create_image((1, 2), image_desc(4, 4))),
        ("callback", lambda: buffer.set_destructor_callback(3)),
    ]:
        with pytest.raises(TypeError, match=name):
            misuse()


def test_objects_that_only_a_generator_held_last_through_the_call(rig):
    markers = (rig.queue.marker_async() for _ in range(3))
    assert rig.queue.marker_async(wait_for=markers).wait() is None


def test_an_error_has_its_parts_and_crosses_processes(rig):
    with fails("CL_BUILD_PROGRAM_FAILURE", "no good") as caught:
        rig.context.build("#error no good")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert error.code == raw.CL_BUILD_PROGRAM_FAILURE
        assert isinstance(error.code, cl.ErrorCode)
        assert (error.call, error.command_status) == ("clBuildProgram", 0)
        assert "no good" in error.log
        assert str(error) == error.message


def test_unknown_values_and_malformed_text_are_kept(rig):
    fake(f"reply {raw.CL_DEVICE_LOCAL_MEM_TYPE} u32 77")
    fake(f"reply {raw.CL_DEVICE_SINGLE_FP_CONFIG} u64 {2**63 + 1}")
    fake(f"reply {raw.CL_DEVICE_VENDOR} hex 41ff4200")
    assert rig.device.local_mem_type == 77
    assert rig.device.single_fp_config == 2**63 + 1
    assert cl.DeviceFpConfig.DENORM in rig.device.single_fp_config
    assert rig.device.vendor == "A\ufffdB"


def test_every_enumeration_is_open():
    kinds = [getattr(cl, name) for name in cl._generated.index.ENUMS]
    assert cl.MemFlags in kinds
    for kind in kinds:
        value = kind(0x40000123)
        assert type(value) is kind
        assert pickle.loads(pickle.dumps(value)) == 0x40000123
        assert kind.__name__ in repr(value)


def test_a_version_is_ordered(rig):
    version = rig.device.numeric_version
    assert (version.major, version.minor, version.patch) == (3, 0, 0)
    assert cl.Version(1, 2) < version < cl.Version(3, 0, 1)
    assert (str(version), repr(copy.copy(version))) == ("3.0.0", "Version(3, 0, 0)")


def test_records_are_immutable_values(rig):
    image = rig.context.create_image(RGBA8, image_desc(4, 4))
    assert {image.format} == {RGBA8}
    with pytest.raises(dataclasses.FrozenInstanceError):
        RGBA8.channel_order = 0
    assert "cl_khr_icd" in [entry.name for entry in rig.device.platform.extensions_with_version]


def test_a_property_list_goes_to_the_driver_and_comes_back(rig):
    given = cl.QueueProperties(
        properties=cl.CommandQueueProperties.PROFILING_ENABLE, unknown=[(0x7777, [0])]
    )
    queue = rig.context.create_command_queue_with_properties(properties=given)
    assert {queue.properties_array} == {given}
    platform = cl.ContextProperties(platform=rig.device.platform)
    assert cl.Context(rig.device, platform).properties == platform
    assert repr(platform) == f"ContextProperties(platform={rig.device.platform!r})"


def test_sizes_pass_four_gibibytes(rig):
    buffer = rig.context.create_buffer(2**33 + 8)
    rig.queue.write_buffer(buffer, b"far away", offset=2**33)
    host = bytearray(8)
    rig.queue.read_buffer(buffer, host, offset=2**33)
    assert (buffer.size, host) == (2**33 + 8, b"far away")
    rig.queue.read_buffer(buffer, host, offset=0)
    assert host != b"far away"


def forget(value):
    cycle = [value]
    cycle.append(cycle)


@own_process(FAKE_OPENCL=f"memory-limit {250 << 20}")
def test_a_loop_that_forgets_large_buffers_runs_on(rig):
    gc.disable()
    for _ in range(50):
        forget(rig.context.create_buffer(100 << 20))
    assert int(fake("allocated")) <= 250 << 20


@own_process()
def test_forgotten_buffers_are_collected_before_memory_runs_out(rig):
    gc.disable()
    for _ in range(300):
        forget(rig.context.create_buffer(100 << 20))
    assert int(fake("live mem")) < 100


def test_a_launch_that_lacks_memory_collects_and_tries_once_more(rig):
    add, buffer = rig.kernel(), rig.context.create_buffer(64)
    for _ in ("general", "specialised"):
        forgotten = rig.context.create_buffer(64)
        address = forgotten.native_handle
        forget(forgotten)
        del forgotten
        fake("fail clEnqueueNDRangeKernel 1 -4")
        add.launch_async(rig.queue, 16, buffer, buffer, buffer, 1.0).wait()
        assert references(address) == 0
    fake("record; fail clEnqueueNDRangeKernel always -4")
    with fails("CL_MEM_OBJECT_ALLOCATION_FAILURE"):
        add.launch(rig.queue, 16, buffer, buffer, buffer, 1.0)
    assert fake("count clEnqueueNDRangeKernel") == "2"


@own_process()
def test_each_handle_is_released_exactly_once(rig):
    gc.freeze()
    rounds = 100_000
    for number in range(rounds):
        buffer = rig.context.create_buffer(16)
        rig.queue.write_buffer(buffer, b"0123456789abcdef")
        if number % 3 == 0:
            buffer.close()
        elif number % 3 == 1:
            forget(buffer)
        if number % 1000 == 0:
            gc.collect()
    del buffer
    eventually(lambda: fake("live mem") == "0")
    assert int(fake("count clReleaseMemObject")) - int(fake("count clRetainMemObject")) == rounds


def test_the_habits_of_pyopencl_get_clear_errors(rig):
    with pytest.raises(TypeError, match="size: expected a size, got MemFlags"):
        rig.context.create_buffer(cl.MemFlags.READ_ONLY, 64)
    with pytest.raises(TypeError, match=r"Buffer has no constructor; use context\.create_buffer"):
        cl.Buffer(rig.context, cl.MemFlags.READ_ONLY, size=64)


@own_process(FAKE_OPENCL="platforms 2")
def test_an_object_of_another_platform_is_refused():
    first, second = (platform.devices()[0] for platform in cl.Platform.all())
    with fails("CLF_FOREIGN_OBJECT"):
        cl.Context([first, second])
    queue, foreign = cl.Context(first).create_command_queue(), cl.Context(second)
    with fails("CLF_FOREIGN_OBJECT"):
        queue.write_buffer(foreign.create_buffer(4), bytes(4))
    with fails("CLF_FOREIGN_OBJECT"):
        queue.marker(wait_for=foreign.create_user_event())
