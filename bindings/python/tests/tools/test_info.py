"""`python -m clframe info`."""

import json
import re
import subprocess

import pytest

from clframe import raw
from support import DRIVERS, environment, interpreter, output_of

INFO = ("-m", "clframe", "info")
FAKE = {"OCL_ICD_VENDORS": DRIVERS / "fake"}
# PoCL derives its memory sizes from what is free at the moment, unless it has a limit.
STEADY = {"POCL_MEMORY_LIMIT": 1}


def info(**variables):
    return json.loads(output_of(*INFO, "--json", **variables))["platforms"]


def clinfo(**variables):
    """The answers of the only platform and its only device, less the queries that failed."""
    text = subprocess.check_output(["clinfo", "--raw"], env=environment(**variables), text=True)
    lines = re.findall(r"^\S* +(CL_(?:PLATFORM|DEVICE|DRIVER)_\w+) *(.*)$", text, re.MULTILINE)
    return {query: answer.strip() for query, answer in lines if not answer.startswith("<")}


def packed(version):
    major, minor, patch = map(int, version.split("."))
    return hex(major << 22 | minor << 12 | patch)


def agrees(query, ours, theirs):
    """Whether one of our values says what clinfo's text does."""
    if isinstance(ours, bool):
        return theirs == ("CL_TRUE" if ours else "CL_FALSE")
    if isinstance(ours, int):
        return ours == int(theirs, 0)
    if isinstance(ours, dict):
        return (
            theirs.replace(" ", "") == f"{ours['name'].replace(' ', '')}:{packed(ours['version'])}"
        )
    if isinstance(ours, str):
        if "NUMERIC_VERSION" in query:
            return theirs == packed(ours)
        is_member = theirs.startswith("CL_") and theirs.endswith(f"_{ours}")
        return is_member or ours.strip() == (theirs.replace("-", "") if "UID" in query else theirs)
    pattern = r"\S.*?:\w+" if ours and isinstance(ours[0], dict) else r"[^ |;]+"
    words = [word for word in re.findall(pattern, theirs) if word != "CL_NONE"]
    if theirs.startswith("CL_"):
        # clinfo does not look at this bit of a double, and has an order of its own.
        ours = [o for o in ours if "DOUBLE" not in query or o != "CORRECTLY_ROUNDED_DIVIDE_SQRT"]
        # Each knows names that the other does not, and gives those bits as numbers.
        stems = words + [re.sub("_(KHR|INTEL)$", "", word) for word in words]
        unmatched = [o for o in ours if not any(stem.endswith(f"_{o}") for stem in stems)]
        numbers = [o for o in ours if isinstance(o, int)] + [w for w in words if w[:2] == "0x"]
        return len(words) == len(ours) and len(unmatched) == len(numbers)
    return len(words) == len(ours) and all(map(agrees, [""] * len(ours), ours, words))


@pytest.mark.parametrize("driver", ["pocl", "pocl-debian", "oclgrind", "intel", "rusticl"])
def test_the_values_are_those_of_clinfo(driver):
    settings = (DRIVERS / driver / "environment").read_text().splitlines()
    variables = dict(line.split("=", 1) for line in settings) | STEADY
    (platform,) = info(**variables)
    (device,) = platform.pop("devices")
    ours, theirs = platform | device, clinfo(**variables)
    assert len(theirs) > 70
    assert theirs.keys() - ours.keys() == set()
    assert {q: (ours[q], text) for q, text in theirs.items() if not agrees(q, ours[q], text)} == {}


def test_the_text_has_every_platform_device_and_query():
    variables = {**FAKE, "FAKE_OPENCL": "platforms 2; devices 0 2"}
    text, platforms = output_of(*INFO, **variables), info(**variables)
    assert re.findall(r"^\w+ [\d:]+(?=: )", text, re.MULTILINE) == [
        *("Platform 0", "Device 0:0", "Device 0:1"),
        *("Platform 1", "Device 1:0"),
    ]
    items = [item for platform in platforms for item in (platform, *platform.pop("devices"))]
    assert re.findall(r"^  (\w+) ", text, re.MULTILINE) == [key for item in items for key in item]
    assert re.search(r"^  CL_DEVICE_TYPE +GPU$", text, re.MULTILINE)


def test_unknown_values_are_kept_and_bad_replies_are_shown():
    replies = [
        f"reply {raw.CL_DEVICE_SVM_CAPABILITIES} u64 0x10000000001",
        f"reply {raw.CL_DEVICE_LOCAL_MEM_TYPE} u32 77",
        f"reply {raw.CL_DEVICE_ADDRESS_BITS} hex 40",
        f"reply {raw.CL_DEVICE_MAX_SAMPLERS} error -30",
        f'reply {raw.CL_DEVICE_VENDOR} text "Größe" \\',
    ]
    variables = {**FAKE, "FAKE_OPENCL": "; ".join(replies), "PYTHONIOENCODING": "ascii"}
    (device,) = info(**variables)[0]["devices"]
    assert device["CL_DEVICE_SVM_CAPABILITIES"] == ["COARSE_GRAIN_BUFFER", 1 << 40]
    assert device["CL_DEVICE_LOCAL_MEM_TYPE"] == 77
    assert "CLF_BAD_DRIVER_REPLY" in device["CL_DEVICE_ADDRESS_BITS"]["error"]
    assert "CL_DEVICE_MAX_SAMPLERS" not in device
    assert device["CL_DEVICE_VENDOR"] == '"Größe" \\'
    assert r'"Gr\xf6\xdfe"' in output_of(*INFO, **variables)


def test_without_a_driver_or_a_loader_it_points_to_the_doctor(tmp_path):
    assert info(OCL_ICD_VENDORS=tmp_path) == []
    assert "doctor" in output_of(*INFO, OCL_ICD_VENDORS=tmp_path)
    child = interpreter(*INFO, "--json", CLFRAME_OPENCL="/no/loader.so")
    assert (child.returncode, child.stdout) == (1, "")
    assert "/no/loader.so" in child.stderr
    assert "doctor" in child.stderr
