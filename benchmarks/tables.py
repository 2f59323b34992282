"""Prints benchmark output as Markdown tables, one for each device: tables.py [FILE...]"""

import sys
from collections import defaultdict
from collections.abc import Iterator

from results import LANGUAGES, OURS, Measurement, read, rounded, scaled, size_of

# Works that have no peer, and the contender that stands for clframe in each.
STAND_INS = {"threads": "two"}


def figure(measurement: Measurement) -> str:
    divisor, unit = scaled(measurement)
    low, median, high = (
        rounded(value / divisor)
        for value in (measurement.low, measurement.median, measurement.high)
    )
    return f"{median} {unit} ({low} to {high})"


def ratio(ours: Measurement, peer: Measurement) -> str:
    return f"{ours.median / peer.median:.3g}" if peer.median >= 0.01 else ""


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def heading(*cells: str) -> str:
    return f"\n{row(*cells)}\n{'|---' * len(cells)}|"


def comparisons(measurements: list[Measurement]) -> Iterator[str]:
    works: dict[tuple[str, str], dict[str, Measurement]] = defaultdict(dict)
    for each in measurements:
        works[each.language, each.work][each.contender] = each
    yield heading("work", "clframe", "beside", "its figure", "ratio")
    for (language, work), contenders in works.items():
        title = f"{LANGUAGES.get(language, language)}: {work.replace('_', ' ')}"
        name = STAND_INS.get(work, OURS)
        ours = contenders.pop(name, None)
        if name != OURS:
            title += f", {name}"
        if ours and not contenders:
            yield row(title, figure(ours), "", "", "")
        for index, peer in enumerate(contenders.values()):
            first = (title, figure(ours) if ours else "") if index == 0 else ("", "")
            yield row(*first, peer.label, figure(peer), ratio(ours, peer) if ours else "")


def sweep(measurements: list[Measurement]) -> Iterator[str]:
    by_name = {(each.work, each.contender): each for each in measurements}
    sizes = {size_of(each.work) or 0: each.work.split("_")[1] for each in measurements}
    yield heading("size", "up", "plain call", "ratio", "down", "plain call", "ratio")
    for _, size in sorted(sizes.items()):
        cells = [f"{size[:-3]} {size[-3:]}"]
        for direction in ("upload", "download"):
            ours, plain = (by_name[f"{direction}_{size}", each] for each in (OURS, "plain"))
            cells += [figure(ours), figure(plain), ratio(ours, plain)]
        yield row(*cells)


def tables(measurements: list[Measurement]) -> Iterator[str]:
    yield "Medians, with the quartiles in brackets. A ratio is clframe's figure over the other's."
    for device in dict.fromkeys(each.device for each in measurements):
        own = [each for each in measurements if each.device == device]
        sized = [each for each in own if each.language == "c" and size_of(each.work)]
        if len({size_of(each.work) for each in sized}) < 2:
            sized = []
        yield f"\n## {device or 'On the host alone'}"
        if others := [each for each in own if each not in sized]:
            yield from comparisons(others)
        if sized:
            yield from sweep(sized)


if __name__ == "__main__":
    print("\n".join(tables(read(sys.argv[1:]))))
