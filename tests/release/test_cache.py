"""The current library, given an entry that the first release wrote to its program cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
[ENTRY] = (HERE / "6815adc/cache").glob("*.clprogram")


def build(cache: Path) -> str:
    """Runs cached_build.py, which fails on a wrong result, and returns what it prints."""
    command = [HERE / "../../scripts/on-driver", "fake", sys.executable, HERE / "cached_build.py"]
    variables = os.environ | {"CLFRAME_CACHE": "on", "CLFRAME_CACHE_DIR": str(cache)}
    return subprocess.check_output(list(map(str, command)), env=variables, text=True).strip()


def test_an_old_entry_is_used_or_rebuilt_and_the_cache_works_afterwards(tmp_path: Path) -> None:
    shutil.copy(ENTRY, tmp_path)
    build(tmp_path)
    assert build(tmp_path) == "cache"


def test_an_old_entry_is_not_misread_under_the_current_name(tmp_path: Path) -> None:
    """If the names of entries change, the other test never opens the old one. This test does."""
    assert build(tmp_path) == "source"
    [current] = tmp_path.glob("*.clprogram")
    current.write_bytes(ENTRY.read_bytes())
    origin = build(tmp_path)
    was_replaced = current.read_bytes() != ENTRY.read_bytes()
    assert origin == ("source" if was_replaced else "cache")
    assert build(tmp_path) == "cache"
