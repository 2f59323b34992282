"""The times of a command."""

from datetime import timedelta
from typing import NamedTuple


class EventProfile(NamedTuple):
    """When a command was queued and submitted, started and ended, on the device's clock."""

    queued_ns: int
    submit_ns: int
    start_ns: int
    end_ns: int

    @property
    def duration_ns(self) -> int:
        """From the start to the end."""
        return self.end_ns - self.start_ns

    @property
    def duration(self) -> timedelta:
        """From the start to the end, rounded to microseconds."""
        return timedelta(microseconds=self.duration_ns / 1000)
