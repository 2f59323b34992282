"""Every Python block of the README and the docs runs. Those of one page share an interpreter."""

import re

import pytest

from support import DRIVERS, ROOT, output_of

BLOCK = re.compile(r"^```py(?:thon)?\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [
    page
    for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
    if BLOCK.search(page.read_text())
]


def program_of(page):
    """Each line keeps its number, so that a traceback points into the page."""
    text, program = page.read_text(), ""
    for block in BLOCK.finditer(text):
        program += "\n" * (text.count("\n", 0, block.start(1)) - program.count("\n")) + block[1]
    return f"exec(compile({program!r}, {str(page)!r}, 'exec'))"


def test_the_python_pages_are_found():
    assert {"python.md", "from-pyopencl.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_snippets_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output_of("-c", program_of(page), OCL_ICD_VENDORS=DRIVERS / "pocl", PYOPENCL_NO_CACHE=1)
