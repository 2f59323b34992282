"""Platforms and devices with all their queries, as libclframe reports them."""

import json

from .._call import call
from .._codecs import BOOLEAN, TEXT


def report(*, as_json: bool) -> str:
    text = str(call("clf_info_report", TEXT, None, as_json=(BOOLEAN, as_json)))
    if as_json:
        # Python escapes all that is not ASCII, so the JSON stays valid in any terminal's encoding.
        return json.dumps(json.loads(text), indent=2)
    return text.removesuffix("\n") or "No OpenCL platform. `python -m clframe doctor` says why."
