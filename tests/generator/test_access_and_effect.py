"""The `access` and `effect` rules, and the migration of a format 1 file, which has neither."""

import re
from collections.abc import Callable
from pathlib import Path

import pytest
from running import ROOT, SYSTEM, Generation, generate

Overlay = Callable[..., Generation]

FORMAT_1 = ROOT / "tests/release/6815adc/opencl.yaml"
HEADER = """
#include <CL/cl.h>
#define cl_acme_mix 1
extern cl_int clEnqueueMixACME(cl_command_queue queue, cl_mem src_buffer, cl_uint num_others,
    const cl_mem* others, cl_uint src_count, cl_uint num_events_in_wait_list,
    const cl_event* event_wait_list, cl_event* event);
extern cl_int clDrainACME(cl_command_queue queue);
"""


def accesses(result: Generation, method: str) -> dict[str, str]:
    parameters = result.methods("CommandQueue")[method]["parameters"]
    return {each["name"]: each["access"] for each in parameters if "access" in each}


def behaviour(result: Generation) -> dict[str, tuple[str | None, list[str | None]]]:
    """The effect of every method, and the access of each of its parameters."""
    return {
        method["flat_function"]: (
            method.get("effect"),
            [each.get("access") for each in method["parameters"]],
        )
        for owner in result.api["surface"]["classes"]
        for method in owner["methods"]
    }


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("read_buffer", {"buffer": "read"}),
        ("write_buffer", {"buffer": "write"}),
        ("map_image", {"image": "write"}),
        ("read_image", {"image": "read"}),
        ("fill_buffer", {"buffer": "write"}),
        ("copy_image_to_buffer", {"src_image": "read", "dst_buffer": "write"}),
        ("svm_memcpy", {"source": "read", "destination": "write"}),
        ("svm_read", {"memory": "read"}),
        ("svm_write", {"memory": "write"}),
        ("svm_migrate_mem", {"memories": "read"}),
        ("migrate_mem_intel", {"memory": "read"}),
        ("acquire_gl_objects", {"mem_objects": "read"}),
    ],
)
def test_both_forms_of_a_command_say_what_they_access(
    pinned: Generation, method: str, expected: dict[str, str]
) -> None:
    assert accesses(pinned, method) == accesses(pinned, method + "_async") == expected


def test_only_flush_finish_and_the_maps_have_an_effect(pinned: Generation) -> None:
    expected = {"flush": "flush", "finish": "finish"}
    for name in ("map_buffer", "map_image", "svm_map"):
        expected |= {name: "map", name + "_async": "map"}
    found = {name: effect for name, (effect, _) in behaviour(pinned).items() if effect}
    assert found == {f"clf_command_queue_{name}": effect for name, effect in expected.items()}


def test_a_command_without_rules_writes_whatever_its_parameters_are_called(
    overlay: Overlay,
) -> None:
    result = overlay("", header=HEADER)
    assert accesses(result, "mix_acme") == {"src_buffer": "write", "others": "write"}
    assert "effect" not in result.methods("CommandQueue")["drain_acme"]


def test_rules_say_what_a_new_function_does(overlay: Overlay) -> None:
    result = overlay(
        'parameters: [{match: "src_*", rule: {access: read}}]\n'
        "functions:\n"
        "  clDrainACME: {effect: finish}\n"
        "  clEnqueueMixACME: {parameters: {others: {access: read}}}\n"
        "  clEnqueueCopyBuffer: {parameters: {src_buffer: {access: write}}}\n",
        header=HEADER,
    )
    assert accesses(result, "mix_acme") == {"src_buffer": "read", "others": "read"}
    assert accesses(result, "copy_buffer")["src_buffer"] == "write"
    assert result.methods("CommandQueue")["drain_acme"]["effect"] == "finish"
    recorded = result.methods("CommandBufferKhr").values()
    assert not any("access" in each for method in recorded for each in method["parameters"])


def test_an_overlay_may_make_an_address_of_memory_that_has_an_access(overlay: Overlay) -> None:
    result = overlay(
        "functions:\n  clEnqueueMemcpyINTEL:\n    forms:\n"
        "      memcpy: &raw {src_ptr: {role: address}, size: {default: size_of(dst_ptr)}}\n"
        "      mem_read: *raw\n"
    )
    assert accesses(result, "memcpy_intel") == {"destination": "write"}


def test_each_misplaced_rule_is_an_error_at_its_line(overlay: Overlay) -> None:
    cases = {
        "clEnqueueFillBuffer: {parameters: {size: {access: read}}}": "size of .* is neither",
        "clEnqueueWriteImage: {parameters: {ptr: {access: read}}}": "ptr of .* is neither",
        "clCreateSubBuffer: {parameters: {buffer: {access: read}}}": "is no command",
        "clEnqueueFillImage: {parameters: {image: {access: raed}}}": "read or write, .* 'raed'",
        "clFlush: {effect: map}": "finish or flush, and not 'map'",
        "clEnqueueCopyImage: {effect: finish}": "can't have an 'effect'",
        "clUnloadPlatformCompiler: {effect: flush}": "can't have an 'effect'",
    }
    errors = overlay("functions:\n" + "".join(f"  {rule}\n" for rule in cases)).errors
    assert len(errors) == len(cases)
    for line, message in enumerate(cases.values(), start=2):
        assert any(re.match(rf"mine.yaml:{line}:\d+: .*{message}", each) for each in errors), errors


def test_a_format_1_file_gives_the_same_access_and_effects(
    pinned: Generation, tmp_path: Path
) -> None:
    migrated = generate(tmp_path, "--config", FORMAT_1, "--strict")
    assert migrated.messages == ""
    assert behaviour(migrated) == behaviour(pinned)


def test_a_built_in_rule_that_matches_nothing_is_not_reported(tmp_path: Path) -> None:
    # These headers lack many functions, so --strict reports the file's own rules for them.
    (tmp_path / "old.yaml").write_text(FORMAT_1.read_text().replace(", CL/cl_egl.h]", "]"))
    result = generate(
        tmp_path / "out", "--config", tmp_path / "old.yaml", "--strict", headers=SYSTEM
    )
    assert "matches no function" in result.messages
    assert "format1.yaml" not in result.messages
