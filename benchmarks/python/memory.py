"""Checks that resident memory stays flat over a million calls of each row. Needs Linux."""

import asyncio
import mmap
import sys
from pathlib import Path

from calls import ROWS, our_side
from contenders import Ours

CALLS, BATCH = 1_000_000, 10_000
# The smallest allocation, if each call leaked one, would add several times as much.
MOST_GROWTH = 2 << 20


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


async def main() -> None:
    side = our_side(Ours())
    for name, row in ROWS.items():
        loop = side.loop(row.statements["clframe"])
        for _ in range(10):
            await loop(range(BATCH))
        before = resident_bytes()
        for _ in range(CALLS // BATCH):
            await loop(range(BATCH))
        growth = resident_bytes() - before
        print(f"Python, {name}: {growth / 1024:+.0f} KiB after {CALLS:,} calls", file=sys.stderr)
        if growth > MOST_GROWTH:
            sys.exit(f"the memory of '{name}' is not flat")


if __name__ == "__main__":
    asyncio.run(main())
