"""Runs clframe-gen as a user would."""

import json
import os
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).parents[2]
GENERATOR = Path(os.environ["BUILD"]) / "bin/clframe-gen"
PINNED = Path(os.environ["PINNED_HEADERS"])
HEADERS_2024 = Path(os.environ["TOOLS"]) / "opencl-headers-2024.10.24/include"
SYSTEM = Path("/usr/include")


def run(*arguments, **options):
    return subprocess.run(
        [GENERATOR, *arguments], capture_output=True, text=True, timeout=120, check=False, **options
    )


def contents(folder):
    """Every file under a folder, by its relative path."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@dataclass
class Generation:
    status: int
    messages: str
    out: Path

    @cached_property
    def api(self):
        assert self.status == 0, self.messages
        return json.loads((self.out / "bindings/api.json").read_text())

    def raw(self, kind):
        return by_name(self.api["raw"][kind])

    def methods(self, class_name):
        return by_name(by_name(self.api["surface"]["classes"])[class_name]["methods"])

    @property
    def errors(self):
        """The error lines of a run that has failed and written nothing."""
        assert self.status == 1, self.messages
        assert not self.out.exists()
        return [line for line in self.messages.splitlines() if ": error: " in line]


def by_name(items):
    return {item["name"]: item for item in items}


def generate(out, *options, headers=PINNED):
    result = run("generate", "--headers", headers, "--out", out, *options)
    return Generation(result.returncode, result.stderr, out)
