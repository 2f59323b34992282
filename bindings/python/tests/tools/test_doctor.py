"""`doctor`, from Python and from C, on healthy and on broken installations."""

import os
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from support import BUILD, DRIVERS, FAKE_LIBRARY, environment

POCL = (DRIVERS / "pocl/pocl.icd").read_text()
PYTHON_TOOL = (sys.executable, "-m", "clframe")
C_TOOL = (BUILD / "bin/clframe",)


def run(*command, **variables):
    options = {"env": environment(**variables), "capture_output": True, "timeout": 240}
    return subprocess.run([*map(str, command)], text=True, check=False, **options)


def doctor(*options, tool=PYTHON_TOOL, **variables):
    """The status, and each section by its title."""
    child = run(*tool, "doctor", *options, **variables)
    assert child.stderr == ""
    return child.returncode, dict(part.split("\n", 1) for part in child.stdout.split("\n\n"))


def library_that_runs(statement, folder):
    source = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
    source += f"__attribute__((constructor)) static void start(void) {{ {statement}; }}"
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", folder / "driver.so"]
    subprocess.run(command, input=source, text=True, check=True)
    return folder / "driver.so"


@pytest.mark.parametrize(("tool", "language"), [(PYTHON_TOOL, "Python 3"), (C_TOOL, "C\n")])
def test_a_healthy_installation_runs_a_kernel_on_each_device(tmp_path, tool, language):
    for name in ("pocl", "oclgrind"):
        (tmp_path / f"{name}.icd").write_text((DRIVERS / name / f"{name}.icd").read_text())
    status, report = doctor(OCL_ICD_VENDORS=tmp_path, CLFRAME_DEVICE="oclgrind", tool=tool)
    assert status == 0
    assert report["clframe"].startswith(f"  ok      {language}")
    assert "/libclframe.so" in report["clframe"]
    assert "/libOpenCL.so.1 (OpenCL ICD Loader" in report["Loader"]
    assert f"OCL_ICD_VENDORS={tmp_path}" in report["Variables"]
    assert f"pocl.icd -> {POCL.strip()}: Portable Computing Language" in report["Drivers"]
    assert report["Devices"].count("ran a test kernel") == 2
    assert "Device.preferred() is Oclgrind" in report["Devices"]
    assert report["What to do next"] == "  Nothing: OpenCL works.\n"


def test_each_icd_file_says_why_it_does_not_load(tmp_path):
    foreign = bytearray(FAKE_LIBRARY.read_bytes())
    foreign[18] = 21
    (tmp_path / "foreign.so").write_bytes(foreign)
    cases = {
        "absent.icd": ("libabsent.so\n", "No such file"),
        "bom.icd": ("\ufeff" + POCL, "BOM"),
        "crlf.icd": (POCL.replace("\n", "\r\n"), "Windows line ending"),
        "empty.icd": ("", "is empty"),
        "foreign.icd": (str(tmp_path / "foreign.so"), "built for ppc64"),
        "other.icd": ("libm.so.6", "is not an OpenCL driver"),
        "pocl.icd": (POCL, "Portable Computing Language"),
        "pocl.txt": (POCL, "end in .icd"),
        "utf16.icd": (POCL.encode("utf-16-le").decode(), "must be plain text"),
    }
    vendors = tmp_path / "my vendors é"
    vendors.mkdir()
    for name, (text, _) in cases.items():
        (vendors / name).write_bytes(text.encode())
    status, report = doctor(OCL_ICD_VENDORS=vendors)
    entries = report["Drivers"].split(f"{vendors}/")[1:]
    for entry, (name, (_, reason)) in zip(entries, cases.items(), strict=True):
        assert entry.startswith(name)
        assert reason in entry
        assert (f"{vendors}/{name}" in report["What to do next"]) == (name != "pocl.icd")
    assert status == 0


@pytest.mark.parametrize(
    ("statement", "seconds", "finding"),
    [
        ("abort()", 60, "crashed (Aborted)"),
        ('puts("no licence"); exit(3)', 60, "exited with status 3\n          no licence"),
        ("pause()", 0.5, "no answer within 0.5 s"),
        ('for (;;) puts("busy")', 0.5, "no answer within 0.5 s"),
    ],
)
def test_a_driver_that_crashes_or_hangs_is_named(tmp_path, statement, seconds, finding):
    library = library_that_runs(statement, tmp_path)
    status, report = doctor("--timeout", seconds, OCL_ICD_VENDORS=library)
    assert status == 1
    assert finding in report["Drivers"]
    assert str(library) in report["What to do next"]


