"""Runs clang-tidy in parallel: tidy.py CLANG_TIDY BUILD_FOLDER CACHE_FOLDER FILE...

A file that has passed is not checked again until it, a header of ours that it includes, its
compiler options, the checks or the tool change. Most of the tool's time goes to the standard
library's headers, so the files of a folder are checked as one where they compile as one.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECKS = ROOT / ".clang-tidy"
MOST_AT_ONCE = 12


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
        # GCC wants one folder to search, even if it finds nothing there.
        rule = output_of([*own, "-nostdinc", f"-I{self.cache}", "-M", "-MG", "-w", str(source)])
        digest = hashlib.sha256((self.settings + " ".join(command).replace(str(ROOT), "")).encode())
        for path in map(Path, shlex.split(rule.replace("\\\n", " "))[1:]):
            if path.is_absolute():
                digest.update(path.read_bytes())
        return digest.hexdigest()

    def stamp(self, source: Path) -> Path:
        return self.cache / self.key(source, self.commands[source])

    def run(self, sources: list[Path]) -> subprocess.CompletedProcess[str]:
        with tempfile.NamedTemporaryFile("w", suffix=sources[0].suffix) as joined:
            joined.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
            joined.flush()
            checked = joined.name if len(sources) > 1 else str(sources[0])
            tool = [self.tool, "--quiet", f"--config-file={CHECKS}", checked]
            options = [*self.commands[sources[0]][1:], "-w", "-ferror-limit=0"]
            return subprocess.run(
                [*tool, "--", *options], check=False, capture_output=True, text=True
            )

    def passes(self, sources: list[Path]) -> bool:
        stamps = [self.stamp(source) for source in sources]
        result = self.run(sources)
        if result.returncode == 0:
            for stamp in stamps:
                stamp.touch()
            return True
        if len(sources) == 1 or "[clang-diagnostic-error]" not in result.stdout:
            print(result.stdout or result.stderr, flush=True)
            return False
        # Private names clash. The files that met an earlier one's name go on together.
        errors = [line for line in result.stdout.splitlines() if ": error: " in line]
        clashing = [s for s in sources if any(line.startswith(f"{s}:") for line in errors)]
        if not 0 < len(clashing) < len(sources):
            clashing = sources[len(sources) // 2 :]
        rest = [source for source in sources if source not in clashing]
        return self.passes(rest) & self.passes(clashing)

    def batches(self, sources: list[Path]) -> list[list[Path]]:
        """The files that have to be checked, by folder and options, the largest batch first."""
        groups: dict[tuple[Path | str, ...], list[Path]] = defaultdict(list)
        for source in sources:
            if not self.stamp(source).exists():
                key: tuple[Path | str, ...] = (source.parent, *self.commands[source])
                groups[key].append(source)
        batches = [
            group[start : start + MOST_AT_ONCE]
            for group in groups.values()
            for start in range(0, len(group), MOST_AT_ONCE)
        ]
        return sorted(batches, key=len, reverse=True)


def main() -> int:
    tool, build, cache, *files = sys.argv[1:]
    Path(cache).mkdir(parents=True, exist_ok=True)
    version = output_of([tool, "--version"]).strip().splitlines()[0]
    settings = version + CHECKS.read_text(encoding="utf-8")
    checker = Checker(tool, Path(cache), settings, compile_commands(Path(build)))
    sources = [Path(file).resolve() for file in files]
    unbuilt = [source for source in sources if source not in checker.commands]
    for source in unbuilt:
        print(f"{source}: no CMake target builds this file")
    batches = checker.batches([source for source in sources if source not in unbuilt])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(checker.passes, batches))
    return 0 if all(results) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
