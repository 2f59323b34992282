"""Draws benchmark output as one chart: chart.py OUT.svg [FILE...]

It has the everyday calls on each device, and below them C's `sizes` if the files have those.
"""

import sys

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from results import EVERYDAY, OURS, Measurement, by_device, device_title, everyday, read, size_of

OUR_COLOUR = "#0b62c4"
PEER_COLOUR = "#8a8f98"
# A language's marker and colour. Its further peers get the same, hollow.
STYLES = {
    "c": ("s", "#555b66"),
    "java": ("^", "#d55e00"),
    "python": ("o", "#0b62c4"),
    "rust": ("D", "#009e73"),
}


def colour(measurement: Measurement) -> str:
    return OUR_COLOUR if measurement.contender == OURS else PEER_COLOUR


def draw_everyday(axes: Axes, measurements: list[Measurement]) -> None:
    """Dots and not bars, since the scale is logarithmic."""
    columns = everyday(measurements)
    drawn = set()
    for index, (title, column) in enumerate(columns.items()):
        language = next(iter(column.values())).ours.language
        marker, tint = STYLES[language]
        shift = 0.14 * (index - (len(columns) - 1) / 2)
        axes.plot(
            [each.ratio for each in column.values()],
            [EVERYDAY.index(work) + shift for work in column],
            marker,
            color=tint,
            markerfacecolor="none" if language in drawn else tint,
            markersize=4,
            label=title,
        )
        drawn.add(language)
    for stripe in range(0, len(EVERYDAY), 2):
        axes.axhspan(stripe - 0.5, stripe + 0.5, color="#f1f3f5", linewidth=0)
    axes.axvline(1, color=PEER_COLOUR, linewidth=1, zorder=1)
    axes.set_yticks(range(len(EVERYDAY)), EVERYDAY)
    axes.set_ylim(len(EVERYDAY) - 0.5, -0.5)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(FuncFormatter(ratio_label))
    axes.set_title(device_title(measurements[0].device), loc="left")


def ratio_label(ratio: float, _position: int) -> str:
    return f"{ratio:g}" if ratio >= 1 else f"1/{1 / ratio:g}"


def size_label(size: float, _position: int) -> str:
    power = (int(size).bit_length() - 1) // 10
    return f"{int(size) >> 10 * power} {['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}"


def draw_transfers(axes: Axes, transfers: list[Measurement]) -> None:
    for contender in (OURS, "plain"):
        for direction, style in (("upload", "-"), ("download", "--")):
            line = [
                each
                for each in transfers
                if each.contender == contender and each.work.startswith(direction)
            ]
            line.sort(key=lambda each: size_of(each.work) or 0)
            sizes = [size_of(each.work) or 0 for each in line]
            rates = [each.median for each in line]
            label = f"{line[0].label}, {direction}"
            axes.plot(sizes, rates, style, color=colour(line[0]), label=label)
    axes.set_xscale("log", base=2)
    axes.set_xticks([1 << power for power in range(12, 33, 4)])
    axes.xaxis.set_major_formatter(FuncFormatter(size_label))
    axes.set_ylim(bottom=0)
    axes.set_ylabel("GB/s (more is better)")
    axes.set_title(f"Transfers of ordinary host memory, {transfers[0].device}", loc="left")
    axes.legend(frameon=False)


def main(out: str, paths: list[str]) -> None:
    measurements = read(paths)
    devices = [own for own in by_device(measurements).values() if everyday(own)]
    transfers = [each for each in measurements if each.language == "c" and size_of(each.work)]
    if not devices:
        sys.exit("the chart needs a table of everyday calls")
    transfers = [each for each in transfers if each.device == transfers[-1].device]

    # Text stays text, and the same figures give the same file.
    matplotlib.rcParams["svg.fonttype"] = "none"
    matplotlib.rcParams["svg.hashsalt"] = OURS
    matplotlib.rcParams["font.size"] = 9
    heights = (7, 3) if transfers else (7,)
    figure = Figure(figsize=(10, sum(heights)), layout="constrained")
    top, *below = figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False).flat
    panels = top.subplots(1, len(devices), sharey=True, squeeze=False)[0]
    for axes, own in zip(panels, devices, strict=True):
        draw_everyday(axes, own)
    top.supxlabel("clframe's time over the peer's (less is better)", fontsize="medium")
    handles, titles = panels[-1].get_legend_handles_labels()
    top.legend(handles, titles, loc="outside upper center", ncols=len(titles), frameon=False)
    for bottom in below:
        draw_transfers(bottom.subplots(), transfers)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(out, metadata={"Date": None})


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
