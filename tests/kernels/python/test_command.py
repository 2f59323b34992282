"""The command itself, which is on the path. The tests that launch need one real driver."""

import importlib.util
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import clframe as cl

CASES = Path(__file__).parents[1] / "cases"
FILL = "kernel void fill(global int* out) { *out = VALUE; }\n"
TARGETS = {
    "python": (["--python", "out/m.py"], "out/m.py"),
    "rust": (["--rust", "out/m.rs"], "out/m.rs"),
    "java": (["--java", "out", "--package", "a.generated"], "out/a/generated/Samples.java"),
}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def write(name: str, text: str | bytes) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)


def run(*arguments: str | Path, status: int = 0) -> str:
    done = subprocess.run(["clframe-gen", "kernels", *arguments], capture_output=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr.decode(errors="replace")


def module_of(*arguments: str) -> Any:
    """Generates and loads a module, and then removes every file."""
    run(*arguments, "--python", "module.py")
    spec = importlib.util.spec_from_file_location("module", "module.py")
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    exec(compile(Path("module.py").read_bytes(), "module.py", "exec"), module.__dict__)
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return module


def filled(queue: Any, kernels: Any) -> int:
    out = queue.zeros(1, np.int32)
    kernels.fill(queue, 1, out)
    return int(out.tolist()[0])


@pytest.mark.parametrize("language", TARGETS)
def test_output_depends_on_neither_paths_nor_line_ends(language: str) -> None:
    options, output = TARGETS[language]
    run(CASES / "samples.cl", *options)
    for path in CASES.rglob("*.[ch]*"):
        text = path.read_bytes().replace(b"\n", b"\r\n").rstrip()
        write(f"a 'fol der'/{path.relative_to(CASES)}", b"\xef\xbb\xbf" + text)
    run("a 'fol der'/samples.cl", *options, "--check")
    assert str(CASES) not in Path(output).read_text(encoding="utf-8")


@pytest.mark.parametrize("language", TARGETS)
def test_check_finds_a_missing_or_stale_module(language: str) -> None:
    options, output = TARGETS[language]
    shutil.copytree(CASES, "cases")
    assert "missing" in run("cases/samples.cl", *options, "--check", status=1)
    assert not Path("out").exists()
    neighbour = str(Path(output).with_name("mine.txt"))
    write(neighbour, "mine")
    run("cases/samples.cl", *options)
    before = Path(output).read_bytes()
    write("cases/shared/other_way.h", "#define BIAS 7\n")
    assert "stale" in run("cases/samples.cl", *options, "--check", status=1)
    assert (Path(output).read_bytes(), Path(neighbour).read_text()) == (before, "mine")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nkernel void k() { x = 1; }", "k.cl:2:19: error: use of undeclared identifier 'x'"),
        ('#include "bad.h"\n', "bad.h:3:1: error: unknown type name 'flaot'"),
        ('\n#include "no.h"', "k.cl:2:10: error: 'no.h' file not found; give its folder with -I"),
        ("kernel void k() {\n", "error: expected '}'"),
        ("kernel void k(int* p) {}", "k.cl:1:20: error: pointer arguments to kernel functions"),
        ("struct s { int a : 3; };", "k.cl:1:16: error: bit-fields are not supported"),
        ("kernel void k(global long long* p) {}", "parameter p: the host has no type for"),
        ("int f() { return 1; }", "the file defines no kernel"),
        ("", "the file defines no kernel"),
        (FILL.encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_reported_and_nothing_is_written(source: str | bytes, message: str) -> None:
    write("k.cl", source)
    write("bad.h", "\n\nflaot x;")
    write("k.py", "earlier")
    assert message in run("k.cl", "--python", "k.py", status=1)
    assert Path("k.py").read_text() == "earlier"
    assert sorted(os.listdir()) == ["bad.h", "k.cl", "k.py"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("k.cl", 2, "Exactly 1 option"),
        ("k.cl --python a --rust b", 2, "Exactly 1 option"),
        ("k.cl --java out", 2, "--package"),
        ("k.cl --java out --package a.int", 2, "not the name of a Java package"),
        ("k.cl --python a -D 1=2", 2, "name of a macro"),
        ("k.cl --python a -I nowhere", 2, "nowhere"),
        ("none.cl --python a", 1, "none.cl: error: can't read the file"),
        ("k.cl -DVALUE --python k.cl", 1, "this file is an input"),
    ],
)
def test_wrong_options_are_refused(options: str, status: int, message: str) -> None:
    write("k.cl", FILL)
    assert message in run(*options.split(), status=status)
    assert (os.listdir(), Path("k.cl").read_text()) == (["k.cl"], FILL)


def test_a_define_is_a_default_for_run_time(queue: Any) -> None:
    write("2d-fill.cl", FILL)
    module = module_of("2d-fill.cl", "-D", "VALUE=1", "-DVALUE=TWICE(3)", "-D", "TWICE(x)=(2 * x)")
    assert filled(queue, module.N2dFill(queue.context)) == 6
    assert filled(queue, module.N2dFill(queue.context, defines={"VALUE": 9})) == 9


def test_includes_of_one_name_stay_apart(queue: Any) -> None:
    write("src/k.cl", '#include "a.h"\n#include <a.h>\n#include "../up/b.h"\n' + FILL)
    write("src/a.h", "#define ONE 1\n")
    write("lib/a.h", "#pragma once\nconstant int two = 20;\n")
    write("up/b.h", '#include "a.h"\n#include "../lib/a.h"\n#define VALUE (ONE + two + THREE)\n')
    write("up/a.h", "#define THREE 300\n")
    assert filled(queue, module_of("src/k.cl", "-I", "lib").K(queue.context)) == 321


def test_a_computed_include_is_embedded_and_fixed(queue: Any) -> None:
    write("k.cl", '#ifndef PART\n#define PART "a.h"\n#endif\n#include PART // Chosen.\n' + FILL)
    write("a.h", "#define VALUE 4\n")
    module = module_of("k.cl")
    assert filled(queue, module.K(queue.context)) == 4
    with pytest.raises(cl.Error, match=r'PART="b\.h" changes the file that is included through'):
        module.K(queue.context, defines={"PART": '"b.h"'})


def test_bytes_that_are_not_utf8_keep_their_values(queue: Any) -> None:
    source = b'\x0c// Caf\xe9 \xe2\x80\xae\n#define VALUE (uchar)"\xe9"[0]\n// D\xe9j\xe0\n'
    write("k.cl", source + FILL.encode())
    assert filled(queue, module_of("k.cl").K(queue.context)) == 0xE9


def test_a_type_that_the_drivers_macros_choose_is_refused(queue: Any) -> None:
    # This stands in for cl_khr_fp64: only the generator's compiler sees the file as an include.
    choice = "#if __INCLUDE_LEVEL__\ntypedef float T;\n#else\ntypedef int T;\n#endif\n"
    write("k.cl", choice + "kernel void k(T value) {}")
    with pytest.raises(cl.Error, match=r"this device's compiler.* the signature of kernel k,"):
        module_of("k.cl").K(queue.context)


def test_macros_after_a_declaration_do_not_disturb_the_checks(queue: Any) -> None:
    struct = "struct k { int length, x; };\nkernel void other(struct k k) {}\n"
    write("k.cl", f"#define VALUE 5\n{struct}{FILL}#define x 3\n#define int float")
    module = module_of("k.cl")
    assert filled(queue, module.K(queue.context, "-Werror")) == 5
    assert module.K_.offsets == {"length": 0, "x": 4}


@pytest.mark.parametrize(
    ("body", "options", "standard"),
    [
        ("*p = intel_sub_group_shuffle(1, 0);", [], None),
        ("*p = work_group_reduce_add(1);", [], "CL2.0+"),
        ("*p = 1;", ["--cl-std", "CL3.0"], "CL3.0"),
    ],
)
def test_the_oldest_standard_that_compiles_is_chosen(
    body: str, options: list[str], standard: str | None
) -> None:
    write("k.cl", f"kernel void k(global int* p) {{ {body} }}")
    lines = module_of("k.cl", *options)._SOURCE.splitlines()
    found = [line.split()[-1] for line in lines if line.startswith("// standard")]
    assert found == ([standard] if standard else [])
