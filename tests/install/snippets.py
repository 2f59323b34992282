"""Joins the C blocks of a Markdown page into programs: snippets.py PAGE FOLDER

A block that has a main function is a program of its own. The other blocks are joined, in order,
into the body of one more program, so each of them may use what an earlier one has declared.
"""

import re
import sys
from pathlib import Path

HEADERS = ("clframe/clframe.h", "assert.h", "stdio.h", "stdlib.h", "string.h")


def programs(page: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    whole: list[str] = []
    fragments: list[str] = []
    for block in re.finditer(r"^```c\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        (whole if "int main(" in block[1] else fragments).append(
            f'#line {line} "{page.name}"\n{block[1]}'
        )
    if fragments:
        includes = "".join(f"#include <{header}>\n" for header in HEADERS)
        whole.append(f"{includes}int main(void) {{\n{''.join(fragments)}}}\n")
    return whole


if __name__ == "__main__":
    page, folder = map(Path, sys.argv[1:])
    found = programs(page)
    if not found:
        sys.exit(f"{page} has no C block")
    for number, program in enumerate(found, 1):
        (folder / f"{page.stem}-{number}.c").write_text(program, encoding="utf-8")
