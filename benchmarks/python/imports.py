"""The time of the import statement, each in a new interpreter."""

import subprocess
import sys
from functools import partial

from report import compare

PROGRAM = "from time import perf_counter_ns as now; start = now(); import {}; print(now() - start)"


def time_import(module: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", PROGRAM.format(module)]))


if __name__ == "__main__":
    compare(9, {f"import.{m}": partial(time_import, m) for m in ("clframe", "pyopencl")})
