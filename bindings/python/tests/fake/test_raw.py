"""The raw layer, beside what the C compiler says of the same headers."""

import ctypes
import math
from ctypes import byref

import pytest

from clframe import raw
from support import BUILD, FAKE_LIBRARY, IS_WINDOWS, fails, fake, own_process, python


def facts(kind):
    lines = (BUILD / "header-facts.tsv").read_text().splitlines()
    rows = [line.split("\t")[1:] for line in lines if line.startswith(kind + "\t")]
    assert rows
    return rows


def platforms():
    count = raw.cl_uint()
    assert raw.clGetPlatformIDs(0, None, byref(count)) == raw.CL_SUCCESS
    found = (raw.cl_platform_id * count.value)()
    assert raw.clGetPlatformIDs(count.value, found, None) == raw.CL_SUCCESS
    return list(found)


def context_on(platform, callback=None):
    device, status = raw.cl_device_id(), raw.cl_int(1)
    assert raw.clGetDeviceIDs(platform, raw.CL_DEVICE_TYPE_ALL, 1, byref(device), None) == 0
    context = raw.clCreateContext(None, 1, byref(device), callback, None, byref(status))
    assert status.value == 0
    return context


def test_integers_have_the_values_of_c():
    for name, value, size, _ in facts("integer"):
        ours, theirs = getattr(raw, name), int(value)
        if theirs < 0 <= ours and size == "4":
            ours, theirs = ours & 0xFFFFFFFF, theirs & 0xFFFFFFFF
        assert ours == theirs, name


def test_reals_and_strings_have_the_values_of_c():
    for name, value, _ in facts("real"):
        ours = getattr(raw, name)
        assert type(ours) is float
        assert ours == float(value) or (math.isnan(ours) and "nan" in value), name
    for name, text in facts("string"):
        assert getattr(raw, name) == text


def test_scalars_have_the_width_and_sign_of_c():
    for name, size, sort in facts("scalar"):
        kind = getattr(raw, name)
        value = kind(-1).value
        ours = "real" if isinstance(value, float) else "signed" if value < 0 else "unsigned"
        assert (ctypes.sizeof(kind), ours) == (int(size), sort), name


def test_structs_and_vectors_have_the_layouts_of_c():
    for name, size, alignment in facts("layout"):
        kind = getattr(raw, name)
        assert (ctypes.sizeof(kind), raw.alignment_of(kind)) == (int(size), int(alignment)), name
        assert ctypes.alignment(kind) >= min(int(alignment), 16), name
    for name, field, offset, size in facts("field"):
        ours = getattr(getattr(raw, name), field)
        assert (ours.offset, ours.size) == (int(offset), int(size)), (name, field)


def test_every_function_is_there():
    for (name,) in facts("function"):
        assert hasattr(raw, name) or hasattr(raw.Extensions, name), name


def test_members_of_a_union_and_names_of_a_lane_share_memory():
    assert raw.cl_image_desc(buffer=0x1234).mem_object == 0x1234
    vector = raw.cl_float4((1, 2, 3, 4))
    vector.z = 7
    assert (vector.x, vector.s2, vector.s[2], vector.w) == (1, 7, 7, 4)


def test_a_callback_is_made_from_its_named_type():
    messages = []
    callback = raw.clCreateContext_pfn_notify(lambda text, *_: messages.append(text))
    context = context_on(platforms()[0], callback)
    fake("context-error overheated")
    assert raw.clReleaseContext(context) == 0
    assert messages == [b"overheated"]


@own_process(
    FAKE_OPENCL="platforms 3; extension 2 cl_khr_semaphore none", CLFRAME_LIBRARY="/no/library"
)
def test_extension_functions_are_those_of_the_platform():
    found = platforms()
    binary = (ctypes.c_uint64 * 3)(raw.CL_SEMAPHORE_TYPE_KHR, raw.CL_SEMAPHORE_TYPE_BINARY_KHR)
    fake("record")
    for platform in found[:2]:
        functions = raw.Extensions(platform)
        semaphore = functions.clCreateSemaphoreWithPropertiesKHR(context_on(platform), binary, None)
        assert functions.clReleaseSemaphoreKHR(semaphore) == 0
    assert "clCreateSemaphoreWithPropertiesKHR@0(" in fake("trace")
    assert "clCreateSemaphoreWithPropertiesKHR@1(" in fake("trace")
    with fails("CLF_UNSUPPORTED", "cl_khr_semaphore"):
        raw.Extensions(found[2]).clReleaseSemaphoreKHR(None)


@own_process(FAKE_OPENCL="extension 0 cl_khr_icd none", CLFRAME_OPENCL=FAKE_LIBRARY)
def test_an_unlisted_function_can_be_looked_up_unchecked():
    count = raw.cl_uint()
    (platform,) = platforms()
    with fails("CLF_UNSUPPORTED", "cl_khr_icd"):
        raw.Extensions(platform).clIcdGetPlatformIDsKHR(0, None, byref(count))
    assert (
        raw.Extensions(platform, checked=False).clIcdGetPlatformIDsKHR(0, None, byref(count)) == 0
    )
    assert count.value == 1


@pytest.mark.parametrize(
    ("loader", "phrase"),
    [
        ("/no/libOpenCL.so", "tried /no/libOpenCL.so"),
        ("kernel32.dll" if IS_WINDOWS else "libm.so.6", "clFinish: the OpenCL loader"),
    ],
)
def test_without_a_loader_constants_work_and_a_call_says_why(loader, phrase):
    child = python(
        "import clframe; print(clframe.raw.CL_DEVICE_TYPE_ALL); clframe.raw.clFinish(None)",
        CLFRAME_OPENCL=loader,
    )
    assert child.stdout == "4294967295\n"
    assert "clframe.Error" in child.stderr
    assert phrase in child.stderr
