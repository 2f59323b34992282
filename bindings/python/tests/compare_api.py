"""compare_api.py OLD NEW: fails if the package in the folder NEW breaks users of the one in OLD.

griffe makes the comparison. It reads source without running it, and so can't tell which of the
names that load on first use really exist. Each package is imported to list its public names.
"""

import os
import subprocess
import sys

import griffe

LIST_NAMES = """
import clframe
for name in dir(clframe):
    getattr(clframe, name)
    print(name)
"""


def load(folder: str) -> griffe.Object | griffe.Alias:
    package = griffe.load(
        "clframe",
        search_paths=[folder],
        try_relative_path=False,
        resolve_aliases=True,
        resolve_implicit=True,
    )
    variables = os.environ | {"PYTHONPATH": folder}
    names = subprocess.check_output([sys.executable, "-c", LIST_NAMES], env=variables, text=True)
    public = set(names.split())
    if unseen := public - package.members.keys():
        sys.exit(f"clframe/__init__.py does not show type checkers these names: {sorted(unseen)}")
    for name, member in list(package.members.items()):
        if name in public:
            member.public = True
        elif not name.startswith("_"):
            del package.members[name]
    return package


if __name__ == "__main__":
    changes = griffe.find_breaking_changes(*map(load, sys.argv[1:]))
    # How an object is released when it dies is private, though griffe counts special methods in.
    breaks = [change.explain() for change in changes if change.obj.name != "__del__"]
    sys.exit("\n".join(breaks) or None)
