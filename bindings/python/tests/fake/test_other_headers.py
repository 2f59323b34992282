"""The package, over what the generator makes of other headers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import BUILD, ROOT, python

pytestmark = pytest.mark.host
GENERATOR_TESTS = ROOT / "tests/generator"
LOAD_ALL = """
import ctypes, clframe as cl
from clframe import *
from clframe import abi, raw
assert "other" in cl.__file__
"""


@pytest.fixture
def run_with(tmp_path):
    def run(program, *options, headers=os.environ["CLFRAME_TEST_HEADERS"]):
        package = Path("bindings/python/clframe")
        out = tmp_path / "other"
        shutil.copytree(ROOT / package, out / package, ignore=shutil.ignore_patterns("_generated"))
        command = [BUILD / "bin/clframe-gen", "generate", "--headers", headers, "--out", out]
        subprocess.run([*command, *options], check=True)
        child = python(
            LOAD_ALL + program, PYTHONPATH=(out / package).parent, PYTHONWARNINGS="error"
        )
        assert child.returncode == 0, child.stderr

    return run


def test_awkward_names_and_text_keep_their_meaning(run_with):
    run_with(
        r"""
assert raw.CL_ACME_MOTTO == '*/ "quoted" \\u000a {braces} café\n'
assert raw.cl_acme_keywords(class_=1, self_=2, None_=3).None_ == 3
assert '\\u000a numbers' in raw.Extensions.clTallyACME.__doc__
assert "lambda_" in raw.Extensions.clMatch.__code__.co_varnames
assert [int(mood) for mood in cl.AcmeMood] == [0, 1, 2]
""",
        "--config",
        GENERATOR_TESTS / "fixtures/vendor/acme.yaml",
    )


def test_unusual_records_have_their_layouts(run_with):
    run_with(
        """
nested = raw.cl_test_nested(number=(2 << 32) + 1)
assert (nested.low, nested.high, ctypes.sizeof(nested)) == (1, 2, 24)
assert (raw.cl_test_aligned.vector.offset, ctypes.sizeof(raw.cl_test_later)) == (16, 64)
""",
        "--config",
        GENERATOR_TESTS / "fixtures/features/features.yaml",
    )


@pytest.mark.parametrize(
    ("release", "source", "program"),
    [
        ("2020", "/usr/include", "assert not hasattr(cl.Context, 'set_destructor_callback')"),
        ("future", os.environ["CLFRAME_TEST_HEADERS"], "assert cl.Widget and raw.clCreateWidget"),
    ],
)
def test_the_core_loads_over_another_release(run_with, tmp_path, release, source, program):
    headers = tmp_path / "headers"
    subprocess.run(
        [sys.executable, GENERATOR_TESTS / "releases.py", release, source, headers], check=True
    )
    run_with(program, headers=headers)
