"""The raw layer's way to the ICD loader: the one that libclframe uses, if that is installed."""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import c_char_p, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from functools import cache
from typing import Any

from ._call import call
from ._codecs import TEXT, U64
from ._errors import Error, refusal
from ._generated import raw_constants as constants

_NAMES = {
    "win32": ["OpenCL.dll"],
    "darwin": ["libOpenCL.1.dylib", "/System/Library/Frameworks/OpenCL.framework/OpenCL"],
}.get(sys.platform, ["libOpenCL.so.1", "libOpenCL.so"])


@cache
def library() -> ctypes.CDLL:
    """Opens the loader without libclframe, trying the same names in the same order."""
    chosen = os.environ.get("CLFRAME_OPENCL")
    failures = []
    for name in [chosen] if chosen else _NAMES:
        try:
            return ctypes.CDLL(name, mode=ctypes.RTLD_LOCAL)
        except OSError as failure:
            failures.append(f"{name} ({failure})")
    raise refusal(
        "CLF_NO_LOADER",
        "clframe.raw",
        f"no OpenCL loader; tried {', '.join(failures)}. "
        "Install an ICD loader, or set CLFRAME_OPENCL to the path of one",
    )


def _symbol(name: str) -> int | None:
    try:
        return call("clf_loader_function", U64, None, name=(TEXT, name)) or None
    except Error:
        loader = library()
    return ctypes.cast(loader[name], c_void_p).value if hasattr(loader, name) else None


@cache
def bind(name: str, *types: Any) -> Any:
    """A core function. The first type is the result's."""
    address = _symbol(name)
    if address is None:
        raise refusal("CLF_UNSUPPORTED", name, "the OpenCL loader is too old to have this function")
    return ctypes.CFUNCTYPE(*types)(address)


def _check(status: int, function: str) -> None:
    if status:
        codes = (n for n, v in vars(constants).items() if v == status and n.startswith("CL_"))
        name = next(codes, str(status))
        raise Error(status, name, function, f"{function}: {name}")


def _words(function: str, handle: int | None, query: int) -> list[str]:
    get = bind(function, c_int32, c_void_p, c_uint32, c_size_t, c_void_p, c_void_p)
    size = c_size_t()
    _check(get(handle, query, 0, None, ctypes.byref(size)), function)
    text = ctypes.create_string_buffer(size.value + 1)
    if size.value:
        _check(get(handle, query, size.value, text, None), function)
    return text.value.decode(errors="replace").split()


def _devices(platform: int | None) -> list[int]:
    get = bind("clGetDeviceIDs", c_int32, c_void_p, c_uint64, c_uint32, c_void_p, c_void_p)
    count = c_uint32()
    status = get(platform, constants.CL_DEVICE_TYPE_ALL, 0, None, ctypes.byref(count))
    if status == constants.CL_DEVICE_NOT_FOUND:
        return []
    _check(status, "clGetDeviceIDs")
    devices = (c_void_p * count.value)()
    _check(get(platform, constants.CL_DEVICE_TYPE_ALL, count, devices, None), "clGetDeviceIDs")
    return list(devices)


class ExtensionLookup:
    def __init__(self, platform: int | c_void_p | None, *, checked: bool = True) -> None:
        """Takes a cl_platform_id.

        A function is refused unless the platform or one of its devices lists its extension,
        because loaders also give addresses that crash. With `checked=False` it is looked up anyway.
        """
        self._platform = platform.value if isinstance(platform, c_void_p) else platform
        self._checked = checked
        self._functions: dict[str, Any] = {}
        self._listed: set[str] | None = None

    def supports(self, extension: str) -> bool:
        """Whether the platform or one of its devices lists an extension."""
        if self._listed is None:
            names = _words("clGetPlatformInfo", self._platform, constants.CL_PLATFORM_EXTENSIONS)
            for device in _devices(self._platform):
                names += _words("clGetDeviceInfo", device, constants.CL_DEVICE_EXTENSIONS)
            self._listed = set(names)
        return extension in self._listed

    def _address(self, name: str) -> int | None:
        text = name.encode()
        version = _words("clGetPlatformInfo", self._platform, constants.CL_PLATFORM_VERSION)
        address = None
        if version[1:2] not in (["1.0"], ["1.1"]):
            find = bind("clGetExtensionFunctionAddressForPlatform", c_void_p, c_void_p, c_char_p)
            address = find(self._platform, text)
        return (
            address
            or _symbol(name)
            or bind("clGetExtensionFunctionAddress", c_void_p, c_char_p)(text)
        )

    def _bind(self, name: str, extension: str, *types: Any) -> Any:
        if name not in self._functions:
            if self._checked and not self.supports(extension):
                raise refusal("CLF_UNSUPPORTED", name, f"the platform does not list {extension}")
            address = self._address(name)
            if address is None:
                reason = f"the platform does not have this function of {extension}"
                raise refusal("CLF_UNSUPPORTED", name, reason)
            self._functions[name] = ctypes.CFUNCTYPE(*types)(address)
        return self._functions[name]
