"""Prints benchmark output as Markdown tables, for each device: tables.py [FILE...]"""

import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator

from results import (
    ALGORITHMS,
    EVERYDAY,
    LANGUAGES,
    OURS,
    Comparison,
    Measurement,
    by_device,
    compare,
    device_title,
    everyday,
    median_text,
    read,
    rounded,
    scaled,
    size_of,
)

# Works that have no peer, and the contender that stands for clframe in each.
STAND_INS = {"threads": "two"}
# Works that are also held against another way to do them in clframe: that way, and the row's title.
OWN_PEERS = {
    "launch with arrays": ("buffers", "launch with arrays / with buffers"),
    "async read, awaited": ("wait", "async read, awaited / waited for"),
}
# From this ratio on, a row counts as lost. Less is within the noise between runs.
LOST = 1.05

Columns = dict[str, dict[str, Comparison]]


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


def marked(value: float) -> str:
    text = f"{value:.2f}" if value < 10 else f"{value:.0f}"
    return f"**{text}**" if value >= LOST else text


def cell(comparison: Comparison | None) -> str:
    if comparison is None:
        return ""
    times = f"{median_text(comparison.ours)} / {median_text(comparison.peer)}"
    return f"{marked(comparison.ratio)} ({times})"


def everyday_table(columns: Columns) -> Iterator[str]:
    yield heading("work", *columns)
    for work in EVERYDAY:
        if any(work in column for column in columns.values()):
            yield row(work, *(cell(column.get(work)) for column in columns.values()))
    means = (
        statistics.geometric_mean(each.ratio for each in column.values())
        for column in columns.values()
    )
    yield row("geometric mean", *map(marked, means))


def own_peers(measurements: list[Measurement]) -> Columns:
    columns: Columns = defaultdict(dict)
    for language, title in LANGUAGES.items():
        for work, (peer, _) in OWN_PEERS.items():
            if found := compare(measurements, language, peer, [work]):
                columns[title].update(found)
    return columns


def own_peers_table(columns: Columns) -> Iterator[str]:
    yield heading("within clframe", *columns)
    for work, (_, title) in OWN_PEERS.items():
        if any(work in column for column in columns.values()):
            yield row(title, *(cell(column.get(work)) for column in columns.values()))


def left_over(measurements: list[Measurement], shown: list[Comparison]) -> list[Measurement]:
    """Those that no table has shown, each with clframe's figure for the same work."""
    seen = {each for comparison in shown for each in (comparison.ours, comparison.peer)}
    works = {(each.language, each.work) for each in measurements if each not in seen}
    return [
        each
        for each in measurements
        if each not in seen or (each.contender == OURS and (each.language, each.work) in works)
    ]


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


def is_algorithm(measurement: Measurement) -> bool:
    name, _, size = measurement.work.partition(" of ")
    return name in ALGORITHMS and size != ""


def algorithms_table(measurements: list[Measurement]) -> Iterator[str]:
    """Times, with their share of the copy's bandwidth where a copy of that size was measured."""
    found = {(each.work, each.contender): each for each in measurements}
    labels = {each.contender: each.label for each in measurements}
    peers = [contender for contender in labels if contender != OURS]

    def time_and_share(each: Measurement | None) -> str:
        if each is None:
            return ""
        name, _, size = each.work.partition(" of ")
        if not (copy := found.get((f"copy of {size}", OURS))):
            return median_text(each)
        share = ALGORITHMS[name] / each.median / (ALGORITHMS["copy"] / copy.median)
        return f"{median_text(each)} ({rounded(100 * share)}%)"

    yield heading("work", *labels.values(), *(f"{OURS} / {labels[peer]}" for peer in peers))
    for work in dict.fromkeys(each.work for each in measurements):
        times = (time_and_share(found.get((work, contender))) for contender in labels)
        others = (found.get((work, peer)) for peer in peers)
        ratios = (ratio(found[work, OURS], other) if other else "" for other in others)
        yield row(work, *times, *ratios)


def tables(measurements: list[Measurement]) -> Iterator[str]:
    yield "Figures are medians, and a ratio is clframe's figure over the other's. In the tables of"
    yield f"everyday calls, a ratio of {LOST} or more is bold. The others have the quartiles."
    for device, own in by_device(measurements).items():
        sized = [each for each in own if each.language == "c" and size_of(each.work)]
        if len({size_of(each.work) for each in sized}) < 2:
            sized = []
        yield f"\n## {device_title(device)}"
        shown: list[Comparison] = []
        for columns, table in ((everyday(own), everyday_table), (own_peers(own), own_peers_table)):
            if columns:
                yield from table(columns)
            shown += (each for column in columns.values() for each in column.values())
        algorithms = [each for each in own if is_algorithm(each)]
        if others := left_over([each for each in own if each not in sized + algorithms], shown):
            yield from comparisons(others)
        if algorithms:
            yield from algorithms_table(algorithms)
        if sized:
            yield from sweep(sized)


if __name__ == "__main__":
    print("\n".join(tables(read(sys.argv[1:]))))
