"""The table of everyday calls and whole programs, beside PyOpenCL, on the preferred device.

Usage: table.py [ROW...]. Results are checked, except on the do-nothing driver.
"""

import asyncio
import sys
from collections.abc import Callable
from time import perf_counter_ns

from calls import ROWS, Row, Side, our_side, their_side
from contenders import Ours, Theirs
from programs import PROGRAMS
from report import Loop, Measure, compare, timed

BATCH_NANOSECONDS = 3_000_000
ROW_NANOSECONDS = 700_000_000

run = asyncio.new_event_loop().run_until_complete


def blocking(side: Side, statement: str) -> Loop:
    loop = side.loop(statement)
    return lambda steps: run(loop(steps))


def measure_row(name: str, row: Row, sides: Callable[[str], Side], is_real: bool) -> None:
    loops = {each: blocking(sides(each), text) for each, text in row.statements.items()}
    for contender, statement in row.statements.items():
        if is_real:
            run(sides(contender).verify(name, statement, row.check))
        loops[contender](range(20))
    # All contenders take the same number of steps, so that they fill the queue equally.
    count = 20
    while (
        pace := min(timed(loop, count)() for loop in loops.values())
    ) * count < BATCH_NANOSECONDS:
        count = int(1.2 * BATCH_NANOSECONDS / pace)
    measure(name, {contender: timed(loop, count) for contender, loop in loops.items()})


def measure(name: str, measures: dict[str, Measure]) -> None:
    start = perf_counter_ns()
    for each in measures.values():
        each()
    rounds = max(9, ROW_NANOSECONDS // (perf_counter_ns() - start))
    compare(rounds, {f"{name}.{contender}": each for contender, each in measures.items()})


def once(program: Callable[[], None]) -> Measure:
    program()
    return timed(lambda steps: program(), 1)


def main(chosen: list[str]) -> None:
    ours = Ours()
    theirs = Theirs(ours.device)
    is_real = not ours.device.name.startswith("Fake")
    mine, peer = our_side(ours), their_side(theirs)
    for name, row in ROWS.items():
        if name in chosen:
            measure_row(name, row, lambda each: peer if each == "pyopencl" else mine, is_real)
    for name, (our_program, their_program) in PROGRAMS.items():
        if name in chosen and is_real:
            runs = {"clframe": our_program(ours), "pyopencl": their_program(theirs)}
            measure(name, {contender: once(each) for contender, each in runs.items()})


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {*ROWS, *PROGRAMS}:
        sys.exit(f"no such row: {', '.join(sorted(unknown))}")
    main(sys.argv[1:] or [*ROWS, *PROGRAMS])
