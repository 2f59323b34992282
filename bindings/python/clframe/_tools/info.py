"""Platforms and devices with all their queries, as libclframe reports them."""

import json
from typing import Any

from .._call import call
from .._codecs import BOOLEAN, TEXT


def _report(*, as_json: bool) -> str:
    return str(call("clf_info_report", TEXT, None, as_json=(BOOLEAN, as_json)))


def collect() -> list[dict[str, Any]]:
    return list(json.loads(_report(as_json=True))["platforms"])


def text(platforms: list[dict[str, Any]]) -> str:
    if not platforms:
        return "No OpenCL platform. `python -m clframe doctor` says why."
    return _report(as_json=False).removesuffix("\n")
