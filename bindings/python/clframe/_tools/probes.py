"""The doctor's experiments. Each runs in a process of its own, since drivers crash and hang."""

import contextlib
import ctypes
import json
import os
import signal
import subprocess
import sys
from array import array
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any

from .. import _library, _loader
from .._errors import Error
from .._generated import raw_constants
from .._generated.classes import Context, Device, Platform

_CPP_LIBRARY = "libstdc++.so.6"
_SOURCE = "kernel void twice(global int* data) { data[get_global_id(0)] *= 2; }"


class ProbeError(Exception):
    """Says what went wrong, in words for the user."""


def _file_of(function: Any) -> str:
    """The file that holds a function, where the system tells."""
    if sys.platform == "win32":
        return ""
    found = (c_char_p * 4)()  # A Dl_info, which starts with the file's name.
    ctypes.CDLL(None).dladdr(function, found)
    return os.fsdecode(found[0] or "")


def loader() -> str:
    """The path of the ICD loader. Finding it starts no driver."""
    opened = _loader.library()
    if not hasattr(opened, "clGetPlatformIDs"):
        raise ProbeError(f"{opened._name} is not an OpenCL loader: it has no clGetPlatformIDs")
    return _file_of(opened.clGetPlatformIDs) or str(opened._name)


def loader_name() -> str | None:
    find = _loader.bind("clGetExtensionFunctionAddress", c_void_p, c_char_p)
    address = find(b"clGetICDLoaderInfoOCLICD")
    if not address:
        return None
    get = CFUNCTYPE(c_int32, c_uint32, c_size_t, c_char_p, c_void_p)(address)
    words = []
    for query in (raw_constants.CL_ICDL_NAME, raw_constants.CL_ICDL_VERSION):
        text = ctypes.create_string_buffer(1024)
        get(query, len(text) - 1, text, None)
        words.append(text.value.decode(errors="replace"))
    return " ".join(words)


def _platform_name(platform: int) -> str:
    # Every handle starts with its dispatch table, whose second entry is clGetPlatformInfo.
    table = POINTER(c_void_p).from_address(platform)
    get = CFUNCTYPE(c_int32, c_void_p, c_uint32, c_size_t, c_char_p, c_void_p)(table[1])
    text = ctypes.create_string_buffer(1024)
    get(platform, raw_constants.CL_PLATFORM_NAME, len(text) - 1, text, None)
    return text.value.decode(errors="replace")


def driver(path: str) -> list[str]:
    """Starts a driver as a loader does, and gives the names of its platforms."""
    try:
        opened = ctypes.CDLL(path)
    except OSError as failure:
        raise ProbeError(_library.other_processor(path) or str(failure)) from None
    address = None
    if hasattr(opened, "clGetExtensionFunctionAddress"):
        find = CFUNCTYPE(c_void_p, c_char_p)(("clGetExtensionFunctionAddress", opened))
        address = find(b"clIcdGetPlatformIDsKHR")
    if not address:
        raise ProbeError(f"{path} is not an OpenCL driver: it has no clIcdGetPlatformIDsKHR")
    get = CFUNCTYPE(c_int32, c_uint32, c_void_p, c_void_p)(address)
    count = c_uint32()
    status = get(0, None, byref(count))
    if status == raw_constants.CL_PLATFORM_NOT_FOUND_KHR:
        return []
    platforms = (c_void_p * count.value)()
    if status := status or (count.value and get(count, platforms, None)):
        raise ProbeError(f"clIcdGetPlatformIDsKHR failed with status {status}")
    return [_platform_name(platform) for platform in platforms if platform]


def _cpp_library() -> str | None:
    """The file of the libstdc++ that this process has loaded, if any."""
    try:
        return _file_of(ctypes.CDLL(_CPP_LIBRARY, os.RTLD_NOLOAD)["__cxa_demangle"])
    except OSError:
        return None


def cpp_library_of(path: str) -> str | None:
    """The libstdc++ that a driver loads when it comes first in a process."""
    ctypes.CDLL(path)
    return _cpp_library()


def driver_after_others(path: str) -> list[str]:
    """As `driver`, in a process that has loaded libclframe and every other driver."""
    Platform.all()
    return driver(path)


def driver_after_cpp_library(path: str) -> list[str]:
    """As `driver`, in a process that has loaded the system's libstdc++, as NumPy makes it do."""
    with contextlib.suppress(OSError):
        ctypes.CDLL(_CPP_LIBRARY)
    return driver(path)


def platforms() -> list[tuple[str, list[str]]]:
    return [(found.name, [device.name for device in found.devices()]) for found in Platform.all()]


def preferred() -> tuple[int, int]:
    device = Device.preferred()
    return Platform.all().index(device.platform), device.platform.devices().index(device)


def kernel(platform: int, device: int) -> None:
    data = array("i", range(64))
    with Context(Platform.all()[platform].devices()[device]) as context:
        queue, buffer = context.create_command_queue(), context.buffer_from(data)
        context.build(_SOURCE).create_kernel("twice").launch(queue, len(data), buffer)
        queue.read_buffer(buffer, data)
    if list(data) != list(range(0, 2 * len(data), 2)):
        raise ProbeError("the test kernel gave a wrong result")


def _ending(child: subprocess.CompletedProcess[bytes]) -> str:
    code = child.returncode
    how = f"crashed ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}"
    last_words = child.stderr.decode(errors="replace").strip().splitlines()[-3:]
    return "\n".join([f"the process {how}", *last_words])


def run(timeout: float, probe: Callable[..., object], *arguments: object) -> Any:
    """Runs a function above in a new process. Returns its result, or raises ProbeError."""
    command = [sys.executable, "-m", __name__, probe.__name__, json.dumps(arguments)]
    try:
        child = subprocess.run(command, capture_output=True, timeout=timeout, check=False)
    except subprocess.TimeoutExpired:
        raise ProbeError(f"there was no answer within {timeout:g} s") from None
    if not child.stdout:
        raise ProbeError(_ending(child))
    reply = json.loads(child.stdout)
    if "failure" in reply:
        raise ProbeError(reply["failure"])
    return reply["result"]


def _answer(name: str, arguments: str) -> None:
    with open(os.dup(1), "w") as parent:
        os.dup2(2, 1)  # What a driver prints is no part of the reply.
        try:
            reply = {"result": globals()[name](*json.loads(arguments))}
        except (Error, ProbeError) as failure:
            reply = {"failure": str(failure)}
        json.dump(reply, parent)
    os._exit(0)


if __name__ == "__main__":
    _answer(*sys.argv[1:])
