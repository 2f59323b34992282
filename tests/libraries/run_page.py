"""Follows a Markdown page as a user would, in the current folder: run_page.py PAGE

A block with a file name after its language is written to that file, and each sh block is run.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)

if __name__ == "__main__":
    ran = 0
    for language, name, text in BLOCK.findall(Path(sys.argv[1]).read_text(encoding="utf-8")):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        elif language == "sh":
            subprocess.run(["bash", "-euc", text], check=True, timeout=600)
            ran += 1
    print(f"{Path(sys.argv[1]).name}: {ran} blocks ran")
    sys.exit(ran == 0)
