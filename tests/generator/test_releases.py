"""The real headers, old and new, and a release that is yet to come."""

import re
from collections import Counter

import pytest
from running import by_name, contents, run

YEARS = [2020, 2023, 2024]
# Limits, sizes, terminators, and values whose set has no typedef.
UNGROUPED = re.compile(
    r"CL_(S?U?CHAR|U?SHRT|U?INT|U?LONG|FLT|HALF|DBL|M|HUGE|VERSION|ME|AVC_ME|AFFINITY_DOMAIN)_.*"
    r"|CL_(NAN|MAXFLOAT|INFINITY|ICD2_TAG_KHR|.UID_SIZE_KHR|DEVICE_TOPOLOGY_TYPE_PCIE_AMD)"
    r"|CL_(MEM_.*_QCOM|MEM_ALLOC_.*_IMG|COMMAND_TERMINATION_.*_ARM|IMPORT_MEMORY_WHOLE_.*)"
    r"|.*(_EXTENSION_NAME|_EXTENSION_VERSION|_LIST_END.*|_MAX_NAME_SIZE.*)"
)
RENAMED_GROUPS = {
    "cl_ndrange_kernel_command_properties_khr": "cl_command_properties_khr",
    "cl_command_buffer_structure_type_khr": "cl_command_buffer_update_type_khr",
    "cl_diagnostics_verbose_level": "cl_diagnostic_verbose_level_intel",
}


def core_versions(generation):
    functions = generation.raw("functions").values()
    return Counter(each.get("since", "1.0") for each in functions if "extension" not in each)


def test_the_pinned_headers_generate_without_a_word(pinned):
    assert (pinned.status, pinned.messages) == (0, "")


def test_core_functions_have_the_versions_of_the_registry(pinned):
    expected = {"1.0": 66, "1.1": 8, "1.2": 15, "2.0": 13, "2.1": 7, "2.2": 2, "3.0": 3}
    assert core_versions(pinned) == expected


def test_every_extension_function_is_found_beta_ones_too(pinned):
    assert sum("extension" in each for each in pinned.raw("functions").values()) == 101


def test_a_deprecated_function_keeps_its_first_version(pinned):
    function = pinned.raw("functions")["clCreateCommandQueue"]
    assert (function.get("since", "1.0"), function["deprecated_in"]) == ("1.0", "2.0")


def test_a_constant_that_moved_into_the_core_has_the_version_of_the_move(pinned):
    constant = pinned.raw("constants")["CL_DEVICE_DOUBLE_FP_CONFIG"]
    assert (constant["since"], constant.get("extension")) == ("1.2", None)


@pytest.mark.parametrize(
    ("name", "group", "primitive", "value"),
    [
        ("CL_DEVICE_TYPE_ALL", "cl_device_type", "uint64_t", 0xFFFFFFFF),
        ("CL_MEM_PROTECTED_ALLOC_ARM", "cl_mem_flags", "uint64_t", 1 << 36),
        ("CL_MEM_HOST_READ_ONLY", "cl_mem_flags", "uint64_t", 1 << 8),
        ("CL_BUILD_ERROR", "cl_build_status", "int32_t", -2),
        ("CL_COMPLETE", "execution_status", "int32_t", 0),
        ("CL_INVALID_GRALLOC_OBJECT_IMG", "error_code", "int32_t", 0x40D5),
        ("CL_SAMPLER_PROPERTIES", "cl_sampler_info", "uint32_t", 0x1158),
        ("CL_CONTEXT_PLATFORM", "cl_context_properties", "intptr_t", 0x1084),
        ("CL_PARTITION_BY_NAMES_LIST_END_EXT", None, "uint64_t", 2**64 - 1),
        ("CL_PARTITION_BY_NAMES_LIST_END_INTEL", None, "intptr_t", -1),
        ("CL_IMPORT_MEMORY_WHOLE_ALLOCATION_ARM", None, "size_t", 2**64 - 1),
        ("CL_AVC_ME_SKIP_BLOCK_8x8_DUAL_ENABLE_INTEL", None, "uint32_t", 0xFF << 24),
        ("CL_LONG_MIN", None, "int64_t", -(2**63)),
    ],
)
def test_an_awkward_constant_is_right_in_every_release(
    pinned, older, name, group, primitive, value
):
    for generation in (pinned, *older.values()):
        constant = generation.raw("constants")[name]
        found = (constant.get("group"), constant["type"]["primitive"], int(constant["value"]))
        assert found == (group, primitive, value)


