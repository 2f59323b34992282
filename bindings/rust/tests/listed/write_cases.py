"""Writes the cases of main.rs, which Rust can't list at run time.

Usage: write_cases.py API_JSON HEADER_FACTS OUTPUT
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[4]
SCALARS = {
    "Char": "i8",
    "UChar": "u8",
    "Short": "i16",
    "UShort": "u16",
    "Int": "i32",
    "UInt": "u32",
    "Long": "i64",
    "ULong": "u64",
    "Float": "f32",
    "Double": "f64",
}
STRUCT_COUNT = 60


def field_path(record: dict[str, Any], name: str) -> str:
    """The Rust path of a C field. Fields that share an offset are in an anonymous union."""
    offsets = [field["offset"] for field in record["fields"]]
    shared = sorted({offset for offset in offsets if offsets.count(offset) > 1})
    offset = next(field["offset"] for field in record["fields"] if field["name"] == name)
    in_union = offset in shared and not record.get("is_union")
    return f"anon_{shared.index(offset) + 1}.r#{name}" if in_union else f"r#{name}"


def facts(api: dict[str, Any], listing: str) -> Iterator[str]:
    records = {record["name"]: record for record in api["raw"]["records"]}
    of_extensions = {f["name"] for f in api["raw"]["functions"] if f.get("extension")}
    yield "fn header_facts() -> Vec<Fact> { vec!["
    for line in listing.splitlines():
        kind, name, *rest = line.split("\t")
        if kind == "field":
            subject = f"{name}, {field_path(records[name], rest[0])}"
        elif kind == "function" and name in of_extensions:
            subject = f"Extensions::{name}"
        else:
            subject = name
        yield f"({json.dumps(line)}, {kind}!({subject})),"
    yield "] }"


def random_type(source: random.Random, inner_structs: int) -> str:
    # The first half of the structs has no double, so that a device without it can test them.
    allows_double = inner_structs >= STRUCT_COUNT // 2
    lane = source.choice([name for name in SCALARS if allows_double or name != "Double"])
    scalar = SCALARS[lane]
    choices = [scalar, scalar, f"{lane}{source.choice([2, 3, 4, 8, 16])}"]
    if inner_structs:
        choices.append(f"Random{source.randrange(min(inner_structs, 10))}")
    chosen = source.choice(choices)
    while source.random() < 0.2:
        chosen = f"[{chosen}; {source.randint(1, 3)}]"
    return chosen


def structs() -> Iterator[str]:
    source = random.Random(1)
    yield "random_structs! {"
    for index in range(STRUCT_COUNT):
        # The last struct has the most fields that the macro allows.
        count = 64 if index == STRUCT_COUNT - 1 else source.randint(1, 7)
        fields = ", ".join(f"f{i}: {random_type(source, index)}" for i in range(count))
        yield f"Random{index} {{ {fields} }}"
    yield "}"


def snippets() -> Iterator[str]:
    """A test for each Rust block of the docs. A block without a `main` becomes its body."""
    yield "#[allow(unused)] mod snippets {"
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^( *)```rust\n(.*?)^\1```", text, re.DOTALL | re.MULTILINE):
            code, line = block[2], text.count("\n", 0, block.start()) + 1
            if "fn main(" not in code:
                code = f"fn main() -> clframe::Result<()> {{\n{code}; Ok(()) }}"
            name = re.sub(r"\W", "_", page.stem.lower())
            yield f"mod {name}_line_{line} {{\n{code}"
            yield "#[test] fn runs() -> impl std::process::Termination { main() } }"
    yield "}"


def main() -> None:
    api_path, facts_path, output = map(Path, sys.argv[1:])
    api = json.loads(api_path.read_text(encoding="utf-8"))
    listing = facts_path.read_text(encoding="utf-8")
    text = "\n".join([*facts(api, listing), *structs(), *snippets(), ""])
    # Rewriting the same text would make Cargo compile it again.
    if not output.exists() or output.read_text(encoding="utf-8") != text:
        output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
