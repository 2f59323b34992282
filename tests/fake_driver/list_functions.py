"""Writes the fake driver's tables of functions and extensions: list_functions.py CL_FOLDER OUT."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

HEADERS = ["cl.h", "cl_ext.h", "cl_gl.h", "cl_egl.h"]
KINDS = {
    "cl_platform_id": "platform",
    "cl_device_id": "device",
    "cl_context": "context",
    "cl_command_queue": "queue",
    "cl_mem": "mem",
    "cl_sampler": "sampler",
    "cl_program": "program",
    "cl_kernel": "kernel",
    "cl_event": "event",
    "cl_command_buffer_khr": "extension",
    "cl_mutable_command_khr": "extension",
    "cl_semaphore_khr": "extension",
    "cl_accelerator_intel": "extension",
}
# A driver that offers the second version of the ICD protocol must also tag its dispatch table.
LEFT_OUT = {"clIcdGetFunctionAddressForPlatformKHR", "clIcdSetPlatformDispatchDataKHR"}
PROTOTYPE = re.compile(
    r"#define (?P<marker>cl_\w+) 1"
    r"|extern CL_API_ENTRY (?:CL_API_PREFIX\w+ )?(?P<result>[\w *]+?) ?CL_API_CALL "
    r"(?P<name>cl\w+) ?\((?P<parameters>[^;]*)\) ?(?P<suffix>\w*) ?;"
)


@dataclass
class Parameter:
    text: str
    name: str
    type: str


@dataclass
class Function:
    name: str
    result: str
    parameters: list[Parameter]
    version: int
    extension: str


def read(path: Path) -> str:
    text = re.sub(r"/\*.*?\*/|//[^\n]*", " ", path.read_text(encoding="utf-8"), flags=re.S)
    return re.sub(r"\s+", " ", text)


def parse_parameter(text: str) -> Parameter:
    if callback := re.search(r"CL_CALLBACK ?\* ?(\w+)", text):
        return Parameter(text, callback[1], "callback*")
    name = re.findall(r"\w+", text)[-1]
    spelling = text[: text.rindex(name)].replace("const ", "const_").replace(" ", "")
    return Parameter(text, name, spelling + ("*" if text.endswith("]") else ""))


def parse_functions(text: str) -> list[Function]:
    functions, extension = [], ""
    for match in PROTOTYPE.finditer(text):
        if match["marker"]:
            extension = match["marker"]
            continue
        texts = [part.strip() for part in re.split(r",(?![^(]*\))", match["parameters"])]
        parameters = [parse_parameter(part) for part in texts if part != "void"]
        version = 0 if extension else introduced(match["suffix"])
        functions.append(Function(match["name"], match["result"], parameters, version, extension))
    return functions


def introduced(suffix: str) -> int:
    """A deprecated function's suffix has its last version. All but one of them date from 1.0."""
    major, minor = (int(digit) for digit in re.findall(r"\d", suffix))
    return 100 if suffix.endswith("DEPRECATED") and major == 1 else 100 * major + minor


def form_of(function: Function, index: int) -> str:
    """How a parameter is checked and traced: its Form, its Kind and its length."""
    parameter = function.parameters[index]
    name, spelling = parameter.name, parameter.type
    element = spelling.removeprefix("const_").removesuffix("*")
    names = [other.name for other in function.parameters]
    counts = [
        i for i in range(index) if names[i].startswith("num_") or names[i] in ("count", "work_dim")
    ]
    if spelling in KINDS:
        return f"Form::handle, Kind::{KINDS[spelling]}"
    if element in KINDS and counts and (spelling.startswith("const_") or name == "queues"):
        return f"Form::handles, Kind::{KINDS[element]}, {counts[-1]}"
    if spelling in ("cl_event*", "cl_mutable_command_khr*"):
        return f"Form::new_handle, Kind::{KINDS[element]}"
    if name == "errcode_ret":
        return "Form::status"
    if re.search("(origin|^region)$", name):
        return "Form::fixed_sizes, {}, 3"
    if name == "buffer_create_info":
        return "Form::fixed_sizes, {}, 2"
    if spelling == "const_size_t*" and counts:
        return f"Form::sizes, {{}}, {counts[-1]}"
    size = {"arg_value": "arg_size", "pattern": "pattern_size"}.get(name)
    if size in names:
        return f"Form::bytes, {{}}, {names.index(size)}"
    if spelling.endswith("*") and re.match(r"const_cl_\w+_propert", spelling):
        return "Form::properties"
    fixed = {
        "const_char*": "text",
        "const_cl_image_format*": "image_format",
        "const_cl_image_desc*": "image_desc",
        "cl_int": "integer",
        "int": "integer",
    }
    if spelling in fixed:
        return f"Form::{fixed[spelling]}"
    if name == "param_name":
        return "Form::query"
    return "Form::pointer" if spelling.endswith("*") else "Form::number"


def twin_of(function: Function, core: dict[str, Function]) -> str:
    twin = core.get(re.sub("(KHR|EXT|ARM|INTEL)$", "", function.name))
    same = twin is not None and len(twin.parameters) == len(function.parameters)
    return f"run<core::{twin.name}>" if twin and same else "nullptr"


def function_row(function: Function, core: dict[str, Function]) -> str:
    forms = ", ".join(
        f'{{"{parameter.name}", {form_of(function, index)}}}'
        for index, parameter in enumerate(function.parameters)
    )
    result = {"cl_int": "Form::status", "void": "Form::nothing"}.get(
        function.result, "Form::pointer"
    )
    if function.result in KINDS:
        result = f"Form::handle, Kind::{KINDS[function.result]}"
    return (
        f'FAKE_DESCRIPTION("{function.name}", {function.version}, "{function.extension}", '
        f'{twin_of(function, core)}, {{"", {result}}}, {{{forms}}})'
    )


def main() -> None:
    folder, out = Path(sys.argv[1]), Path(sys.argv[2])
    text = " ".join(read(folder / header) for header in HEADERS)
    functions = [function for function in parse_functions(text) if function.name not in LEFT_OUT]
    core = {function.name: function for function in functions if not function.extension}
    slots = set(re.findall(r"(\w+)_t \* ?\1;", read(folder / "cl_icd.h")))
    rows = []
    for function in functions:
        rows.append(function_row(function, core))
        rows.append(f"FAKE_{'EXTENSION_' if function.extension else 'CORE_'}NAME({function.name})")
        if function.name in slots:
            declarations = ", ".join(parameter.text for parameter in function.parameters)
            arguments = ", ".join(parameter.name for parameter in function.parameters)
            rows.append(
                f"FAKE_SLOT({function.result}, {function.name}, ({declarations}), ({arguments}))"
            )
    for name in re.findall(r"#define (cl_\w+) 1", text):
        rows.append(f'FAKE_EXTENSION("{name}", {name.upper()}_EXTENSION_VERSION)')
    macros = sorted({row.split("(")[0] for row in rows})
    lines = [f"#ifndef {macro}\n#define {macro}(...)\n#endif" for macro in macros]
    lines += rows + [f"#undef {macro}" for macro in macros]
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
