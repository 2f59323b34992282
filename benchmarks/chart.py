"""Draws benchmark output as one chart: chart.py OUT.svg [FILE...]"""

import sys

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from results import LANGUAGES, OURS, Measurement, read, rounded, scaled, size_of

OUR_COLOUR = "#0b62c4"
PEER_COLOUR = "#8a8f98"


def colour(measurement: Measurement) -> str:
    return OUR_COLOUR if measurement.contender == OURS else PEER_COLOUR


def draw_launches(axes: Axes, launches: list[Measurement]) -> None:
    """Dots and not bars, since the scale is logarithmic."""
    launches = sorted(launches, key=lambda each: (each.language, each.median))
    languages = list(dict.fromkeys(each.language for each in launches))
    rows = [index + 0.6 * languages.index(each.language) for index, each in enumerate(launches)]
    for row, each in zip(rows, launches, strict=True):
        divisor, unit = scaled(each)
        axes.plot([each.low, each.high], [row, row], color=colour(each))
        axes.plot(each.median, row, "o", color=colour(each))
        text = f"{rounded(each.median / divisor)} {unit}"
        axes.annotate(text, (each.high, row), (7, 0), textcoords="offset points", va="center")
    axes.set_yticks(rows, [f"{LANGUAGES[each.language]}: {each.label}" for each in launches])
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.set_xlim(right=8 * max(each.high for each in launches))
    axes.set_xlabel("nanoseconds (less is better)")
    axes.set_title("A launch, on a driver that does nothing", loc="left")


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
    axes.set_title(f"Ordinary host memory\n{transfers[0].device}", loc="left")
    axes.legend(frameon=False)


def main(out: str, paths: list[str]) -> None:
    measurements = read(paths)
    launches = [each for each in measurements if each.work == "launch" and each.language != "c"]
    transfers = [each for each in measurements if each.language == "c" and size_of(each.work)]
    if not launches or not transfers:
        sys.exit("the chart needs a binding's launch benchmark, and C's `sizes`")
    transfers = [each for each in transfers if each.device == transfers[-1].device]

    # Text stays text, and the same figures give the same file.
    matplotlib.rcParams["svg.fonttype"] = "none"
    matplotlib.rcParams["svg.hashsalt"] = OURS
    matplotlib.rcParams["font.size"] = 9
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(2, 3))
    draw_launches(left, launches)
    draw_transfers(right, transfers)
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(out, metadata={"Date": None})


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
