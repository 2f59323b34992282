"""Follows a section of docs/kernel-modules.md as a reader would: run_page.py SECTION FOLDER.

A block with a title is a file of the project, and the one titled "run" has the commands.
"""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "kernel-modules.md"
BLOCK = re.compile(r'^```\w+ title="(.+?)"\n(.*?)^```', re.DOTALL | re.MULTILINE)


def main(section: str, folder: Path) -> None:
    shared, *sections = PAGE.read_text(encoding="utf-8").split("\n### ")
    text = next(each for each in sections if each.startswith(section + "\n"))
    files = dict(BLOCK.findall(shared + text))
    commands = files.pop("run")
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(contents, encoding="utf-8")
    done = subprocess.run(
        ["bash", "-ec", commands], cwd=folder, stdout=subprocess.PIPE, text=True, check=False
    )
    if done.returncode != 0 or "height: 17.5" not in done.stdout:
        sys.exit(f"the page's {section} project failed:\n{done.stdout}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
