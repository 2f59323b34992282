"""Versions of OpenCL and of its extensions."""

from __future__ import annotations


class Version(tuple[int, int, int]):
    """A major, a minor and a patch number. It is ordered, and compares with plain tuples."""

    __slots__ = ()
    __module__ = "clframe"

    def __new__(cls, major: int, minor: int = 0, patch: int = 0) -> Version:
        return super().__new__(cls, (major, minor, patch))

    def __getnewargs__(self) -> tuple[int, ...]:
        return tuple(self)

    @property
    def major(self) -> int:
        return self[0]

    @property
    def minor(self) -> int:
        return self[1]

    @property
    def patch(self) -> int:
        return self[2]

    def __str__(self) -> str:
        return ".".join(map(str, self))

    def __repr__(self) -> str:
        return f"Version{tuple(self)}"
