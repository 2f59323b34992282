"""What is inside the packages of build/dist. Nothing is run, so this covers every platform."""

import hashlib
import json
import os
import re
import struct
import subprocess
import tarfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import lief
import pytest

ROOT, DIST, VERSION = Path(os.environ["ROOT"]), Path(os.environ["DIST"]), os.environ["VERSION"]
JAR = DIST / f"clframe-{VERSION}.jar"
NATIVE = "org/clframe/internal/native/"
# For each wheel's tag, its library's place in the jar, and the processor that it must be built for.
PLATFORMS = {
    "manylinux2014_x86_64": ("linux-x86_64/libclframe.so", lief.Header.ARCHITECTURES.X86_64),
    "manylinux2014_aarch64": ("linux-aarch64/libclframe.so", lief.Header.ARCHITECTURES.ARM64),
    "macosx_11_0_x86_64": ("mac-x86_64/libclframe.dylib", lief.Header.ARCHITECTURES.X86_64),
    "macosx_11_0_arm64": ("mac-aarch64/libclframe.dylib", lief.Header.ARCHITECTURES.ARM64),
    "win_amd64": ("windows-x86_64/clframe.dll", lief.Header.ARCHITECTURES.X86_64),
}
SYSTEM_LIBRARIES = re.compile(
    r"lib(c|m|dl|pthread)\.so\.\d|ld-linux-[\w-]+\.so\.\d"
    r"|/usr/lib/libSystem\.B\.dylib"
    r"|@loader_path/libclframe\.\d+\.dylib"  # A library for macOS lists its own name too.
    r"|(?i:kernel32|api-ms-win-crt-[\w-]+)\.dll"
)


def wheel(tag):
    return DIST / f"clframe-{VERSION}-py3-none-{tag}.whl"


def built(prefix=""):
    return [tag for tag in PLATFORMS if tag.startswith(prefix) and wheel(tag).exists()]


def contents(path):
    if path.suffix in (".gz", ".crate"):
        with tarfile.open(path) as archive:
            return {
                each.name: archive.extractfile(each).read() for each in archive if each.isfile()
            }
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def library(tag):
    return contents(wheel(tag))["clframe/" + Path(PLATFORMS[tag][0]).name]


@pytest.fixture(params=built())
def tag(request):
    return request.param


@pytest.fixture
def binary(tag):
    return lief.parse(library(tag))


def test_the_jar_has_the_libraries_of_the_wheels():
    found = {name: data for name, data in contents(JAR).items() if name.startswith(NATIVE)}
    assert found
    assert found == {NATIVE + PLATFORMS[tag][0]: library(tag) for tag in built()}


def test_a_library_is_for_its_processor(tag, binary):
    assert binary.abstract.header.architecture == PLATFORMS[tag][1]


def test_a_library_exports_just_what_the_headers_declare(tag, binary):
    headers = "".join(path.read_text() for path in ROOT.glob("runtime/**/clframe/*.h"))
    declared = set(re.findall(r"^CLF_API [^(]*\b(clf_\w+)\(", headers, re.MULTILINE))
    assert len(declared) > 500
    if tag.startswith("macosx"):
        exported = {each.symbol.name[1:] for each in binary.dyld_info.exports}
        exported -= {"_mh_dylib_header", "__dso_handle"}  # Zig's linker names the library's start.
    elif tag.startswith("win"):
        exported = {each.name for each in binary.get_export().entries}
    else:
        exported = {each.name for each in binary.exported_symbols}
    assert exported == declared


def test_a_library_needs_only_the_systems_c_library(binary):
    needed = binary.abstract.libraries
    assert needed
    assert [name for name in needed if not SYSTEM_LIBRARIES.fullmatch(name)] == []


def test_a_library_runs_on_the_oldest_system_that_its_tag_names(tag, binary):
    if tag.startswith("manylinux"):
        shown = subprocess.check_output(["auditwheel", "show", "--json", wheel(tag)])
        assert json.loads(shown)["overall_tag"] == tag.replace("2014", "_2_17")
    elif tag.startswith("macosx"):
        assert binary.build_version.minos == [11, 0, 0]
    else:
        assert binary.optional_header.major_subsystem_version <= 10


def test_a_library_copies_with_the_systems_functions(binary):
    """Zig has its own, which lack the system's tuning for each processor."""
    imported = {each.name.lstrip("_") for each in binary.abstract.imported_functions}
    assert {"memcpy", "memmove", "memset"} <= imported


if built("macosx_11_0_arm64"):

    def test_the_signature_for_apple_silicon_covers_the_whole_library():
        """macOS kills a process that maps a page which has another hash than its signature says."""
        data = library("macosx_11_0_arm64")
        start = lief.parse(data).code_signature.data_offset
        magic, _, _, slot, offset = struct.unpack_from(">5I", data, start)
        assert (magic, slot) == (0xFADE0CC0, 0)
        directory = data[start + offset :]
        fields = struct.unpack_from(">9I4B", directory)
        magic, _, _, flags, hashes, _, _, pages, limit, size, kind, _, page_bits = fields
        ad_hoc, sha256 = 2, 2
        assert (magic, flags & ad_hoc, kind, limit) == (0xFADE0C02, ad_hoc, sha256, start)
        page = 1 << page_bits
        assert directory[hashes : hashes + pages * size] == b"".join(
            hashlib.sha256(data[at : min(at + page, limit)]).digest()
            for at in range(0, limit, page)
        )


ARCHIVES = sorted(path for path in DIST.glob("clframe*") if path.suffix != ".pom")


@pytest.mark.parametrize("path", ARCHIVES, ids=lambda path: path.name)
def test_a_package_has_its_licence_and_no_path_of_this_machine(path):
    files = contents(path)
    if "javadoc" not in path.name:
        assert {"LICENSE", "NOTICE"} <= {Path(name).name for name in files}
    for folder in (f"{ROOT}/", os.environ["TOOLS"]):
        assert [name for name, data in files.items() if folder.encode() in data] == []


def test_java_has_what_maven_central_asks_for():
    assert "org/clframe/Context.java" in contents(DIST / f"clframe-{VERSION}-sources.jar")
    javadoc = contents(DIST / f"clframe-{VERSION}-javadoc.jar")
    assert "org.clframe/org/clframe/Context.html" in javadoc
    pom = ElementTree.parse(JAR.with_suffix(".pom"))
    paths = "name description url licenses/license/name licenses/license/url"
    for path in f"{paths} developers/developer/name scm/url scm/connection".split():
        assert pom.findtext(path, namespaces={"": "*"}), path
    assert pom.findtext("{*}version") == VERSION
