"""api.json is enough to bind a language: a binding that has only that file runs a kernel."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from running import ROOT, Generation, by_name


def test_a_binding_made_from_api_json_alone_runs_a_kernel(tmp_path: Path) -> None:
    for name in ("json_binding.py", "json_binding_demo.py"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    shutil.copy(ROOT / "bindings/api.json", tmp_path)
    # -E and -S hide PYTHONPATH and the installed packages, so clframe's own can't be imported.
    python = [sys.executable, "-E", "-S", "json_binding_demo.py"]
    result = subprocess.run(
        [ROOT / "scripts/on-driver", "pocl", *python, "api.json", os.environ["CLFRAME_LIBRARY"]],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    seen = json.loads(result.stdout)
    assert seen["values"] == [i * 0.5 + 3 for i in range(98)] + [-1, -1]
    assert seen["kernels"] == ["scale_and_shift"]
    assert seen["sizes"] == [16, 400]
    assert seen["class of the parent"] == "Buffer"
    assert "cl_khr_byte_addressable_store" in seen["extensions"]
    assert seen["extensions with versions"] == seen["extensions"]
    assert seen["failure"][0] == "OUT_OF_BOUNDS"
    assert "400" in seen["failure"][1]


def test_api_json_has_the_facts_that_decide_a_methods_idiom(pinned: Generation) -> None:
    queue, event = pinned.methods("CommandQueue"), pinned.methods("Event")
    assert queue["copy_buffer_async"]["plain_form"] == "copy_buffer"
    assert queue["read_buffer_async"]["plain_form"] == "read_buffer"
    assert "plain_form" not in queue["legacy_marker_async"]
    for method in (queue["copy_buffer"], queue["read_buffer"]):
        assert [each["name"] for each in method["parameters"] if "wait_list" in each] == [
            "wait_for"
        ]
    assert "wait_list" not in by_name(queue["wait_for_events"]["parameters"])["events"]
    assert (queue["read_buffer"]["steps"], queue["write_buffer"]["steps"]) == ("read", "write")
    assert pinned.methods("Context")["buffer_from"]["steps"] == "new_buffer"
    assert {name for name in event if "awaits_events" in event[name]} == {"wait", "wait_all"}
    assert pinned.raw("functions")["clFinish"]["url"].endswith("/clFinish.html")
