"""Starts clframe-gen, a native program inside this package."""

import os
import sys
from importlib.metadata import distribution
from pathlib import Path


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def main() -> None:
    """Replaces this process with the generator."""
    package = Path(__file__).parent
    _prepend("LD_LIBRARY_PATH", Path(str(distribution("libclang").locate_file("clang/native"))))
    # Other libraries' headers include OpenCL's. Clang searches this folder after the system's.
    _prepend("C_INCLUDE_PATH", package / "include")
    os.execv(package / "bin/clframe-gen", ["clframe-gen", *sys.argv[1:]])
