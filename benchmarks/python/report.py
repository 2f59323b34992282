"""Interleaved measurements, printed as JSON lines."""

import json
import statistics
from collections.abc import Callable
from time import perf_counter_ns

Loop = Callable[[range], None]
Measure = Callable[[], float]


def timed(loop: Loop, count: int) -> Measure:
    """The nanoseconds for one step of the loop."""

    def measure() -> float:
        start = perf_counter_ns()
        loop(range(count))
        return (perf_counter_ns() - start) / count

    return measure


def compare(rounds: int, measures: dict[str, Measure], unit: str = "ns") -> None:
    """Runs the measures in turn. The first result of each is a warm-up, and is left out."""
    samples: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds + 1):
        for name, measure in measures.items():
            samples[name].append(measure())
    for name, values in samples.items():
        low, median, high = (round(q, 2) for q in statistics.quantiles(values[1:], n=4))
        row = {"name": f"python.{name}", "unit": unit, "median": median, "low": low, "high": high}
        print(json.dumps(row), flush=True)
