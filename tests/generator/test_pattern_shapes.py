"""A pattern in `functions` that catches a function of another shape than it was written for."""

from pathlib import Path

import pytest
from running import ROOT, by_name, generate

RELEASED = ROOT / "tests/release/6815adc/opencl.yaml"
HEADER = "#include <CL/cl.h>\n#define cl_acme_odd 1\n{};\n"
FREES = "functions:\n  clSVMFree*: {by_hand: clf_object_close}\n"
ODD_FREE = "cl_int clSVMFreeAllACME(cl_context context, cl_uint how)"


def warnings(messages: str) -> list[str]:
    return [line for line in messages.splitlines() if "warning: the pattern" in line]


def test_the_warning_names_the_pattern_the_function_and_the_fix(overlay) -> None:
    result = overlay(FREES, header=HEADER.format(ODD_FREE))
    assert result.messages == (
        "mine.yaml:2:3: warning: the pattern 'clSVMFree*' catches clSVMFreeAllACME, which has "
        "another shape than clSVMFree: it takes (cl_context, cl_uint), not (cl_context, void*). "
        "The rule is not applied to it. Replace the pattern with the names that it means, or give "
        "clSVMFreeAllACME an entry of its own in `functions`\n"
    )
    assert by_name(result.api["coverage"])["clSVMFreeAllACME"]["status"] == "generated"


def test_an_entry_of_its_own_silences_the_warning(overlay) -> None:
    result = overlay(FREES + "  clSVMFreeAllACME: {name: empty}\n", header=HEADER.format(ODD_FREE))
    assert result.messages == ""
    assert "empty_acme" in result.methods("Context")


def test_a_twin_of_the_same_shape_takes_the_rule(overlay) -> None:
    result = overlay(FREES, header=HEADER.format("void clSVMFreeACME(cl_context c, const void* p)"))
    assert result.messages == ""
    assert by_name(result.api["coverage"])["clSVMFreeACME"]["status"] == "by_hand"


@pytest.mark.parametrize(
    ("declaration", "pattern", "difference"),
    [
        (
            "cl_int clEnqueueCopyImageAllACME(cl_command_queue queue, cl_mem src_image, "
            "cl_event* event)",
            "clEnqueueCopyImage*",
            "it has no parameter 'src_origin'",
        ),
        (
            "cl_sampler clCreateImageSamplerACME(cl_context context, cl_int* errcode_ret)",
            "clCreateImage*",
            "it returns cl_sampler, not cl_mem",
        ),
        (
            "cl_mem clCreateBufferAtACME(cl_context context, size_t size, cl_ulong host_ptr)",
            "clCreateBuffer*",
            "its 'host_ptr' is cl_ulong, not void*",
        ),
    ],
)
def test_a_rule_that_relies_on_what_a_function_lacks_is_left_out(
    overlay, declaration: str, pattern: str, difference: str
) -> None:
    result = overlay("", header=HEADER.format(declaration))
    (warning,) = warnings(result.messages)
    assert f"'{pattern}'" in warning
    assert difference in warning
    name = declaration.split()[1].split("(")[0]
    assert by_name(result.api["coverage"])[name]["status"] == "generated"


@pytest.mark.parametrize("name", ["clSVMFree", "clEnqueueSVMFree", "clEnqueueSVMMap"])
def test_our_rules_claim_no_unknown_function_for_the_runtime(overlay, name: str) -> None:
    result = overlay("", header=HEADER.format(f"void {name}ACME(cl_context context, void* p)"))
    assert by_name(result.api["coverage"])[f"{name}ACME"]["status"] == "unexplained"


def test_the_released_patterns_warn_only_with_newer_headers(
    tmp_path: Path, headers_3_1: Path
) -> None:
    pinned = generate(tmp_path / "pinned", "--config", RELEASED)
    assert (pinned.status, pinned.messages) == (0, "")
    newer = generate(tmp_path / "newer", "--config", RELEASED, headers=headers_3_1)
    (warning,) = warnings(newer.messages)
    assert "'clSVMFree*' catches clSVMFreeWithPropertiesKHR" in warning
    assert newer.status == 0
