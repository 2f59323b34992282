"""The array algorithms in Python's idiom: operators, NumPy's protocols, and random numbers."""

# mypy: no-warn-return-any

from __future__ import annotations

from ._generated import abi_constants as abi
from ._lazy import typed
from ._object import Object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Literal, TypeAlias, overload

    from ._array import Shape
    from ._generated.classes import DeviceArray

    _Operator: TypeAlias = Callable[[Any, object], DeviceArray]


def _operators(operation: int) -> tuple[_Operator, _Operator, _Operator]:
    """The plain, the reflected and the in-place form of a binary operator."""

    def plain(self: Any, other: object) -> DeviceArray:
        return typed.operators.binary(operation, self, other)

    def reflected(self: Any, other: object) -> DeviceArray:
        return typed.operators.binary(operation, other, self)

    def in_place(self: Any, other: object) -> DeviceArray:
        return typed.operators.binary(operation, self, other, self)

    return plain, reflected, in_place


class ArrayAlgorithms(Object):
    __slots__ = ()

    _sum: Callable[[], Any]
    _min: Callable[[], Any]
    _max: Callable[[], Any]
    _sorted: Callable[[], DeviceArray]
    copy: Callable[[], DeviceArray]

    def sum(self, **numpy_options: Any) -> Any:
        """Waits for the sum of all elements. Integers add up in 64 bits, and floats pairwise.

        With one of NumPy's options, such as `axis=0`, it reads the array and NumPy does the work.
        """
        if numpy_options and typed.operators.needs_numpy(numpy_options):
            return typed.operators.on_host(self).sum(**numpy_options)
        return self._sum()

    def min(self, **numpy_options: Any) -> Any:
        """Waits for the least element, or NaN if there is one. The options are as for `sum`."""
        if numpy_options and typed.operators.needs_numpy(numpy_options):
            return typed.operators.on_host(self).min(**numpy_options)
        return self._min()

    def max(self, **numpy_options: Any) -> Any:
        """Waits for the greatest element, or NaN if there is one. The options are as for `sum`."""
        if numpy_options and typed.operators.needs_numpy(numpy_options):
            return typed.operators.on_host(self).max(**numpy_options)
        return self._max()

    if TYPE_CHECKING:

        @overload
        def sorted(self, values: None = None) -> DeviceArray: ...
        @overload
        def sorted(self, values: DeviceArray) -> tuple[DeviceArray, DeviceArray]: ...

    def sorted(self, values: DeviceArray | None = None) -> Any:
        """Returns all elements in ascending order, with one axis. The call does not wait for it.

        The sort is stable, and NaN comes last. `values`, of this array's shape and any type, move
        with the elements, and the result is then a pair of the sorted keys and values.
        """
        return self._sorted() if values is None else typed.algorithms.sorted_pairs(self, values)

    __add__, __radd__, __iadd__ = _operators(abi.CLF_ARITHMETIC_ADD)
    __sub__, __rsub__, __isub__ = _operators(abi.CLF_ARITHMETIC_SUBTRACT)
    __mul__, __rmul__, __imul__ = _operators(abi.CLF_ARITHMETIC_MULTIPLY)
    __truediv__, __rtruediv__, __itruediv__ = _operators(abi.CLF_ARITHMETIC_DIVIDE)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators(abi.CLF_ARITHMETIC_FLOOR_DIVIDE)
    __mod__, __rmod__, __imod__ = _operators(abi.CLF_ARITHMETIC_REMAINDER)
    __pow__, __rpow__, __ipow__ = _operators(abi.CLF_ARITHMETIC_POWER)

    def __neg__(self) -> DeviceArray:
        return typed.operators.binary(abi.CLF_ARITHMETIC_NEGATIVE, self, 0)

    def __abs__(self) -> DeviceArray:
        return typed.operators.binary(abi.CLF_ARITHMETIC_ABSOLUTE, self, 0)

    def __pos__(self) -> DeviceArray:
        return self.copy()

    def __lt__(self, other: object) -> Any:
        return typed.operators.refuse_comparison(other)

    __le__ = __gt__ = __ge__ = __lt__

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return typed.operators.apply_ufunc(ufunc, method, inputs, options)


class RandomNumbers(Object):
    __slots__ = ()

    def random(
        self,
        shape: Shape | DeviceArray | None = None,
        dtype: object = None,
        *,
        seed: int | None = None,
        distribution: Literal["uniform", "normal"] = "uniform",
        stream: int = 0,
        counter: int = 0,
        out: DeviceArray | None = None,
    ) -> DeviceArray:
        """Returns an array of random numbers, from Philox4x32-10. The call does not wait for it.

        Args:
            shape: The shape of a new array, or an array to fill.
            dtype: The element type. By default float32, or that of the array to fill.
            seed: The generator's key, of 64 bits. It gives the same bits on every device and in
                every language. By default the system picks a new one for each call.
            distribution: "uniform" gives floats from 0 up to but not including 1, and integers of
                their whole range. "normal" has the mean 0 and the standard deviation 1.
            stream: Chooses one of the seed's independent sequences.
            counter: Where to start in the sequence, in steps of 16 bytes.
            out: The array to fill, which is then the result.
        """
        return typed.algorithms.random(self, shape, dtype, distribution, seed, stream, counter, out)
