"""api.json and clframe-gen diff."""

import copy
import json

import jsonschema
import pytest
from running import ROOT, by_name, run


@pytest.fixture
def diff(pinned, tmp_path):
    """Compares the pinned api.json with a copy that a function has changed."""

    def compare(change):
        api = copy.deepcopy(pinned.api)
        change(api)
        (tmp_path / "new.json").write_text(json.dumps(api))
        return run("diff", pinned.out / "bindings/api.json", tmp_path / "new.json")

    return compare


def test_it_follows_its_schema(vendor):
    schema = json.loads((ROOT / "docs/api.schema.json").read_text())
    jsonschema.validate(vendor.api, schema)


def test_every_transfer_takes_the_device_side_first_and_host_memory_next(pinned):
    queue = by_name(pinned.api["surface"]["classes"])["CommandQueue"]
    kinds = {m["name"]: [p["type"]["kind"] for p in m["parameters"]] for m in queue["methods"]}
    transfers = {name for name in kinds if "host_memory" in kinds[name] and "pipe" not in name}
    assert {"svm_read", "mem_read_intel", "write_buffer_rect"} <= transfers
    assert {tuple(kinds[name][:2]) for name in transfers} == {("object", "host_memory")}


def test_a_binder_can_resolve_every_name_in_it(pinned):
    api = pinned.api
    surface = {key: by_name(items) for key, items in api["surface"].items()}
    homes = {
        "object": "classes",
        "enumeration": "enumerations",
        "record": "records",
        "properties": "property_lists",
    }
    flat_functions = by_name(api["flat"]["functions"])
    for owner in surface["classes"].values():
        for method in owner["methods"] + owner.get("generic_methods", []):
            assert method["flat_function"] in flat_functions
            types = [each["type"] for each in method["parameters"]] + [method.get("result", {})]
            for each in (each.get("element", each) for each in types):
                assert "name" not in each or each["name"] in surface[homes[each["kind"]]]
    for record in surface["records"].values():
        assert by_name(api["flat"]["records"])[record["flat_struct"]]["size"] == record["size"]


def test_a_reader_that_ignores_generic_methods_meets_no_new_type(pinned):
    for owner in pinned.api["surface"]["classes"]:
        text = json.dumps(owner["methods"])
        assert '"elements":' not in text
        for kind in ("element", "element_type", "operands"):
            assert f'"kind": "{kind}"' not in text


def test_a_generic_method_tells_its_element_types(pinned):
    array = by_name(pinned.api["surface"]["classes"])["DeviceArray"]
    methods = by_name(array["generic_methods"])
    assert methods["sum"]["result"] == {"kind": "element", "elements": "sum", "number": True}
    assert methods["reduce"]["result"] == {"kind": "element"}
    assert methods["cumsum"]["parameters"][0]["type"]["elements"] == "sum"
    assert methods["astype"]["parameters"][0]["type"] == {"kind": "element_type"}
    assert methods["astype"]["result"]["elements"] == "chosen"
    kinds = [each["type"]["kind"] for each in methods["select"]["parameters"]]
    assert kinds == ["text", "operands", "text"]
    assert (methods["sum"]["needs"], methods["min"]["needs"]) == ("numbers", "ordered")


def test_no_change_is_no_break(diff):
    result = diff(lambda api: None)
    assert (result.returncode, result.stdout) == (0, "0 added, 0 changed, 0 removed; 0 breaking\n")


def test_a_future_release_only_adds(pinned, future):
    result = run("diff", pinned.out / "bindings/api.json", future.out / "bindings/api.json")
    assert result.returncode == 0, result.stdout
    for line in ("OpenCL 4.0", "class Widget", "extension cl_khr_widget_spin: 1.0"):
        assert f"  {line}\n" in result.stdout


def test_a_changed_signature_and_a_removal_are_breaks(pinned, older):
    result = run("diff", older[2023].out / "bindings/api.json", pinned.out / "bindings/api.json")
    assert result.returncode == 1
    _, _, breaks = result.stdout.partition("Changed, which is a break:\n")
    changed, _, removed = breaks.partition("Removed, which is a break:\n")
    assert "  raw function clCommandFillBufferKHR\n    was cl_int " in changed
    assert "  raw type cl_mutable_dispatch_config_khr\n    was size 88" in changed
    assert "  raw constant CL_COMMAND_BUFFER_STATE_INVALID_KHR" in removed
    # Only the name of a typedef changed.
    assert "raw function clCommandNDRangeKernelKHR" not in breaks


def test_a_changed_value_is_a_break(diff):
    result = diff(lambda api: by_name(api["raw"]["constants"])["CL_R"].update(value="1"))
    assert result.returncode == 1
    assert "CL_R\n    was uint32_t 4272\n    now uint32_t 1\n" in result.stdout


def test_an_access_or_an_effect_is_no_break(diff):
    def change(api):
        methods = by_name(by_name(api["surface"]["classes"])["CommandQueue"]["methods"])
        del methods["finish"]["effect"]
        del methods["copy_buffer"]["parameters"][0]["access"]

    assert diff(change).returncode == 0


def test_a_changed_method_is_a_break(diff):
    def change(api):
        device = by_name(api["surface"]["classes"])["Device"]
        by_name(device["methods"])["name"]["result"] = {"kind": "bytes"}

    result = diff(change)
    assert result.returncode == 1
    assert "method Device.name\n    was property () -> text\n" in result.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format":\n  nul}', ":2:6: error: this is not valid JSON"),
        ("", ":1:1: error: this is not valid JSON"),
        ('{"format": 2}', "it has format 2"),
        ('{"format": 1}', "key 'raw' not found"),
        ("[" * 100, "nested too deeply"),
    ],
)
def test_a_file_that_is_no_api_json_is_not_taken_for_a_break(pinned, tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    result = run("diff", pinned.out / "bindings/api.json", tmp_path / "bad.json")
    assert result.returncode == 2
    assert message in result.stderr
