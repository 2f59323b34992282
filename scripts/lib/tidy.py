"""Runs clang-tidy in parallel: tidy.py CLANG_TIDY BUILD_FOLDER CACHE_FOLDER FILE...

A file that has passed is not checked again until it, a header of ours that it includes, its
compiler options, the checks or the tool change.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def compile_commands(build: Path) -> dict[Path, list[str]]:
    """For each source, the compiler and its options, without input or output."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        commands[Path(entry["file"]).resolve()] = words[: words.index("-o")]
    return commands


@dataclass
class Checker:
    tool: str
    cache: Path
    settings: str
    commands: dict[Path, list[str]]

    def key(self, source: Path, command: list[str]) -> str:
        # Without the system's folders the preprocessor takes only milliseconds.
        own = [w for i, w in enumerate(command) if "-isystem" not in (w, command[i - 1])]
        rule = output_of([*own, "-nostdinc", "-M", "-MG", "-w", str(source)])
        digest = hashlib.sha256((self.settings + " ".join(command).replace(str(ROOT), "")).encode())
        for path in map(Path, shlex.split(rule.replace("\\\n", " "))[1:]):
            if path.is_absolute():
                digest.update(path.read_bytes())
        return digest.hexdigest()

    def passes(self, source: Path) -> bool:
        command = self.commands.get(source)
        if command is None:
            print(f"{source}: no CMake target builds this file")
            return False
        stamp = self.cache / self.key(source, command)
        if stamp.exists():
            return True
        result = subprocess.run(
            [self.tool, "--quiet", str(source), "--", *command[1:], "-w"],
            check=False,
            capture_output=True,
            text=True,
        )
        if result.returncode == 0:
            stamp.touch()
        else:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0


def main() -> int:
    tool, build, cache, *files = sys.argv[1:]
    Path(cache).mkdir(parents=True, exist_ok=True)
    version = output_of([tool, "--version"]).strip().splitlines()[0]
    settings = version + (ROOT / ".clang-tidy").read_text(encoding="utf-8")
    checker = Checker(tool, Path(cache), settings, compile_commands(Path(build)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(checker.passes, (Path(file).resolve() for file in files)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
