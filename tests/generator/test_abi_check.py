"""Gives this build's library the requirements of bindings that were generated from other input."""

import ctypes
import os
from pathlib import Path

from releases import FIXTURES, copy_headers, edit
from running import PINNED, ROOT, Generation, by_name, generate

LIBRARY_MISMATCH = -20015


class Error(ctypes.Structure):
    """The start of clf_error, up to the message."""

    _fields_ = (("codes", ctypes.c_int32 * 2), ("name_and_call", ctypes.c_uint64 * 4),
                ("message", ctypes.c_char_p))  # fmt: skip


class Frame(ctypes.Structure):
    _fields_ = (("cursor_and_limit", ctypes.c_uint64 * 2), ("error", ctypes.POINTER(Error)))


def differences(requirements: list[str]) -> list[str]:
    """Returns what clf_abi_check names, or nothing if it accepts the requirements."""
    library = ctypes.CDLL(os.environ["CLFRAME_LIBRARY"])
    frame = ctypes.POINTER(Frame)()
    assert library.clf_frame_acquire(ctypes.byref(frame)) == 0
    text = " ".join(requirements).encode()
    status = library.clf_abi_check(frame, text, ctypes.c_uint64(len(text)))
    names = []
    if status != 0:
        assert status == LIBRARY_MISMATCH
        message = frame.contents.error.contents.message.decode()
        names = message.partition("definition of: ")[2].partition(". Use")[0].split(", ")
    library.clf_frame_release(frame)
    return names


def generate_with_edit(folder: Path, old: str, new: str) -> Generation:
    """Generates with an edited copy of opencl.yaml."""
    text = (ROOT / "opencl.yaml").read_text()
    assert text.count(old) == 1
    (folder / "edited.yaml").write_text(text.replace(old, new))
    return generate(folder / "out", "--config", folder / "edited.yaml")


def test_a_binding_from_the_same_headers_passes(pinned: Generation) -> None:
    assert differences(pinned.api["requirements"]) == []


def test_the_bindings_of_the_first_release_pass() -> None:
    assert differences((FIXTURES / "first_release_requirements.txt").read_text().split()) == []


def test_classes_with_other_numbers_are_named(pinned: Generation, tmp_path: Path) -> None:
    other = generate_with_edit(tmp_path, "\n  SemaphoreKhr:", "\n  Gadget: {}\n  SemaphoreKhr:")
    ours, theirs = (by_name(each.api["surface"]["classes"]) for each in (pinned, other))
    assert ours["SemaphoreKhr"]["kind"] != theirs["SemaphoreKhr"]["kind"]
    assert differences(other.api["requirements"]) == [
        "class AcceleratorIntel",
        "class Gadget",
        "class SemaphoreKhr",
    ]


def test_a_struct_that_is_in_no_signature_is_named_when_its_layout_differs(tmp_path: Path) -> None:
    folder = copy_headers(PINNED, tmp_path)
    edit(folder / "cl.h", "CL_NAME_VERSION_MAX_NAME_SIZE 64", "CL_NAME_VERSION_MAX_NAME_SIZE 128")
    other = generate(tmp_path / "out", headers=folder)
    assert differences(other.api["requirements"]) == ["struct clf_name_version"]


def test_a_parameter_type_of_another_width_is_named(tmp_path: Path) -> None:
    folder = copy_headers(PINNED, tmp_path)
    edit(folder / "cl.h", r"cl_uint(\s+cl_filter_mode;)", r"cl_ulong\1")
    other = generate(tmp_path / "out", headers=folder)
    assert "type clf_filter_mode" in differences(other.api["requirements"])


def test_a_list_of_other_elements_is_named(overlay) -> None:
    other = overlay("queries: {cl_device_info: {CL_DEVICE_MAX_WORK_ITEM_SIZES: 'cl_uint[]'}}")
    assert differences(other.api["requirements"]) == ["result clf_device_max_work_item_sizes"]


def test_a_property_key_of_another_type_is_named(overlay) -> None:
    other = overlay("property_lists: {cl_context_properties: {keys: {CL_GL_CONTEXT_KHR: cl_mem}}}")
    assert differences(other.api["requirements"]) == ["key ContextProperties.gl_context_khr"]


def test_every_constant_of_the_abi_is_required(pinned: Generation) -> None:
    required = {word.partition(":")[0] for word in pinned.api["requirements"]}
    assert {"constant/" + name for name in by_name(pinned.api["flat"]["constants"])} <= required
    assert differences(["constant/CLF_ARG_FLOAT:00000000"]) == ["constant CLF_ARG_FLOAT"]
