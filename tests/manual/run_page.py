"""Follows a Markdown page as a reader would, in the current folder: run_page.py PAGE [LANGUAGE]

A code block's title says what to do with it, and a block without one is left alone:

    run             run its commands
    output          check that the last commands have printed this
    sample output   the same, but whole numbers, such as times, may differ
    anything else   write it to the file of that name

With a language, the blocks under the headings of the other languages are left out.
"""

import subprocess
import sys
from pathlib import Path

from pages import quotes, titled_blocks

LANGUAGES = {"Python", "Java", "Rust"}


def follow(page: Path, language: str | None) -> None:
    runs, printed = 0, ""
    for heading, title, text in titled_blocks(page):
        if language and heading in LANGUAGES - {language}:
            continue
        if title == "run":
            done = subprocess.run(
                ["bash", "-euc", text], stdout=subprocess.PIPE, text=True, timeout=900, check=False
            )
            runs, printed = runs + 1, done.stdout
            if done.returncode != 0:
                sys.exit(f"{page.name}: these commands failed:\n{text}{printed}")
        elif title in ("output", "sample output"):
            if not quotes(text, printed, any_counts=title != "output"):
                sys.exit(f"{page.name} shows\n{text}but the commands printed\n{printed}")
        else:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
    if not runs:
        sys.exit(f"{page.name} has nothing to run")
    print(f"{page.name}, {language or 'all languages'}: {runs} blocks of commands ran")


if __name__ == "__main__":
    follow(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
