"""Times clframe-gen beside bindgen, and on headers ten times the size.

Usage: measure.py CLFRAME_GEN HEADERS. Prints one line of JSON for each measurement.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = int(os.environ.get("CLFRAME_BENCH_ROUNDS", "5"))
# Each has 2 functions and 13 constants, so these add nine times the pinned headers' 215 and 1,413.
ADDED_EXTENSIONS = 975
EXTENSION = """
/***************************************************************
* cl_many_thing{n}
***************************************************************/
#define cl_many_thing{n} 1
#define CL_MANY_THING{n}_EXTENSION_NAME "cl_many_thing{n}"
#define CL_MANY_THING{n}_EXTENSION_VERSION CL_MAKE_VERSION(1, 0, 0)

typedef cl_bitfield cl_thing{n}_flags;

/* cl_device_info */
{queries}

/* cl_thing{n}_flags - bitfield */
{flags}

extern CL_API_ENTRY cl_int CL_API_CALL
clEnqueueThing{n}(cl_command_queue command_queue, cl_mem buffer, cl_thing{n}_flags flags,
  cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event);

extern CL_API_ENTRY cl_int CL_API_CALL
clSetThing{n}(cl_context context, cl_uint num_devices, const cl_device_id* devices);
"""
BINDGEN_INPUT = """
#define CL_TARGET_OPENCL_VERSION 300
#define CL_ENABLE_BETA_EXTENSIONS
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
#include <CL/cl_egl.h>
"""


def extension(n: int) -> str:
    queries = (f"#define CL_DEVICE_THING{n}_Q{i} {0x100000 + 4 * n + i:#x}" for i in range(4))
    flags = (f"#define CL_THING{n}_F{i} (1 << {i})" for i in range(7))
    return EXTENSION.format(n=n, queries="\n".join(queries), flags="\n".join(flags))


def enlarge(headers: Path, folder: Path) -> Path:
    header = shutil.copytree(headers / "CL", folder / "CL") / "cl_ext.h"
    before, end, after = header.read_text().rpartition("#endif")
    header.write_text(before + "".join(map(extension, range(ADDED_EXTENSIONS))) + end + after)
    return folder


def run(command: list[str]) -> tuple[float, float]:
    """Returns the milliseconds that passed, and the peak memory in MiB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024


def report(name: str, unit: str, values: list[float]) -> None:
    figures = {"median": statistics.median(values), "low": min(values), "high": max(values)}
    rounded = {key: round(value, 1) for key, value in figures.items()}
    print(json.dumps({"name": name, "unit": unit, **rounded}))


def main(generator: str, headers: Path, scratch: Path) -> None:
    out = scratch / "out"
    wrapper = scratch / "opencl.h"
    wrapper.write_text(BINDGEN_INPUT)
    generate = [generator, "generate", f"--out={out}"]
    commands = {
        "clframe": [*generate, f"--headers={headers}"],
        "bindgen": ["bindgen", str(wrapper), "-o", f"{out}/opencl.rs", "--", f"-I{headers}"],
        "clframe_10x": [*generate, f"--headers={enlarge(headers, scratch / 'large')}"],
    }
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    # In turns, so that a busy spell hits all alike. The first turn only warms the file cache.
    for _ in range(ROUNDS + 1):
        for name, command in commands.items():
            out.mkdir()
            samples[name].append(run(command))
            shutil.rmtree(out)
    for name, (_, *measured) in samples.items():
        report(f"generate.{name}", "ms", [milliseconds for milliseconds, _ in measured])
        report(f"generate_memory.{name}", "MiB", [memory for _, memory in measured])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(sys.argv[2]), Path(temporary))
