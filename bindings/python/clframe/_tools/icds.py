"""Where ICD loaders look for drivers."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Icd(NamedTuple):
    """An .icd file or a variable (`origin`), with the driver's library or else a problem."""

    origin: str
    library: str = ""
    problem: str = ""


def _from_file(path: Path) -> Icd:
    if path.suffix != ".icd":
        return Icd(str(path), problem="loaders only read files whose names end in .icd")
    try:
        with path.open("rb") as file:
            line = file.readline(4096).removesuffix(b"\n")
    except OSError as failure:
        return Icd(str(path), problem=f"it can't be read: {failure.strerror}")
    if not line.strip():
        problem = "its first line is empty, and must name the driver's library"
    elif b"\0" in line:
        problem = "it must be plain text that names the driver's library"
    elif line != line.strip().removeprefix(b"\xef\xbb\xbf"):
        problem = f"the name has white space, a Windows line ending or a BOM: {repr(line)[1:]}"
    else:
        return Icd(str(path), os.fsdecode(line))
    return Icd(str(path), problem=problem)


def vendors_folder(loader: str | None) -> Path:
    if chosen := os.environ.get("OPENCL_VENDOR_PATH"):
        return Path(chosen)
    # The loader of a conda environment looks inside that environment.
    prefix = Path(loader or "/").resolve().parent.parent
    return (prefix if (prefix / "conda-meta").is_dir() else Path("/")) / "etc/OpenCL/vendors"


def _from_folder(folder: Path) -> list[Icd]:
    try:
        files = sorted(path for path in folder.iterdir() if not path.is_dir())
    except OSError as failure:
        return [Icd(str(folder), problem=f"it can't be listed: {failure.strerror}")]
    return [*map(_from_file, files)] or [Icd(str(folder), problem="the folder is empty")]


def find(loader: str | None) -> Iterator[Icd]:
    for library in filter(None, os.environ.get("OCL_ICD_FILENAMES", "").split(os.pathsep)):
        yield Icd("OCL_ICD_FILENAMES", library)
    chosen = os.environ.get("OCL_ICD_VENDORS")
    if not chosen:
        yield from _from_folder(vendors_folder(loader))
    elif os.path.isdir(chosen):
        yield from _from_folder(Path(chosen))
    elif chosen.endswith(".icd"):
        beside_others = vendors_folder(loader) / chosen
        yield _from_file(beside_others if os.path.exists(beside_others) else Path(chosen))
    else:
        yield Icd("OCL_ICD_VENDORS", chosen)
