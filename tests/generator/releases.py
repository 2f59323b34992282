"""Derives headers that play other releases: `releases.py 2020|3.1|future SOURCE DESTINATION`."""

import re
import shutil
import sys
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
LINKAGE_END = "#ifdef __cplusplus\n}"


def copy_headers(source: Path, destination: Path) -> Path:
    """Copies the C headers of `source`/CL, and returns the new CL folder."""
    folder = destination / "CL"
    folder.mkdir(parents=True, exist_ok=True)
    for header in (source / "CL").glob("*.h"):
        shutil.copyfile(header, folder / header.name)
    return folder


def edit(header: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, header.read_text(), flags=re.DOTALL)
    assert count > 0, f"{header} has nothing like {pattern}"
    header.write_text(text)


def append(header: Path, text: str) -> None:
    before, end, after = header.read_text().rpartition(LINKAGE_END)
    header.write_text(before + text + end + after)


def add_version(folder: Path, major: int, minor: int, declarations: Path) -> None:
    """Adds a version to the headers, with the core.h and extension.h of `declarations`."""
    target, name = f"{major}{minor}0", f"VERSION_{major}_{minor}"
    edit(folder / "cl_version.h", "!= 300\n", f"!= 300 && CL_TARGET_OPENCL_VERSION != {target}\n")
    edit(
        folder / "cl_version.h",
        r"/\* OpenCL Version \*/",
        f"#if CL_TARGET_OPENCL_VERSION >= {target}\n#define CL_{name} 1\n#endif",
    )
    append(folder / "cl_platform.h", f"#define CL_API_SUFFIX__{name} CL_API_SUFFIX_COMMON\n")
    append(folder / "cl.h", (declarations / "core.h").read_text())
    append(folder / "cl_ext.h", (declarations / "extension.h").read_text())


def play_3_1(pinned: Path, destination: Path) -> None:
    """Gives the pinned headers what those of OpenCL 3.1 add, and the one name that they change."""
    folder = copy_headers(pinned, destination)
    add_version(folder, 3, 1, FIXTURES / "3.1")
    edit(folder / "cl_ext.h", "COMMAND_BUFFER_STATE_PENDING", "COMMAND_BUFFER_STATE_FINALIZED")


def play_future(pinned: Path, destination: Path) -> None:
    add_version(copy_headers(pinned, destination), 4, 0, FIXTURES / "future")


def play_2020(hand_written: Path, destination: Path) -> None:
    """Gives the 2023 headers the ways in which those of June 2020 differ in kind."""
    folder = copy_headers(hand_written, destination)
    core, extensions, gl = folder / "cl.h", folder / "cl_ext.h", folder / "cl_gl.h"
    edit(folder / "cl_version.h", "VERSION 300", "VERSION 220")
    for header in (folder / "cl_platform.h", core, extensions, gl):
        edit(header, r"CL_API_((SUF|PRE)FIX__VERSION_\d_\d_DEPRECATED)", r"CL_EXT_\1")
    edit(core, r"typedef cl_properties\b", "typedef cl_bitfield")
    edit(extensions, r"cl_properties(\s+cl_queue_properties_khr)", r"cl_bitfield\1")
    edit(core, r"\b(buffer|host)_origin\b", r"\1_offset")
    edit(core, r"extern[\w\s]+clSetContextDestructorCallback[^;]+;", "")
    edit(gl, r"cl_GLsync\s+sync", "cl_GLsync cl_GLsync")

    text = extensions.read_text()
    start = text.rindex("/*", 0, text.index("* cl_intel_exec_by_local_thread"))
    (folder / "cl_ext_intel.h").write_text(text[start : text.rindex(LINKAGE_END)])
    extensions.write_text(text[:start] + text[text.rindex(LINKAGE_END) :])

    gl_event = r"#define CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR[^;]+;"
    (folder / "cl_gl_ext.h").write_text(re.findall(gl_event, gl.read_text())[0])
    edit(gl, gl_event, "")


if __name__ == "__main__":
    play = {"2020": play_2020, "3.1": play_3_1, "future": play_future}[sys.argv[1]]
    play(Path(sys.argv[2]), Path(sys.argv[3]))
