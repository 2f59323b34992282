"""The headers of OpenCL 3.1, and the rules that only they need."""

import re
from pathlib import Path
from typing import Any

import pytest
from running import Generation, by_name, generate
from test_descriptions import ONLY_A_C_NAME, methods, parameters


@pytest.fixture(scope="module")
def newer(tmp_path_factory: pytest.TempPathFactory, headers_3_1: Path) -> Generation:
    return generate(tmp_path_factory.mktemp("newer"), "--strict", headers=headers_3_1)


def spelled(kind: dict[str, Any]) -> str:
    if "element" in kind:
        return spelled(kind["element"]) + "[]"
    return kind.get("name") or kind.get("primitive") or kind["kind"]


def test_they_generate_without_a_word_and_every_rule_is_used(newer: Generation) -> None:
    assert (newer.status, newer.messages) == (0, "")


def test_no_query_is_only_bytes_and_everything_is_described(newer: Generation) -> None:
    assert [
        name for name, each in methods(newer) if "bytes that the driver" in each["summary"]
    ] == []
    assert [name for name, each in methods(newer) if ONLY_A_C_NAME.match(each["summary"])] == []
    assert [name for name, each in parameters(newer) if "summary" not in each] == []
    surface = newer.api["surface"]
    for owner in surface["records"] + surface["property_lists"]:
        assert all("summary" in each for each in owner.get("fields", owner.get("keys"))), owner


@pytest.mark.parametrize(
    ("owner", "name", "expected"),
    [
        ("Device", "max_work_group_sizes", "size_t[]"),
        ("Device", "integer_dot_product_capabilities", "DeviceIntegerDotProductCapabilities"),
        ("Device", "integer_dot_product_acceleration_properties_8bit", "DotProductAcceleration"),
        ("Device", "spirv_extensions", "text[]"),
        ("Device", "svm_type_capabilities_khr", "SvmCapabilitiesKhr[]"),
        ("Device", "workgroup_protection_svm_capabilities_img", "DeviceSvmCapabilities"),
        ("Device", "safety_mem_size_img", "uint64_t"),
        ("Platform", "svm_type_capabilities_khr", "SvmCapabilitiesKhr[]"),
        ("Platform", "unloadable_khr", "boolean"),
        ("Kernel", "allocations_info_intel", "KernelAllocationInfoIntel[]"),
        ("Context", "svm_alloc_with_properties_khr", "SvmMemory"),
        ("Context", "svm_info_properties_khr", "SvmAllocPropertiesKhr"),
        ("Context", "svm_suggested_type_index_khr", "uint32_t"),
    ],
)
def test_a_result_has_the_type_of_the_specification(
    newer: Generation, owner: str, name: str, expected: str
) -> None:
    assert spelled(newer.methods(owner)[name]["result"]) == expected


def test_every_pinned_method_stays_as_it_is(pinned: Generation, newer: Generation) -> None:
    now = dict(methods(newer))
    assert [name for name, each in methods(pinned) if now.get(name) != each] == []


def test_a_new_function_needs_its_version_or_extension(newer: Generation) -> None:
    table = (newer.out / "runtime/generated/tables.cpp").read_text()
    assert '{"clGetKernelSuggestedLocalWorkSize", {3, 1, 0}' in table
    assert newer.raw("functions")["clGetSVMPointerInfoKHR"]["extension"] == "cl_khr_unified_svm"
    assert "kernel_suggested_local_work_size" in newer.methods("CommandQueue")


def test_unified_svm_is_core_svm(newer: Generation) -> None:
    for name in ("operations.cpp", "queries.cpp"):
        text = (newer.out / "runtime/generated" / name).read_text()
        statements = [
            each for each in text.split(";") if "svm_memory(" in each or "free_with" in each
        ]
        assert statements
        assert not any("cl_khr_unified_svm" in each for each in statements)


def test_a_conditional_rule_applies_and_is_checked_if_the_headers_have_the_name(overlay) -> None:
    result = overlay(
        "when_present:\n"
        "  3.0: {functions: {clOfAVersion: {name: a}}}\n"
        "  cl_khr_semaphore: {functions: {clOfAnExtension: {name: b}}}\n"
        "  clFlush: {functions: {clOfAFunction: {name: c}}}\n"
        "  CL_DEVICE_NAME: {functions: {clOfAConstant: {name: d}}}\n"
        "  3.1: {functions: {clOfANewerVersion: {name: e}}}\n"
        "  cl_acme_tally: {functions: {clOfAnAbsentExtension: {name: f}}}\n",
        "--strict",
    )
    unused = {re.search(r"'(\w+)' matches no function", line)[1] for line in result.errors}
    assert unused == {"clOfAVersion", "clOfAnExtension", "clOfAFunction", "clOfAConstant"}


def test_an_overlay_overrules_a_conditional_rule(overlay, headers_3_1: Path) -> None:
    result = overlay(
        "queries: {cl_device_info: {CL_DEVICE_SAFETY_MEM_SIZE_IMG: size_t}}\n"
        "functions: {clSVMAllocWithProp*: {parameters: {svm_type_index: {name: kind}}}}\n",
        headers=headers_3_1,
    )
    assert spelled(result.methods("Device")["safety_mem_size_img"]["result"]) == "size_t"
    assert "kind" in by_name(
        result.methods("Context")["svm_alloc_with_properties_khr"]["parameters"]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("when_present: {cl_acme_tally: {headers: {}}}", "unknown key 'headers'"),
        ("when_present: {clFlush: {constants: {omit: [CL_X]}}}", "'omit' can't depend on"),
        ("when_present: [clFlush]", "expected a map"),
        ("records: {cl_image_format: {addresses: [order]}}", "has no void* field 'order'"),
        ("functions: {clSVMAlloc: {allocates: {free: clFlush}}}", "only a context and a pointer"),
    ],
)
def test_a_mistake_in_such_a_rule_is_an_error(overlay, text: str, expected: str) -> None:
    (error,) = overlay(text).errors
    assert error.startswith("mine.yaml:1:")
    assert expected in error
