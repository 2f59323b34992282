"""Each mistake is named, with its place, and nothing is written."""

import re

import pytest
from releases import copy_headers
from running import PINNED, generate, run

MARKER = "#define cl_my_extension 1\n"


def aliases_that_double(count):
    return "a0: &a0 [x, x]\n" + "".join(
        f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(count)
    )


BAD_YAML = {
    "unknown key": (
        "functoins: {}",
        "1:1: error: unknown key 'functoins'; did you mean 'functions'?",
    ),
    "unknown inner key": ("headers:\n  vendr: []", "2:3: error: unknown key 'vendr'; did you mean"),
    "duplicate key": (
        "queries: {}\nqueries: {}",
        "2:1: error: duplicate key 'queries', first given",
    ),
    "wrong shape": ("extensions: [a]", "1:13: error: expected a map, found a list"),
    "not a map": ("- a", "1:1: error: expected a map, found a list"),
    "empty": ("# Nothing.\n", "1:1: error: the file holds no configuration"),
    "bad syntax": ("a: [b\nc: d", r"2:\d+: error: "),
    "tabs": ("queries:\n\tcl_mem_info: {}", r"2:\d+: error: .*; indent with spaces"),
    "no-break space": ("a:\u00a0b: c: d", r"1:\d+: error: .*; this line has a no-break space"),
    "no-break space above": (
        "records:\u00a0{}\nqueries: {}",
        r"2:\d+: error: .*; line 1 has a no-break space",
    ),
    "two documents": ("queries: {}\n---\nrecords: {}", "2:1: error: a file holds only one"),
    "tag": ("queries: !custom {}", "1:10: error: the tag '!custom'"),
    "not UTF-8": (b"queries: {}\n# caf\xe9", "2:6: error: this is not UTF-8"),
    "later format": ("format: 3", "1:9: error: this is format 3, .* reads formats 1 to 2"),
    "overlay with a format": ("format: 1\nheaders: {}", "2:10: error: .* leave that key out"),
    "missing header": (
        "headers: {extensions: [CL/cl_exr.h]}",
        "1:24: .* did you mean 'CL/cl_ext.h'",
    ),
    "missing vendor header": ("headers: {vendor: [gone.h]}", "1:20: error: the header 'gone.h'"),
    "role on the wrong type": (
        "functions:\n  clFinish:\n    parameters:\n      command_queue: {role: bytes}",
        r"4:\d+: error: .*command_queue",
    ),
    "group of the wrong type": (
        "constants: {groups: {cl_device_info: [CL_FLT_MAX]}}",
        r"\d+:\d+: error: CL_FLT_MAX is not an integer that 'cl_device_info' can hold",
    ),
    "conflicting groups": (
        "constants:\n  groups:\n    cl_event_info: [CL_R]\n    cl_pipe_info: [CL_R]",
        "4:20: error: conflicting rules: .* mine.yaml:3:21",
    ),
    "conflicting functions": (
        "functions:\n  clFinish: {name: a}\n  clFinis*: {name: b}",
        r"3:\d+: error: conflicting rules for clFinish",
    ),
    "bad macro": ("headers: {defines: [-x]}", "1:21: error: expected NAME or NAME=VALUE"),
    "too many rules": (
        "functions:\n" + "".join(f"  clFinish|a{i}: {{}}\n" for i in range(70)),
        r"\d+:3: error: over 64 rules match one function",
    ),
    "too large": ("#" * 2**20 + "\n", " error: the file is over the limit of 1 MiB"),
    "too deep": ("a: " + "[" * 40 + "]" * 40, r"1:\d+: error: .* limit of 32 levels"),
    "far too deep": ("[" * 10**6, r"1:\d+: error: .* limit of 32 levels"),
    "too many aliases": (aliases_that_double(28), r"\d+:\d+: error: .* limit of 100000 nodes"),
    "too much aliased text": (
        f"a: &a {'x' * 10**5}\nb: [{'*a, ' * 100}]",
        r"2:\d+: error: .* limit of 4000000 bytes",
    ),
    "alias of itself": ("a: &a [*a]", "1:8: error: this alias holds itself"),
}


@pytest.mark.parametrize("case", BAD_YAML)
def test_bad_yaml_is_refused(overlay, case):
    text, expected = BAD_YAML[case]
    errors = overlay(text).errors
    assert any(re.match(r"mine\.yaml:" + expected, line) for line in errors), errors


def test_mistakes_of_every_stage_come_at_once(overlay):
    errors = overlay(
        "querys: {}\n"
        "records: {}\n"
        "records: {}\n"
        "constants: {omitt: []}\n"
        "functions: {clFinish: {nmae: x}}\n"
    ).errors
    assert sorted(line.split(":")[1] for line in errors) == ["1", "3", "4", "5"]


def test_a_rule_that_matches_nothing_is_an_error_only_if_strict(overlay):
    text = "constants: {omit: [CL_SUCESS]}\nfunctions: {clFinnish: {name: x}}"
    errors = overlay(text, "--strict").errors
    assert len(errors) == 2
    assert errors[0].startswith("mine.yaml:1:20: ")
    assert errors[0].endswith("did you mean 'CL_SUCCESS'?")
    assert errors[1].endswith("did you mean 'clFinish'?")
    assert overlay(text).status == 0


def test_every_fault_of_a_header_that_does_not_compile_is_reported(overlay):
    errors = overlay("", header=MARKER + "cl_unit one(void);\n\n  cl_itn two(void);\n").errors
    assert errors == [
        "mine.h:2:1: error: unknown type name 'cl_unit'",
        "mine.h:4:3: error: unknown type name 'cl_itn'",
    ]


def test_a_missing_system_include_says_how_to_supply_it(overlay):
    (error,) = overlay("", header="#include <va/va.h>\n").errors
    assert error.startswith("mine.h:1:10: error: 'va/va.h' file not found")
    assert "headers.system_folders" in error


def test_a_function_outside_any_extension_is_refused(overlay):
    (error,) = overlay("", header="cl_int clLostACME(cl_context context);\n").errors
    assert error.startswith("mine.h:1:8: error: clLostACME is in no extension")


@pytest.mark.parametrize("name", ["cl.h", "cl_version.h", "cl_platform.h", "cl_egl.h"])
def test_a_missing_khronos_header_is_named(tmp_path, name):
    (copy_headers(PINNED, tmp_path) / name).unlink()
    (error,) = generate(tmp_path / "out", headers=tmp_path).errors
    assert f"CL/{name}" in error


def test_a_truncated_khronos_header_is_reported_by_its_real_path(tmp_path):
    header = copy_headers(PINNED, tmp_path) / "cl_gl.h"
    header.write_text(header.read_text()[:3000])
    assert generate(tmp_path / "out", headers=tmp_path).errors[0].startswith(f"{header}:")


def test_missing_inputs_are_named(tmp_path):
    gone = tmp_path / "gone"
    assert generate(tmp_path / "out", headers=gone).errors == [
        f"{gone}: error: can't read the headers' folder: No such file or directory"
    ]
    assert generate(tmp_path / "out", "--config", gone).errors == [
        f"{gone}: error: can't read the file: No such file or directory"
    ]
    assert generate(tmp_path / "out", "--config", tmp_path).errors == [
        f"{tmp_path}: error: can't read the file: Is a directory"
    ]


@pytest.mark.parametrize("arguments", [[], ["generate", "--chek"], ["diff", "one"], ["build"]])
def test_bad_usage_exits_with_2(arguments):
    result = run(*arguments)
    assert result.returncode == 2
    assert "--help" in result.stderr
