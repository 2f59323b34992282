"""Checks that the runtime's includes run one way: layers.py RUNTIME_SOURCE_FOLDER

A file may include only its own folder and the folders before it in LAYERS. Within a folder, no
unit (a header with its source file) may include itself through others. Only `api` defines flat
functions.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = (
    "os",
    "base",
    "object",
    "driver",
    "queue",
    "memory",
    "command",
    "program",
    "kernel",
    "algorithms",
    "call",
    "library",
    "report",
    "api",
)
INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)
FLAT_FUNCTION = re.compile(r'^(?:extern "C"|\w+ clf_\w+\()', re.MULTILINE)


def problems(root: Path) -> Iterator[str]:
    units: dict[Path, set[Path]] = {}
    for path in sorted(root.rglob("*.?pp")):
        file, text = path.relative_to(root), path.read_text(encoding="utf-8")
        layer, unit = file.parts[0], file.with_suffix("")
        if layer not in LAYERS:
            yield f"{file}: is in none of the folders {', '.join(LAYERS)}"
            continue
        if layer != "api" and FLAT_FUNCTION.search(text):
            yield f"{file}: defines a flat function, which belongs in api"
        for included in map(Path, INCLUDE.findall(text)):
            if ".." in included.parts or (path.parent / included).exists():
                yield f"{file}: must name {included} by its path from {root.name}"
            elif included.parts[0] in LAYERS[LAYERS.index(layer) + 1 :]:
                yield f"{file}: includes {included}, which is in a higher layer"
            elif included.with_suffix("") != unit:
                units.setdefault(unit, set()).add(included.with_suffix(""))
    try:
        graphlib.TopologicalSorter(units).prepare()
    except graphlib.CycleError as error:
        yield "these include each other: " + " -> ".join(map(str, reversed(error.args[1])))


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]))) or None)
