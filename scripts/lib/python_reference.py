"""Writes the Python package's API reference with pdoc: python_reference.py FOLDER"""

import sys
from pathlib import Path
from typing import Any

import pdoc


def members_of_ours(owner: pdoc.doc.Class) -> list[pdoc.doc.Doc[Any]]:
    """Hand-written methods come from private base classes, whose members pdoc would leave out."""
    return [each for each in owner.members.values() if each.taken_from[0].startswith("clframe")]


if __name__ == "__main__":
    pdoc.doc.Class.own_members = property(members_of_ours)  # type: ignore[assignment]
    pdoc.render.configure(docformat="google", show_source=False)
    pdoc.pdoc("clframe", output_directory=Path(sys.argv[1]))
