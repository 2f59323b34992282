"""Interleaved measurements, printed as JSON lines."""

import json
import statistics
from collections.abc import Callable


def compare(rounds: int, measures: dict[str, Callable[[], float]]) -> None:
    """Each measure gives nanoseconds. Its first result only warms up."""
    samples: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds + 1):
        for name, measure in measures.items():
            samples[name].append(measure())
    for name, times in samples.items():
        low, median, high = (round(q, 1) for q in statistics.quantiles(times[1:], n=4))
        print(json.dumps({"name": name, "unit": "ns", "median": median, "low": low, "high": high}))
