"""Platforms and devices with all their queries, as plain data and as text."""

import dataclasses
import enum
from typing import Any

from .._enums import name_of, names_of
from .._errors import Error
from .._generated.classes import Device, Platform
from .._generated.queries import QUERIES
from .._records import PropertyList, Record
from .._version import Version


def _plain(value: Any) -> Any:
    """A query's value in JSON's types."""
    match value:
        case enum.IntFlag():
            return names_of(value)
        case enum.IntEnum():
            return name_of(type(value), int(value))
        case Version():
            return str(value)
        case bytes():
            return value.hex()
        case list() | tuple():
            return [_plain(item) for item in value]
        case Platform() | Device():
            return value.name
        case Record():
            return {name: _plain(getattr(value, name)) for name, _, _ in value._fields}
        case PropertyList():
            given = (f.name for f in dataclasses.fields(value) if vars(value)[f.name] != f.default)
            return {name: _plain(getattr(value, name)) for name in given}
    return value


def _answers(item: Platform | Device) -> dict[str, Any]:
    answers = {}
    for query, attribute in QUERIES[type(item).__name__].items():
        try:
            answers[query] = _plain(getattr(item, attribute))
        except Error as error:
            # Any other error says that this driver does not have the query.
            if error.name == "CLF_BAD_DRIVER_REPLY":
                answers[query] = {"error": error.message}
    return answers


def collect() -> list[dict[str, Any]]:
    return [
        _answers(platform) | {"devices": [_answers(device) for device in platform.devices()]}
        for platform in Platform.all()
    ]


def _spelled(value: Any) -> str:
    match value:
        case None | [] | "":
            return "-"
        case bool():
            return "yes" if value else "no"
        case list():
            return (", " if isinstance(value[0], dict) else " ").join(map(_spelled, value))
        case {"name": name, "version": version} if len(value) == 2:
            return f"{name} {version}"
        case dict():
            return " ".join(f"{key}={_spelled(item)}" for key, item in value.items()) or "-"
    return str(value)


def _section(title: str, answers: dict[str, Any]) -> str:
    width = max(map(len, answers), default=0)
    lines = (f"  {key:{width}}  {_spelled(answers[key])}" for key in answers if key != "devices")
    return "\n".join([title, *lines])


def text(platforms: list[dict[str, Any]]) -> str:
    sections = []
    for number, platform in enumerate(platforms):
        name = platform.get("CL_PLATFORM_NAME", "")
        sections.append(_section(f"Platform {number}: {name}", platform))
        for index, device in enumerate(platform["devices"]):
            name = device.get("CL_DEVICE_NAME", "")
            sections.append(_section(f"Device {number}.{index}: {name}", device))
    return "\n\n".join(sections) or "No OpenCL platform. `python -m clframe doctor` says why."