@pytest.mark.parametrize(
    ("variables", "section", "finding", "advice"),
    [
        ({"CLFRAME_LIBRARY": "/no/lib.so"}, "clframe", "does not exist", "unset CLFRAME_LIBRARY"),
        ({"CLFRAME_OPENCL": "/no/lib.so"}, "Loader", "/no/lib.so", "unset CLFRAME_OPENCL"),
        ({"CLFRAME_OPENCL": "libm.so.6"}, "Loader", "not an OpenCL loader", "CLFRAME_OPENCL"),
        ({"CLFRAME_DEVICE": "Quantum"}, "Devices", "Quantum", "Set CLFRAME_DEVICE"),
        ({"FAKE_OPENCL": "platforms 0"}, "Drivers", "offers no platform", "/dev/dri"),
        ({"FAKE_OPENCL": "devices 0 0"}, "Devices", "Fake 0 has no device", "/dev/dri"),
        ({"FAKE_OPENCL": "fail clBuildProgram always -11"}, "Devices", "clBuildProgram", "Update"),
        ({}, "Devices", "wrong result", "Update the driver of Fake device 0.0"),
    ],
)
def test_a_fault_is_named_with_what_to_do(variables, section, finding, advice):
    status, report = doctor(OCL_ICD_VENDORS=DRIVERS / "fake", **variables)
    assert status == 1
    assert finding in report[section]
    assert advice in report["What to do next"]


def test_rusticl_without_its_variable_gets_that_advice():
    status, report = doctor(OCL_ICD_VENDORS=DRIVERS / "rusticl", RUSTICL_ENABLE=None)
    assert status == 1
    assert "rusticl has no device" in report["Devices"]
    assert "set RUSTICL_ENABLE" in report["What to do next"]


def test_pocl_without_a_linker_gets_that_advice(tmp_path):
    variables = {"PATH": tmp_path, "POCL_CACHE_DIR": tmp_path, "CLFRAME_CACHE": "off"}
    status, report = doctor(OCL_ICD_VENDORS=DRIVERS / "pocl-debian", **variables)
    assert status == 1
    assert "Put ld on the PATH" in report["What to do next"]


NEWER_DRIVER = """
#include <string.h>
void __cxa_demangle(void);
static int info(void* platform, unsigned query, size_t size, char* text, size_t* needed) {
  __cxa_demangle();
  strcpy(text, "Newer");
  return 0;
}
static void *table[2] = {0, info}, *platform = table;
static int platforms(unsigned room, void** found, unsigned* count) {
  if (count) *count = 1;
  if (found) *found = &platform;
  return 0;
}
void* clGetExtensionFunctionAddress(const char* name) { return platforms; }
"""


def driver_that_needs_a_newer_cpp_library(folder, *options):
    """Builds the driver beside a stand-in for a libstdc++ that is newer than any system's."""

    def link(name, source, *options):
        command = ["cc", "-shared", "-fPIC", "-o", folder / name, "-xc", "-", "-xnone", *options]
        subprocess.run(command, input=source, text=True, check=True)

    folder.mkdir()
    (folder / "versions").write_text("GLIBCXX_9.9.9 { global: *; };")
    naming = ["-Wl,-soname,libstdc++.so.6", f"-Wl,--version-script={folder}/versions"]
    link("libstdc++.so.6", "void __cxa_demangle(void) {}", *naming)
    link("driver.so", NEWER_DRIVER, folder / "libstdc++.so.6", *options)
    return folder / "driver.so"


def test_a_driver_that_an_old_cpp_library_hides_gets_its_own_preloaded(tmp_path):
    driver = driver_that_needs_a_newer_cpp_library(tmp_path / "a driver", "-Wl,-rpath,$ORIGIN")
    status, report = doctor(OCL_ICD_VENDORS=driver)
    assert status == 1
    assert "version `GLIBCXX_9.9.9' not found" in report["Drivers"] + report["Devices"]
    assert "needs a libstdc++ that has GLIBCXX_9.9.9" in report["What to do next"]
    assert f"LD_PRELOAD='{driver.parent}/libstdc++.so.6'" in report["What to do next"]
    assert "OCL_ICD_VENDORS" not in report["What to do next"]


def test_a_driver_that_finds_only_an_old_cpp_library_is_not_called_damaged(tmp_path):
    status, report = doctor(OCL_ICD_VENDORS=driver_that_needs_a_newer_cpp_library(tmp_path / "d"))
    assert status == 1
    assert "Name a newer libstdc++.so.6 in LD_PRELOAD" in report["What to do next"]
    assert "Install the driver" not in report["What to do next"]