def test_switches_and_decorations_are_no_constants(pinned):
    unwanted = re.compile(r"CL_(VERSION_\d_\d|API_|HAS_|TARGET_|USE_|PROGRAM_STRING)|cl_")
    assert [name for name in pinned.raw("constants") if unwanted.match(name)] == []


def test_only_limits_and_their_kin_are_without_a_group(pinned, older):
    for generation in (pinned, *older.values()):
        loose = [name for name, each in generation.raw("constants").items() if "group" not in each]
        assert [name for name in loose if not UNGROUPED.fullmatch(name)] == []


@pytest.mark.parametrize("year", YEARS)
def test_an_older_release_groups_its_constants_as_the_pinned_one_does(pinned, older, year):
    now = pinned.raw("constants")
    for name, constant in older[year].raw("constants").items():
        group = constant.get("group")
        if name in now:
            assert RENAMED_GROUPS.get(group, group) == now[name].get("group"), name


@pytest.mark.parametrize("year", YEARS)
@pytest.mark.parametrize("kind", ["functions", "constants", "records", "handles"])
def test_an_older_release_has_the_same_extension_members(pinned, older, year, kind):
    now = pinned.raw(kind)
    for name, item in older[year].raw(kind).items():
        if name in now and "extension" in item:
            assert item["extension"] == now[name].get("extension"), name


@pytest.mark.parametrize("year", YEARS)
def test_an_older_release_generates_without_a_word(older, year):
    assert (older[year].status, older[year].messages) == (0, "")


def test_the_target_is_the_newest_version_and_not_the_default(older):
    assert core_versions(older[2020])["3.0"] == 2
    assert older[2020].raw("functions")["clEnqueueTask"]["deprecated_in"] == "2.0"
    assert "clCreateAcceleratorINTEL" in older[2020].raw("functions")


def test_without_a_folder_the_headers_are_those_of_the_system(older, tmp_path):
    assert run("generate", cwd=tmp_path).returncode == 0
    assert contents(tmp_path) == contents(older[2023].out)


def test_a_future_version_is_read_from_the_headers(future):
    assert future.api["raw"]["versions"][-2:] == ["3.0", "4.0"]
    assert core_versions(future)["4.0"] == 5


def test_a_future_handle_type_is_a_class_with_its_flags_and_struct(future):
    parameters = future.methods("Context")["create_widget"]["parameters"]
    assert {each["type"]["name"] for each in parameters} == {"WidgetFlags", "WidgetDesc"}
    assert "spin_khr" in future.methods("Widget")


def test_a_promoted_name_inherits_from_its_twin(future):
    device = future.methods("Device")
    assert device["uuid"]["result"] == device["uuid_khr"]["result"]
    coverage = by_name(future.api["coverage"])
    assert coverage["clGetKernelSuggestedLocalWorkSize"]["status"] == "generated"


def test_a_query_of_unknown_type_is_bytes(future):
    assert future.methods("Device")["widget_secret_bytes"]["result"] == {"kind": "bytes"}


def test_an_unexplained_pointer_is_raw_only_with_a_warning_that_shows_the_rule(future):
    assert by_name(future.api["coverage"])["clPokeWidgetKHR"]["status"] == "unexplained"
    assert "clPokeWidgetKHR" in future.raw("functions")
    assert re.search(r"cl_ext\.h:\d+:\d+: warning: clPokeWidgetKHR .* raw layer", future.messages)
    assert "  functions:\n    clPokeWidgetKHR:\n" in future.messages
    assert "| `clPokeWidgetKHR` | " in (future.out / "docs/coverage.md").read_text()
