"""Reads the titled code blocks of a Markdown page."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_PART = re.compile(
    r'^#{1,3} (?P<heading>[^\n]+)$|^```\w*(?: title="(?P<title>[^\n]+?)")?\n(?P<text>.*?)^```$',
    re.DOTALL | re.MULTILINE,
)


class Block(NamedTuple):
    heading: str
    title: str
    text: str


def titled_blocks(page: Path) -> Iterator[Block]:
    """Each block that has a title, with the nearest heading above it."""
    heading = ""
    for part in _PART.finditer(page.read_text(encoding="utf-8")):
        heading = part["heading"] or heading
        if part["title"]:
            yield Block(heading, part["title"], part["text"])


def quotes(quotation: str, text: str, *, any_counts: bool = False) -> bool:
    """Whether the text has the quotation, in which `…` stands for anything and lines may wrap.

    With `any_counts`, a whole number before a word stands for any whole number.
    """
    pattern = ".*?".join(re.escape(part.strip()) for part in " ".join(quotation.split()).split("…"))
    if any_counts:
        pattern = re.sub(r"(?<![\d.])\d+(?=\\ )", r"\\d+", pattern)
    return re.search(pattern, " ".join(text.split())) is not None
