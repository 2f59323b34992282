"""Writes a header that uses other languages' reserved words as names: `keywords.py FOLDER`."""

import sys
from pathlib import Path

# Each is a plain name in C.
WORDS = """
abstract alignof and as assert async await become bitand bool boolean box byte catch class cls
compl concept constexpr crate decltype def del delete dyn elif except explicit export extends
false final finally fn friend from gen global impl implements import in instanceof interface is
lambda let loop macro match mod move mut mutable namespace native new noexcept nonlocal not null
nullptr operator or override package pass priv private protected pub public raise record ref
requires self super synchronized template this throw throws trait transient true try type typeid
typename unsafe use using var virtual where with xor yield
arena bytes call context count errno error frame id len list object options property queue receiver
result size status str token value
allocator answer edit fetch function made operation spec
"""
# A second method of one of these names is an error that asks for another name.
TAKEN_BY_SAMPLER = {"context", "id", "new"}
# The vendor's fixture has a function of this name.
DECLARED_ELSEWHERE = {"match"}
TYPES = "box error frame list object option result self string type vec version_range"


def header() -> str:
    lines = ["#define cl_test_keywords 1", "typedef cl_uint cl_keyword;", "/* cl_keyword */"]
    words = WORDS.split()
    lines += [f"#define CL_KEYWORD_{word.upper()} {i}" for i, word in enumerate(words)]
    fields = [f"cl_uint {word}" for word in words]
    for start in range(0, len(words), 20):
        some = fields[start : start + 20]
        lines += [
            f"typedef struct {{ {'; '.join(some)}; }} cl_words{start};",
            f"cl_int clTakeWords{start}(cl_kernel k, const cl_words{start}* w, {', '.join(some)});",
        ]
    methods = [word for word in words if word not in TAKEN_BY_SAMPLER | DECLARED_ELSEWHERE]
    lines += [f"cl_int cl{word.title()}(cl_sampler sampler, cl_keyword key);" for word in methods]
    for word in TYPES.split():
        lines += [
            f"typedef struct {{ cl_uint number; }} cl_{word};",
            f"cl_int clTake{word.title().replace('_', '')}(cl_event event, const cl_{word}* item);",
        ]
    lines += ["typedef cl_uint cl_span;", "cl_int clTakeSpan(cl_event event, cl_span item);"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1], "keywords.h").write_text(header())
    Path(sys.argv[1], "keywords.yaml").write_text("headers: {vendor: keywords.h}\n")
