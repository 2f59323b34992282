"""The command line of `clframe-gen library`, and what it says of bad input."""

import ast
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).with_name("fixtures")
START = "format: 1\nname: Mine\nheaders: mine.h\nfiles: libmine.so\n"


def run(*arguments, folder):
    command = [Path(os.environ["BUILD"]) / "bin/clframe-gen", "library", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


@pytest.fixture
def bind(tmp_path):
    """Gives the messages, and the module's text or None."""

    def generate(header, rules="", start=START):
        (tmp_path / "mine.h").write_text(f"#include <CL/cl.h>\n{header}\n")
        (tmp_path / "mine.yaml").write_text(start + rules)
        result = run("mine.yaml", "--python", "mine.py", folder=tmp_path)
        module = tmp_path / "mine.py"
        assert result.returncode == (0 if module.exists() else 1), result.stderr
        return result.stderr, module.read_text() if module.exists() else None

    return generate


@pytest.mark.parametrize(
    ("name", "header", "pattern", "unbound"),
    [
        ("clblast", "clblast_c.h", r"PUBLIC_API (CLBlast\w+)\(", set()),
        (
            "clfft",
            "clFFT.h",
            r"clfftStatus\s+(clfft\w+)\s*\(",
            {"InitSetupData", "Setup", "Teardown", "DestroyPlan", "SetPlanCallback"},
        ),
    ],
)
def test_every_function_is_bound_or_listed(tmp_path, name, header, pattern, unbound):
    assert run(name, "--python", "made.py", folder=tmp_path).stderr == ""
    text = (tmp_path / "made.py").read_text()
    listed = set(re.findall(r"^ +(\w+): ", ast.get_docstring(ast.parse(text)), re.MULTILINE))
    bound = set(re.findall(r'_LIBRARY,\n +"(\w+)', text))
    assert listed == {name + each for each in unbound}
    assert bound | listed == set(re.findall(pattern, Path("/usr/include", header).read_text()))
    if name == "clblast":
        assert re.findall(r"(\w+) memory\s+any", text) == ["temp_buffer"] * 5


@pytest.mark.parametrize(
    "target", [["--python", "a.py"], ["--rust", "a.rs"], ["--java", ".", "--package", "a"]]
)
def test_crlf_a_bom_and_spaces_change_nothing_and_check_sees_a_change(tmp_path, target):
    folder = tmp_path / "my library"
    folder.mkdir()
    for name in ("acme.h", "acme.yaml"):
        text = (HERE / name).read_bytes().replace(b"\n", b"\r\n")
        (folder / name).write_bytes(b"\xef\xbb\xbf" + text)
    check = ("my library/acme.yaml", *target, "--check")
    assert "missing" in run(*check, folder=tmp_path).stderr
    assert run(HERE / "acme.yaml", *target, folder=tmp_path).stderr == ""
    assert run(*check, folder=tmp_path).returncode == 0
    with (folder / "acme.h").open("a") as header:
        header.write("int acme_new(void);\n")
    assert "stale" in run(*check, folder=tmp_path).stderr


def test_a_header_elsewhere_is_found_with_its_folder(tmp_path):
    shutil.copy(HERE / "acme.yaml", tmp_path)
    errors = run("acme.yaml", "--rust", "a.rs", folder=tmp_path).stderr
    assert 'acme.yaml:3:10: error: the header acme.h was not found. Build it from "acme' in errors
    assert run("acme.yaml", "-I", HERE, "--rust", "a.rs", folder=tmp_path).returncode == 0


def test_an_unknown_name_gets_the_known_ones(tmp_path):
    errors = run("clblas", "--python", "a.py", folder=tmp_path).stderr
    assert "(clblast, clfft); did you mean 'clblast'?" in errors


@pytest.mark.parametrize(
    ("declaration", "advice"),
    [
        ("int f(float* x);", "x (float *) is a pointer that no rule explains"),
        ("int f(const char* name);", "give it a role"),
        ("int f(cl_command_queue* queue);", "give it a role"),
        ("int f(int sizes[3]);", "give it a role"),
        ("int f(void* data);", "add 'value: 0'"),
        ("int f(void (*callback)(int));", "add 'value: 0'"),
        ("typedef struct plan* plan; int f(plan p);", "list its type under 'handles'"),
        ("int f(cl_float4 v);", "is of a type that can't be bound"),
        ("int f(int n, ...);", "variadic"),
        ("const char* f(void);", "add 'result: text'"),
        ("cl_mem f(void);", "'owner: caller'"),
        ("int f(cl_mem x, cl_command_queue a, cl_command_queue b);", "takes one queue"),
    ],
)
def test_what_no_rule_explains_is_left_out_with_advice(bind, declaration, advice):
    messages, module = bind(declaration + "\nint g(void);")
    assert re.search(r"mine\.h:2:\d+: warning: f is left out: .*" + re.escape(advice), messages)
    assert "def g(" in module
    assert "def f(" not in module


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("prefix: a", "5:1: error: unknown key 'prefix'; did you mean 'prefixes'?"),
        ("functions: {f: {holds: flaot}}", "did you mean 'float'?"),
        ("functions: {f: {parameters: {p: output}}}", "'output' is not one of"),
        ("functions: {f: {parameters: {p: event}}}", "the role 'event' does not suit p (int *)"),
        ("functions: {f: {parameters: {p: out, n: {holds: int}}}}", "'holds' does not apply to n"),
        ("functions: {f: {parameters: {x: {length: m}}}}", "f has no integer parameter 'm'"),
        ("functions: {f: {parameters: {x: {length: n +}}}}", "a formula has"),
        ("functions: {f: {parameters: {x: {length: (n}}}}", "a formula has"),
        ("functions: {f: {parameters: {x: {length: n n}}}}", "a formula has"),
        ("functions: [f]", "expected a map"),
        ("names: {g: h}", "g and h would both be named h"),
        ("names: {g: 'a b'}", "is no name"),
        ("setup: gg", "the library has no function 'gg'"),
        ("setup: f", "all must be pointers"),
        ("status: {type: code}", "no function gives a 'code'"),
        ("status: {type: int, success: FINE}", "neither a status code nor a number"),
        ("handles: {plan: {destroy: g}}", "g must take only a plan"),
        ("leave_out: {g: ''}", "give the reason"),
        ("leave_out: {'*': no}", "no function of the headers could be bound"),
        ("a: [", "error"),
    ],
)
def test_a_mistake_is_located_and_nothing_is_written(bind, rules, message):
    messages, module = bind("int f(cl_mem x, int n, int* p); int g(void); int h(void);", rules)
    assert module is None
    assert message in messages
    assert re.search(r"mine\.(yaml|h):\d+:\d+: error", messages)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("", "'format: 1'"),
        ("- a", "'format: 1'"),
        ("format: 2", "reads only format 1"),
        ("format: 1", "'headers' is missing"),
    ],
)
def test_a_file_needs_its_format_and_its_keys(bind, start, message):
    assert message in bind("int g(void);", start=start)[0]


def test_a_header_that_does_not_compile_gets_clangs_message(bind):
    messages, module = bind("#include <absent.h>")
    assert module is None
    assert "mine.h:2:10: error: 'absent.h' file not found; add its folder" in messages


def test_a_rule_that_matches_nothing_is_a_warning(bind):
    rules = "functions: {gg: {holds: int}, g: {parameters: {x: out}}}"
    messages, module = bind("#include <stdlib.h>\n#include <limits.h>\nint g(void);", rules)
    assert "'gg' matches nothing in the headers" in messages
    assert "'x' matches nothing in the parameters of g" in messages
    assert module is not None
