"""Building programs, and getting their kernels by name."""

# mypy: no-warn-return-any

from __future__ import annotations

import os

from ._errors import Error
from ._lazy import typed
from ._object import Object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping

    from ._generated.classes import Device, Kernel, Program


class _NoSuchKernelError(Error, KeyError):
    """What `program[name]` raises, so that both kinds of handler catch it."""


def _is_file_name(source: str) -> bool:
    if any(mark in source for mark in "\n;{"):
        return False
    return source.endswith((".cl", ".clcpp", ".h")) or os.path.isfile(source)


class Building(Object):
    __slots__ = ()

    _build: Callable[..., Program]

    def build(
        self,
        source: str | os.PathLike[str],
        options: str = "",
        *,
        defines: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Program:
        """Builds OpenCL C for every device of the context. A failure carries the compiler's log.

        Args:
            source: The source text, or the Path of a file. Includes are found beside that file.
            options: Options for the compiler, such as "-cl-std=CL2.0".
            defines: The value of each macro. A str is OpenCL C, and a dtype gives its type's name.
                A number keeps its type, so a float constant needs Float(0.1) or numpy.float32(0.1).
            headers: The text of each file that the source may include, by its name.
        """
        try:
            if defines is None and headers is None and not isinstance(source, os.PathLike):
                return self._build(source, options)
            return typed.programs.build(self, source, options, defines, headers)
        except Error as error:
            if isinstance(source, str) and _is_file_name(source):
                hint = f"a str is source text; to build the file, pass Path({source!r})"
                error.message = f"{hint}. {error.message}"
            raise


class ProgramBase(Object):
    __slots__ = ("_kernels",)

    _kernels: dict[str, Kernel]
    _build: Callable[..., None]

    def __getitem__(self, name: str) -> Kernel:
        """The kernel of this name. The program keeps it, so this is quick the next time.

        Launches of it are independent, also from several threads. For `set_arguments`, get a kernel
        of your own from `create_kernel`.
        """
        try:
            kernel = self._kernels[name]
            if kernel._constants:  # Closing a kernel empties this.
                return kernel
        except (AttributeError, KeyError):
            pass
        program: Program = self  # type: ignore[assignment]
        try:
            kernel = program.create_kernel(name)
        except Error as error:
            if error.name != "CL_INVALID_KERNEL_NAME":
                raise
            raise _NoSuchKernelError(*error.args) from None
        kernel._constants = {"is_open": True}
        self._kernels = {**getattr(self, "_kernels", {}), name: kernel}
        return kernel

    def __iter__(self) -> Iterator[str]:
        """The names of the kernels."""
        program: Program = self  # type: ignore[assignment]
        return iter(program.kernel_names)

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    @property
    def kernels(self) -> list[Kernel]:
        """What `program[name]` gives for each of the program's kernels."""
        return [self[name] for name in self]

    def build(
        self,
        options: str = "",
        devices: Iterable[Device] | Device = (),
        callback: Callable[[], object] | None = None,
    ) -> None:
        """Builds the program. With a callback, the driver may return before the build has ended.

        Args:
            options: Options for the compiler, such as "-D N=4 -cl-std=CL2.0".
            devices: The devices to build for. By default all of the program's.
            callback: Called when the build has ended, also if it failed.
        """
        self._kernels = {}  # A program that has kernels can't be built again.
        self._build(options, devices, callback)

    def close(self) -> None:
        """Releases the program, once nothing uses it. Kernels that you hold stay open."""
        super().close()
        self._kernels = {}
