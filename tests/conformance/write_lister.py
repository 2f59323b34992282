"""Writes the C program that lists the headers' facts: write_lister.py CL_FOLDER OUT.

It finds names by reading the headers as text, and so shares no code and no blind spot with the
generator. Every number is left to the C compiler.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

HEADERS = ["cl_platform.h", "cl.h", "cl_ext.h", "cl_gl.h", "cl_egl.h"]
NOT_CONSTANTS = re.compile(
    r"CL_(API_|CALLBACK|EXT_(SUF|PRE)FIX|EXTENSION_WEAK|HAS_|NO_\w*PROTOTYPES|PROGRAM_STRING_DEBUG)"
)
BUILT_IN = {"int", "unsigned", "float", "double", "intptr_t", "size_t"}


def constants(text: str) -> Iterator[str]:
    for name in dict.fromkeys(re.findall(r"#\s*define\s+(CL_\w+)[ \t]+\S", text)):
        if not NOT_CONSTANTS.match(name):
            yield f"#ifdef {name}\n  CONSTANT({name});\n#endif"


def scalars(text: str) -> Iterator[str]:
    known = dict.fromkeys(BUILT_IN)
    for base, name in re.findall(r"typedef\s+(\w+)[\w \t]*?\s(cl_\w+)\s*;", text):
        if (base in known or re.fullmatch(r"u?int\d+_t", base)) and name not in known:
            known[name] = None
            yield f"  SCALAR({name});"


def layouts(text: str) -> Iterator[str]:
    vectors = re.findall(r"\b(cl_(?:u?char|u?short|u?int|u?long|half|float|double)\d+)\s*;", text)
    for name in dict.fromkeys(vectors):
        yield f"  LAYOUT({name});"
    code = re.sub(r"^\s*#.*$", "", text, flags=re.M)
    for body, name in re.findall(r"typedef struct \w+\s*\{(.*?)\}\s*(cl_\w+)\s*;", code, re.S):
        yield f"  LAYOUT({name});"
        for field in re.findall(r"(\w+)\s*(?:\[\w+\])?\s*;", body):
            yield f"  FIELD({name}, {field});"


def functions(text: str) -> Iterator[str]:
    for name in re.findall(r"extern CL_API_ENTRY[^;(]*?(cl[A-Z]\w+)\s*\(", text):
        yield f"  FUNCTION({name});"


def main() -> None:
    folder, out = Path(sys.argv[1]), Path(sys.argv[2])
    text = "\n".join((folder / header).read_text(encoding="utf-8") for header in HEADERS)
    text = re.sub(r"/\*.*?\*/|//[^\n]*|\\\n", " ", text, flags=re.S)
    lines = [*constants(text), *scalars(text), *layouts(text), *functions(text)]
    body = "\n".join(lines)
    out.write_text(
        f'#include "header_facts.h"\n\nint main(void) {{\n{body}\n}}\n', encoding="utf-8"
    )


if __name__ == "__main__":
    main()
