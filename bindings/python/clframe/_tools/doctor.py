"""Checks each step from this package to a running kernel, and says which one fails."""

import contextlib
import os
import platform
import re
import shlex
import sys
import textwrap

from .. import _library
from .._errors import Error
from . import icds, probes
from .probes import ProbeError

_PREFIXES = ("CLFRAME_", "OCL_ICD_", "OPENCL_", "POCL_", "RUSTICL_")
_VARIABLES = ("CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "LD_LIBRARY_PATH", "LD_PRELOAD")
_INSTALL_A_LOADER = (
    "Install an ICD loader (Debian and Ubuntu: apt install ocl-icd-libopencl1), or set "
    "CLFRAME_OPENCL to the path of one."
)
_INSTALL_A_DRIVER = (
    "Install the OpenCL driver of your GPU's maker, or PoCL to run on the CPU (Debian and Ubuntu: "
    "apt install pocl-opencl-icd)."
)
_CHECK_THE_HARDWARE = (
    "{} finds no device. Check that its hardware and kernel module are present, and that this "
    "user or container may open them (/dev/dri, /dev/kfd, /dev/nvidia*)."
)
_ENABLE_RUSTICL = (
    "Mesa's Rusticl offers no device unless RUSTICL_ENABLE names a Mesa driver that fits the "
    "hardware. To use it, set RUSTICL_ENABLE to radeonsi (AMD), iris (Intel) or llvmpipe (the CPU)."
)
# The dynamic linker says this when the process has loaded a libstdc++ that is too old.
_OLD_CPP_LIBRARY = re.compile(
    r"(.*libstdc\+\+[^:]*): version .((?:GLIBCXX|CXXABI)_[\d.]+). not found"
)


def _advice_for_no_device(platform_name: str) -> str:
    if platform_name == "rusticl":
        return _ENABLE_RUSTICL
    return _CHECK_THE_HARDWARE.format(platform_name)


def _say(verdict: str, text: str) -> None:
    print(f"  {verdict:7} {textwrap.indent(text, ' ' * 10).lstrip()}")


class _Examination:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self.advice: list[str] = []

    def _fault(self, text: str, advice: str) -> None:
        _say("FAILED", text)
        self.advice.append(advice)

    def _cpp_library_advice(self, driver: str, failure: ProbeError) -> str | None:
        """What to do if the driver failed to load because of an old libstdc++; otherwise None."""
        found = _OLD_CPP_LIBRARY.search(str(failure))
        if not found:
            return None
        cause = (
            f"{driver} needs a libstdc++ that has {found[2]}. A process has only one libstdc++, "
            f"and if it loads the older {found[1]} first, the loader skips this driver silently."
        )
        with contextlib.suppress(ProbeError):
            if newer := probes.run(self._timeout, probes.cpp_library_of, driver):
                preload = shlex.quote(os.path.normpath(newer))
                return f"{cause} Start your program with LD_PRELOAD={preload}"
        return (
            f"{cause} Name a newer libstdc++.so.6 in LD_PRELOAD, or take the older one out of "
            "LD_PRELOAD and LD_LIBRARY_PATH."
        )

    def library(self) -> bool:
        print("clframe")
        _say("ok", f"Python {platform.python_version()} on {platform.machine()}: {sys.executable}")
        try:
            _say("ok", _library.library()._name)
        except Error as error:
            chosen = os.environ.get("CLFRAME_LIBRARY")
            advice = "Correct or unset CLFRAME_LIBRARY." if chosen else "Install clframe again."
            self._fault(error.message, advice)
            return False
        return True

    def loader(self) -> str | None:
        print("\nLoader")
        try:
            path: str = probes.run(self._timeout, probes.loader)
        except ProbeError as failure:
            chosen = os.environ.get("CLFRAME_OPENCL")
            advice = "Correct or unset CLFRAME_OPENCL." if chosen else _INSTALL_A_LOADER
            self._fault(str(failure), advice)
            return None
        name = None
        # Asking for the name can start the drivers. Their faults get a section of their own.
        with contextlib.suppress(ProbeError):
            name = probes.run(self._timeout, probes.loader_name)
        _say("ok", f"{path} ({name})" if name else path)
        return path

    def drivers(self, loader: str | None) -> dict[str, icds.Icd]:
        """Starts each driver alone. Returns the ICD entry behind each platform, by its name."""
        print("\nDrivers")
        started = {}
        for icd in icds.find(loader):
            if icd.problem:
                advice = f"Correct or remove {icd.origin}." if os.path.isfile(icd.origin) else ""
                self._fault(f"{icd.origin}: {icd.problem}", advice)
                continue
            entry = f"{icd.origin} -> {icd.library}"
            try:
                names = probes.run(self._timeout, probes.driver, icd.library)
            except ProbeError as failure:
                advice = f"Install the driver {icd.library} again, or remove {icd.origin}."
                advice = self._cpp_library_advice(icd.library, failure) or advice
                self._fault(f"{entry}\n{failure}", advice)
                continue
            if names:
                _say("ok", f"{entry}: {', '.join(names)}")
            else:
                reason = f"{entry}\nit loads, but offers no platform"
                self._fault(reason, _CHECK_THE_HARDWARE.format(icd.library))
            started.update(dict.fromkeys(names, icd))
        return started

    def _unlisted(self, name: str, icd: icds.Icd) -> None:
        """Finds out why the loader does not list a platform whose driver starts alone."""
        finding = f"{name} starts by itself, but the loader does not list it"
        try:
            probes.run(self._timeout, probes.driver_after_others, icd.library)
        except ProbeError as failure:
            advice = self._cpp_library_advice(icd.library, failure) or (
                f"{icd.library} conflicts with a library that is loaded before it. Set "
                "OCL_ICD_VENDORS to a folder that has only its .icd file."
            )
            self._fault(f"{finding}\n{failure}", advice)
            return
        if icd.origin == "OCL_ICD_FILENAMES":
            advice = "This loader ignores OCL_ICD_FILENAMES."
        else:
            advice = f"This loader does not take {icd.origin}."
        advice += f" Put {icd.library} in an .icd file, and set OCL_ICD_VENDORS to its folder."
        self._fault(finding, advice)

    def _warn_of_cpp_library(self, name: str, icd: icds.Icd) -> None:
        """A platform that is listed here may still be missing in a program that imports NumPy."""
        try:
            probes.run(self._timeout, probes.driver_after_cpp_library, icd.library)
        except ProbeError as failure:
            if advice := self._cpp_library_advice(icd.library, failure):
                _say("warning", f"{name} is missing in a program that first loads a C++ library")
                self.advice.append(advice)

    def _test_device(self, number: int, index: int, title: str) -> bool:
        try:
            probes.run(self._timeout, probes.kernel, number, index)
        except ProbeError as failure:
            advice = f"Update the driver of {title}, or choose another with CLFRAME_DEVICE."
            self._fault(f"{title}\n{failure}", advice)
            return False
        _say("ok", f"{title} ran a test kernel")
        return True

    def devices(self, started: dict[str, icds.Icd]) -> bool:
        """Runs a kernel on each device. Returns whether the preferred device works."""
        print("\nDevices")
        try:
            listed = probes.run(self._timeout, probes.platforms)
        except ProbeError as failure:
            advice = "One faulty driver stops all: set OCL_ICD_VENDORS to a folder without it."
            self._fault(f"the devices can't be listed\n{failure}", advice)
            return False
        for name, icd in sorted(started.items()):
            examine = self._warn_of_cpp_library if name in dict(listed) else self._unlisted
            examine(name, icd)
        works = {}
        for number, (name, devices) in enumerate(listed):
            if not devices:
                self._fault(f"{name} has no device", _advice_for_no_device(name))
            for index, device in enumerate(devices):
                works[number, index] = self._test_device(number, index, f"{device} ({name})")
        if not works:
            self._fault("there is no device", "" if started else _INSTALL_A_DRIVER)
            if not started and os.environ.get("OCL_ICD_VENDORS"):
                self.advice.append("Or unset OCL_ICD_VENDORS, which hides the installed drivers.")
            return False
        try:
            number, index = probes.run(self._timeout, probes.preferred)
        except ProbeError as failure:
            self._fault(str(failure), "Set CLFRAME_DEVICE to part of a name above, or unset it.")
            return False
        _say("", f"Device.preferred() is {listed[number][1][index]}")
        return works[number, index]


def _show_variables() -> None:
    print("\nVariables")
    names = sorted(name for name in os.environ if name.startswith(_PREFIXES) or name in _VARIABLES)
    print("\n".join(f"  {name}={os.environ[name]}" for name in names) or "  none is set")


def examine(timeout: float) -> bool:
    """Prints the findings, and says whether a kernel runs on the preferred device."""
    examination = _Examination(timeout)
    has_library = examination.library()
    loader = examination.loader()
    _show_variables()
    # Windows lists its drivers in the registry, and macOS has no loader of its own.
    started = {} if sys.platform in ("win32", "darwin") else examination.drivers(loader)
    works = has_library and loader is not None and examination.devices(started)
    print("\nWhat to do next")
    for advice in [*filter(None, dict.fromkeys(examination.advice))] or ["Nothing: OpenCL works."]:
        print(textwrap.indent(advice, "  "))
    return works
