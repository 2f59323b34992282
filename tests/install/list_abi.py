"""Prints all that a compiled C program depends on, one item a line: list_abi.py API_JSON"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def spelling(c_type: dict[str, Any]) -> str:
    length = c_type.get("array_length")
    return (
        ("const " if c_type.get("const") else "")
        + str(c_type["name"])
        + "*" * int(c_type.get("pointers", 0))
        + (f"[{length}]" if length else "")
    )


def items(flat: dict[str, Any]) -> Iterator[str]:
    for constant in flat["constants"]:
        yield f"constant {constant['name']} = ({spelling(constant['type'])}) {constant['value']}"
    for function in flat["functions"]:
        parameters = ", ".join(spelling(each["type"]) for each in function["parameters"])
        yield f"function {function['name']}({parameters}) -> {spelling(function['result'])}"
    for record in flat["records"]:
        name = record["name"]
        yield f"struct {name}: {record['size']} bytes, aligned to {record['alignment']}"
        for field in record["fields"]:
            yield f"struct {name}.{field['name']}: {spelling(field['type'])} at {field['offset']}"
    for alias in flat["typedefs"]:
        yield f"typedef {alias['name']} = {spelling(alias['type'])}"


if __name__ == "__main__":
    api = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    print("\n".join(sorted(items(api["flat"]))))
