"""The documentation of methods, parameters, fields and keys, in every language."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from running import PINNED, ROOT, Generation, by_name, generate

ONLY_A_C_NAME = re.compile(r"(Calls cl|The value of CL_|The bytes of CL_)\w+\.")
HOW_TO_FIX = "describe these in generator/descriptions, or with @param in runtime/include"
FILES = {
    "c": "runtime/generated/include/clframe/opencl.h",
    "java": "bindings/java/src/generated/org/clframe/{}.java",
    "python": "bindings/python/clframe/_generated/classes.py",
    "rust": "bindings/rust/src/generated/class_{}.rs",
}


def methods(generation: Generation) -> Iterator[tuple[str, dict[str, Any]]]:
    for owner in generation.api["surface"]["classes"]:
        for method in owner["methods"] + owner.get("generic_methods", []):
            yield f"{owner['name']}.{method['name']}", method


def parameters(generation: Generation) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, method in methods(generation):
        for parameter in method["parameters"]:
            yield f"{name}({parameter['name']})", parameter


def prose(generation: Generation, path: str) -> str:
    """Returns a file's text on one line, without the marks that start a line of a comment."""
    text = (generation.out / path).read_text()
    return " ".join(re.sub(r"(?m)^ *(///|\*(?= ))", "", text).split())


def test_no_method_only_restates_its_c_name(pinned: Generation) -> None:
    bare = [name for name, each in methods(pinned) if ONLY_A_C_NAME.match(each["summary"])]
    assert bare == [], HOW_TO_FIX


def test_every_parameter_is_described(pinned: Generation) -> None:
    assert [name for name, each in parameters(pinned) if "summary" not in each] == [], HOW_TO_FIX


def test_exactly_the_optional_parameters_state_a_default(pinned: Generation) -> None:
    wrong = [
        name
        for name, each in parameters(pinned)
        if ("By default" in each.get("summary", "")) != ("optional" in each)
    ]
    assert wrong == []


def test_every_size_states_its_unit(pinned: Generation) -> None:
    unit = re.compile(
        r"bytes|KiB|pixel|work-item|work-group|global id|layers|levels|How many|nano|element|axis"
    )
    sizes = [(name, each["type"], each["summary"]) for name, each in parameters(pinned)]
    sizes += [(name, each.get("result", {}), each["summary"]) for name, each in methods(pinned)]
    without_unit = [
        name
        for name, kind, summary in sizes
        if kind.get("kind") == "extent" or kind.get("element", kind).get("primitive") == "size_t"
        if not unit.search(summary)
    ]
    assert without_unit == []


def test_every_field_and_key_is_described(pinned: Generation) -> None:
    surface = pinned.api["surface"]
    bare = [
        f"{owner['name']}.{item['name']}"
        for owner in surface["records"] + surface["property_lists"]
        for item in owner.get("fields", owner.get("keys"))
        if "summary" not in item
    ]
    assert bare == [], HOW_TO_FIX


@pytest.mark.parametrize(
    "file", sorted((ROOT / "generator/descriptions").iterdir()), ids=lambda file: file.name
)
def test_no_built_in_text_is_stale(file: Path, tmp_path: Path, headers_3_1: Path) -> None:
    headers = headers_3_1 if file.name == "newer_headers.yaml" else PINNED
    result = generate(tmp_path, "--strict", "--config", file, headers=headers)
    assert (result.status, result.messages) == (0, "")


@pytest.mark.parametrize("language", FILES)
def test_a_property_gives_its_unit_in_every_language(pinned: Generation, language: str) -> None:
    text = prose(pinned, FILES[language].format("device" if language == "rust" else "Device"))
    assert "the start of a sub-buffer needs, in bits." in text


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (FILES["c"], "@param src_offset {}"),
        (FILES["java"].format("CommandQueue"), "@param srcOffset {}"),
        (FILES["python"], "Args: src_buffer: The buffer to copy from."),
        (FILES["python"], "src_offset: {}"),
        (FILES["rust"].format("command_queue"), "* `src_offset`: {}"),
        ("bindings/rust/src/generated/options.rs", "{} #[inline] pub fn src_offset("),
    ],
)
def test_a_parameter_is_in_each_languages_help(
    pinned: Generation, path: str, expected: str
) -> None:
    text = "Where to start in the source buffer, in bytes. By default 0."
    assert expected.format(text) in prose(pinned, path)


