"""Reads what the benchmarks print.

A measurement is a line of JSON with a name (language.work.contender), a unit, a median, and the
quartiles low and high. A line with a "device" says what the following ones ran on. Other lines are
ignored.
"""

import fileinput
import json
import re
from dataclasses import dataclass

OURS = "clframe"
LANGUAGES = {"c": "C", "java": "Java", "python": "Python", "rust": "Rust"}
PEERS = {
    "arena": "confined Arena",
    "c": "plain C",
    "clframe_10x": "itself, on ten times the headers",
    "ffm": "FFM with an Arena",
    "jocl": "JOCL",
    "lwjgl": "LWJGL",
    "opencl3_tuned": "opencl3, tuned",
    "plain": "plain calls",
    "pyopencl": "PyOpenCL",
    "pyopencl_tutorial": "PyOpenCL as in its tutorial",
}


@dataclass(frozen=True)
class Measurement:
    device: str
    language: str
    work: str
    contender: str
    unit: str
    median: float
    low: float
    high: float

    @property
    def is_rate(self) -> bool:
        return self.unit.endswith("/s")

    @property
    def label(self) -> str:
        return PEERS.get(self.contender, self.contender)


def read(paths: list[str]) -> list[Measurement]:
    """Of measurements with the same name and device, the last counts."""
    found: dict[tuple[str, str], Measurement] = {}
    device = ""
    with fileinput.input(paths, encoding="utf-8") as lines:
        for line in lines:
            if lines.isfirstline():
                device = ""
            if not line.startswith("{"):
                continue
            entry = json.loads(line)
            if "name" not in entry:
                device = entry.get("device", device)
                continue
            language, work, contender = split_name(entry["name"])
            figures = (entry[key] for key in ("unit", "median", "low", "high"))
            found[device, entry["name"]] = Measurement(device, language, work, contender, *figures)
    return list(found.values())


def split_name(name: str) -> tuple[str, str, str]:
    parts = name.split(".")
    if len(parts) == 2:
        parts.insert(0, "generator")
    language, work, contender, *aspects = parts
    return language, "_".join([work, *aspects]), contender


def size_of(work: str) -> int | None:
    """The bytes that a work such as upload_4KiB moves."""
    match = re.fullmatch(r"(?:up|down)load_(\d+)([KMG])iB", work)
    return int(match[1]) << 10 * ("KMG".index(match[2]) + 1) if match else None


def rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def scaled(measurement: Measurement) -> tuple[float, str]:
    """The divisor and the unit that make its median easy to read."""
    if measurement.unit == "ns":
        for divisor, unit in ((1e9, "s"), (1e6, "ms"), (1e3, "µs")):
            if measurement.median >= divisor:
                return divisor, unit
    return 1, measurement.unit