def test_following_the_advice_makes_intels_driver_work():
    intel = {"OCL_ICD_VENDORS": DRIVERS / "intel/intel.icd"}
    status, report = doctor(**intel)
    if status != 0:  # This system's libstdc++ is too old for the driver, as Debian 12's is.
        (preload,) = shlex.split(report["What to do next"].split("LD_PRELOAD=")[1])
        status, report = doctor(**intel, LD_PRELOAD=preload)
    assert (status, report["What to do next"]) == (0, "  Nothing: OpenCL works.\n")


def test_without_a_driver_it_says_what_to_install(tmp_path):
    status, report = doctor(OCL_ICD_VENDORS=tmp_path)
    assert status == 1
    assert "the folder is empty" in report["Drivers"]
    assert "pocl-opencl-icd" in report["What to do next"]


def test_a_variable_that_the_loader_ignores_is_found_out(tmp_path):
    status, report = doctor(OCL_ICD_VENDORS=tmp_path, OCL_ICD_FILENAMES=FAKE_LIBRARY)
    assert status == 1
    assert "Fake 0 starts by itself, but the loader does not list it" in report["Devices"]
    assert "ignores OCL_ICD_FILENAMES" in report["What to do next"]


def test_what_a_driver_prints_is_no_part_of_the_report(tmp_path):
    chatter = 'for (int i = 0; i < 500000; ++i) printf("chatter")'
    library = library_that_runs(chatter, tmp_path)
    status, report = doctor(OCL_ICD_VENDORS=library, tool=C_TOOL)
    assert status == 1
    assert "is not an OpenCL driver" in report["Drivers"]
    assert "chatter" not in str(report)


def test_a_driver_that_only_fails_beside_another_is_told_apart(tmp_path):
    source = NEWER_DRIVER.replace("  __cxa_demangle();\n", "") + (
        "#include <dlfcn.h>\n#include <stdlib.h>\n"
        "__attribute__((constructor)) static void start(void) {"
        f'  if (dlopen("{FAKE_LIBRARY}", RTLD_LAZY | RTLD_NOLOAD)) abort(); }}'
    )
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "jealous.so"]
    subprocess.run(command, input=source, text=True, check=True)
    status, report = doctor(
        OCL_ICD_VENDORS=DRIVERS / "fake", OCL_ICD_FILENAMES=tmp_path / "jealous.so", tool=C_TOOL
    )
    assert status == 1
    assert "Newer starts by itself, but the loader does not list it" in report["Devices"]
    assert "conflicts with a library that is loaded before it" in report["What to do next"]


@pytest.mark.parametrize(
    ("vendors", "finding"),
    [("absent.icd", "it can't be read: No such file"), ("", "it can't be listed: No such file")],
)
def test_a_missing_file_or_folder_of_vendors_is_named(tmp_path, vendors, finding):
    variables = {"OPENCL_VENDOR_PATH": tmp_path / "absent", "OCL_ICD_VENDORS": vendors or None}
    status, report = doctor(**variables, tool=C_TOOL)
    assert status == 1
    assert finding in report["Drivers"]


def test_a_conda_environments_loader_has_its_own_vendors(tmp_path):
    for folder in ("conda-meta", "lib", "etc/OpenCL/vendors"):
        (tmp_path / folder).mkdir(parents=True)
    loader = shutil.copy(FAKE_LIBRARY, tmp_path / "lib/libOpenCL.so.1")
    _, report = doctor(CLFRAME_OPENCL=loader, OCL_ICD_VENDORS=None, tool=C_TOOL)
    assert f"{tmp_path}/etc/OpenCL/vendors: the folder is empty" in report["Drivers"]


@pytest.mark.parametrize("tool", [PYTHON_TOOL, C_TOOL])
@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "1e9", "5s", ""])
def test_a_timeout_that_is_no_time_is_refused(tool, seconds):
    child = run(*tool, "doctor", "--timeout", seconds)
    assert (child.returncode, child.stdout) == (2, "")
    assert seconds in child.stderr.splitlines()[-1]


def test_ctrl_c_does_not_wait_for_a_driver_that_hangs(tmp_path):
    variables = environment(OCL_ICD_VENDORS=library_that_runs("sleep(30)", tmp_path))
    command = [*PYTHON_TOOL, "doctor"]
    with subprocess.Popen(
        command, env=variables, stdout=subprocess.PIPE, start_new_session=True
    ) as child:
        while child.stdout.readline() not in (b"Loader\n", b""):
            pass
        os.killpg(child.pid, signal.SIGINT)
        assert b"What to do next" not in child.stdout.read()
    assert child.returncode == -signal.SIGINT