def test_a_hand_written_method_and_its_async_form_share_their_texts(pinned: Generation) -> None:
    for name in ("read_buffer", "read_buffer_async"):
        offset = by_name(pinned.methods("CommandQueue")[name]["parameters"])["offset"]
        assert offset["summary"] == "Where to start in the buffer, in bytes. By default 0."


def test_a_name_has_one_text_in_the_core_and_in_an_extension(future: Generation) -> None:
    device = future.methods("Device")
    for name in ("uuid", "image_pitch_alignment"):
        core, extension = (
            device[each]["summary"].split(" Needs ") for each in (name, f"{name}_khr")
        )
        assert core[0] == extension[0]
        assert core[1] != extension[1]


def test_a_name_from_newer_headers_falls_back_on_its_c_name(future: Generation) -> None:
    create = future.methods("Context")["create_widget"]
    assert create["summary"] == "Calls clCreateWidget. Needs OpenCL 4.0."
    assert not any("summary" in each for each in create["parameters"])
    secret = future.methods("Device")["widget_secret_bytes"]
    assert secret["summary"].startswith("The bytes of CL_DEVICE_WIDGET_SECRET.")


def test_a_whole_configuration_without_texts_still_gets_them(tmp_path: Path) -> None:
    copy = tmp_path / "whole.yaml"
    copy.write_text((ROOT / "opencl.yaml").read_text())
    device = generate(tmp_path / "out", "--config", copy).methods("Device")
    assert "in bits" in device["mem_base_addr_align"]["summary"]


def test_an_overlay_replaces_texts(overlay) -> None:
    result = overlay(
        "functions: {clFlush: {summary: From a rule.}}\n"
        "descriptions:\n"
        "  queries: {CL_DEVICE_NAME: Mine.}\n"
        "  methods:\n"
        "    clFinish: {summary: Drains.}\n"
        "    CommandQueue.read_buffer: {parameters: {offset: Skipped bytes.}}\n",
        "--strict",
    )
    queue = result.methods("CommandQueue")
    assert result.methods("Device")["name"]["summary"] == "Mine."
    assert (queue["flush"]["summary"], queue["finish"]["summary"]) == ("From a rule.", "Drains.")
    assert (
        by_name(queue["read_buffer_async"]["parameters"])["offset"]["summary"] == "Skipped bytes."
    )


def test_mistakes_in_an_overlays_texts_are_reported(overlay) -> None:
    result = overlay(
        "descriptions:\n"
        "  querys: {}\n"
        "  queries: {CL_DEVICE_NAM: Typo., CL_DEVICE_NAME: [a, list]}\n"
        "  methods: {clFinish: {parameters: {nothing: Typo.}}}\n",
        "--strict",
    )
    assert sorted(result.errors) == [
        "mine.yaml:2:3: error: unknown key 'querys'; did you mean 'queries'?",
        "mine.yaml:3:13: error: the description of 'CL_DEVICE_NAM' matches nothing",
        "mine.yaml:3:51: error: expected text, found a list",
        "mine.yaml:4:37: error: the description of 'nothing' matches nothing",
    ]


def test_a_text_that_looks_like_code_stays_text(vendor: Generation) -> None:
    text = by_name(vendor.methods("Context")["tally_acme"]["parameters"])["numbers"]["summary"]
    assert text == 'Ends */ and """ in \\u000a `one` [two] <b> @see {all}. \\'

    module = ast.parse((vendor.out / FILES["python"]).read_text())
    method = next(each for each in ast.walk(module) if getattr(each, "name", "") == "tally_acme")
    assert ast.get_docstring(method).endswith(f"numbers: {text}")
    for path, expected in (
        (FILES["c"], 'Ends * / and """ in u000a `one` [two] <b> @see {all}. */'),
        (
            FILES["java"].format("Context"),
            'Ends *&#47; and """ in &#92;u000a `one` [two] &#60;b&#62; &#64;see {all}. &#92;',
        ),
        (
            FILES["rust"].format("context"),
            r'Ends \*/ and """ in \\u000a \`one\` \[two\] \<b\> @see {all}. \\ ',
        ),
    ):
        assert expected in prose(vendor, path)
