"""Writes each .cl file of a folder as a C++ constant: embed.py FOLDER [--check]

NAME.cl becomes `kNameSource` in FOLDER/generated/NAME.hpp. These files are committed, so that every
build of the runtime needs only a C++ compiler. With --check, nothing is written, and a file that
differs is an error.
"""

import sys
from pathlib import Path

# The longest string literal that MSVC takes.
MOST_BYTES = 16000


def header(source: Path) -> str:
    text = f'#line 1 "clframe/{source.name}"\n' + source.read_text(encoding="ascii")
    if len(text) > MOST_BYTES:
        sys.exit(f"{source} has more than {MOST_BYTES} bytes: split it")
    name = source.stem.title().replace("_", "")
    return (
        f"// Generated from {source.name} by scripts/embed-kernels. Do not edit.\n"
        "#pragma once\n\n#include <string_view>\n\nnamespace clframe::algorithms {\n\n"
        f'inline constexpr std::string_view k{name}Source = R"opencl({text})opencl";\n\n'
        "}  // namespace clframe::algorithms\n"
    )


def main(folder: Path, only_checks: bool) -> None:
    out = folder / "generated"
    wanted = {out / f"{source.stem}.hpp": header(source) for source in folder.glob("*.cl")}
    found = {path: path.read_text(encoding="ascii") for path in out.glob("*.hpp")}
    stale = sorted(path for path in wanted | found if wanted.get(path) != found.get(path))
    if only_checks and stale:
        sys.exit(f"run scripts/embed-kernels: out of date are {', '.join(map(str, stale))}")
    out.mkdir(exist_ok=True)
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path], encoding="ascii")
        else:
            path.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] == ["--check"])
