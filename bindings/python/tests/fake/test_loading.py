"""Importing the package, and finding its library and a driver."""

import os
from pathlib import Path

import pytest

import clframe as cl
from support import FAKE_LIBRARY, python

FIRST_USE = "import clframe; print('imported'); clframe.Device.preferred()"


def failure_of_first_use(before="", **variables):
    child = python(before + FIRST_USE, **variables)
    assert child.stdout == "imported\n"
    assert "clframe.Error" in child.stderr
    return child.stderr


def test_importing_loads_nothing_slow():
    # What ctypes itself imports differs between releases: in some, that includes threading.
    before = "import ctypes, sys; a = set(sys.modules);"
    child = python(before + "import clframe; print(*set(sys.modules) - a)")
    slow = {"asyncio", "dataclasses", "enum", "numpy", "re", "threading", "typing", "clframe.raw"}
    assert "clframe" in child.stdout.split()
    assert not slow & set(child.stdout.split())


def test_no_public_name_needs_numpy():
    child = python("import sys; from clframe import *; print('numpy' in sys.modules, Float4(1))")
    assert child.stdout == "False Float4(1.0, 1.0, 1.0, 1.0)\n"


def test_all_else_is_private():
    assert {name for name in vars(cl) if name[0] != "_"} <= {*cl.__all__, "abi", "library", "raw"}
    assert {"Buffer", "MemFlags", "ImageFormat", "Half16", "raw"} <= set(dir(cl))
    assert not hasattr(cl, "Bufer")


@pytest.mark.parametrize(
    ("library", "phrase"),
    [
        ("/no/libclframe.so", "/no/libclframe.so does not exist"),
        (FAKE_LIBRARY, "is not clframe's library"),
        (__file__, "can't be loaded"),
    ],
)
def test_a_missing_or_wrong_library_is_named(library, phrase):
    assert phrase in failure_of_first_use(CLFRAME_LIBRARY=library)


@pytest.mark.host
def test_a_library_for_another_processor_is_named(tmp_path):
    image = bytearray(Path(os.environ["CLFRAME_LIBRARY"]).read_bytes())
    image[18] = 21
    (tmp_path / "other.so").write_bytes(image)
    assert "built for ppc64" in failure_of_first_use(CLFRAME_LIBRARY=tmp_path / "other.so")


def test_a_library_that_is_too_old_names_what_it_lacks():
    newer = "from clframe._generated import index; index.REQUIREMENTS.append('clf_new_thing');"
    assert "clf_new_thing" in failure_of_first_use(newer)


def test_without_a_loader_first_use_lists_the_names_tried():
    assert "/no/libOpenCL.so" in failure_of_first_use(CLFRAME_OPENCL="/no/libOpenCL.so")


@pytest.mark.host
def test_without_a_driver_there_is_no_platform_and_advice(tmp_path):
    none = "import clframe; assert clframe.Platform.all() == [];"
    assert "install" in failure_of_first_use(none, OCL_ICD_VENDORS=tmp_path).lower()


def test_the_leak_report_gives_the_line_that_made_an_object():
    child = python(
        """import clframe as cl
with cl.Context(cl.Device.preferred()) as context, context.create_command_queue() as queue:
    context.create_buffer(64)
    context.create_buffer(64).close()
    with context.build("kernel void k() {}") as program, program.create_kernel("k") as kernel:
        for _ in range(2): kernel.launch_async(queue, 1).close()
        kernel.launch_async(queue, 1)
""",
        CLFRAME_DEBUG="leaks",
    )
    assert child.returncode == 0
    assert [line for line in range(1, 9) if f"<string>:{line}" in child.stderr] == [3, 7]
