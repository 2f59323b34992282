"""Reads what the benchmarks print.

A measurement is a line of JSON with a name (language.work.contender), a unit, a median, and the
quartiles low and high. A line with a "device" says what the following ones ran on. Other lines are
ignored.
"""

import fileinput
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

OURS = "clframe"
LANGUAGES = {"c": "C", "java": "Java", "python": "Python", "rust": "Rust"}
PEERS = {
    "arena": "confined Arena",
    "buffers": "clframe with buffers",
    "c": "plain C",
    "c_all_arguments": "plain C, setting every argument",
    "clframe_10x": "itself, on ten times the headers",
    "cupy": "CuPy",
    "ffm": "FFM with an Arena",
    "jocl": "JOCL",
    "kernel": "Kernel.launch",
    "lwjgl": "LWJGL",
    "opencl3_tuned": "opencl3, tuned",
    "plain": "plain calls",
    "pyopencl": "PyOpenCL",
    "pyopencl_tutorial": "PyOpenCL as in its tutorial",
    "wait": "clframe's own wait",
}
# The rows of the table of everyday calls, and each language with a peer that it is held against.
EVERYDAY = (
    "launch",
    "launch with an event",
    "launch with a wait list",
    "launch, waited for",
    "launch with other buffers",
    "launch on two queues",
    "read 4 KiB",
    "write 4 KiB",
    "async read, waited for",
    "async read, awaited",
    "copy",
    "fill",
    "create and release",
    "buffer from an array",
    "map and unmap",
    "size",
    "event status",
    "marker",
    "conjugate gradient",
    "image pipeline",
)
# The rows of the table of algorithms, and how often each must at least move the array's bytes.
ALGORITHMS = {"copy": 2, "sum": 1, "2 * x + x": 2, "elementwise": 2, "cumsum": 2, "sort": 2}
COLUMNS = (
    ("c", "plain"),
    ("java", "lwjgl"),
    ("python", "pyopencl"),
    ("rust", "opencl3_tuned"),
    ("rust", "c"),
)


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


@dataclass(frozen=True)
class Comparison:
    ours: Measurement
    peer: Measurement

    @property
    def ratio(self) -> float:
        return self.ours.median / self.peer.median


def compare(
    measurements: list[Measurement], language: str, peer: str, works: Sequence[str] = EVERYDAY
) -> dict[str, Comparison]:
    """The works that both clframe and the peer did, in measurements from one device."""
    found = {(m.work, m.contender): m for m in measurements if m.language == language}
    return {
        work: Comparison(found[work, OURS], found[work, peer])
        for work in works
        if (work, OURS) in found and (work, peer) in found
    }


def everyday(measurements: list[Measurement]) -> dict[str, dict[str, Comparison]]:
    """The columns of one device's table that have a row, under their titles."""
    columns = {
        f"{LANGUAGES[language]} / {PEERS[peer]}": compare(measurements, language, peer)
        for language, peer in COLUMNS
    }
    return {title: column for title, column in columns.items() if column}


def by_device(measurements: list[Measurement]) -> dict[str, list[Measurement]]:
    devices: dict[str, list[Measurement]] = {}
    for each in measurements:
        devices.setdefault(each.device, []).append(each)
    return devices


def device_title(device: str) -> str:
    if device.startswith("Fake"):
        return "The do-nothing driver"
    if device.startswith(("cpu-", "pthread-")):
        return f"PoCL on {device.split('-', 2)[-1]}"
    return device or "On the host alone"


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
                device = entry.get("device", device).strip()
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


def median_text(measurement: Measurement) -> str:
    divisor, unit = scaled(measurement)
    return f"{rounded(measurement.median / divisor)} {unit}"
