"""Reductions, scans, selections and elementwise kernels give NumPy's results."""

import itertools
import math
import operator

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import clframe as cl
from algorithm_support import DRIVER, IS_SLOW, TAKES_ALL, queue_with, sample
from support import fails

pytestmark = [
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
    pytest.mark.usefixtures("oclgrind_reports_nothing"),
]

INTEGERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]
ORDERED = ["?", *INTEGERS, "f4", "f8"]
NUMBERS = [*ORDERED, "c8", "c16"]
# A tile has 16,384 elements on a CPU, and up to 4,096 elsewhere.
SEVERAL_TILES = 4099 if IS_SLOW else 50_021
EDGES = [size + step for size in (128, 256, 1792, 3840, 4096, 16384) for step in (-1, 0, 1)]
LENGTHS = st.integers(0, 300) if IS_SLOW else st.integers(0, 300) | st.sampled_from(EDGES)


def some_of(count, choices):
    return [choice for (choice,) in sample(count, choices)]


def for_many_lengths(test):
    """Gives the test a length, a seed, and how many elements into its buffer a slice starts."""
    for length in (0, 1, SEVERAL_TILES):
        test = example(length=length, seed=length, skip=1)(test)
    drawn = given(length=LENGTHS, seed=st.integers(0, 999), skip=st.integers(0, 3))
    return settings(max_examples=2 if IS_SLOW else 25)(drawn(test))


@pytest.fixture(scope="module")
def queue():
    return queue_with()


def has_types(queue, *dtypes):
    return queue.device.double_fp_config or not {np.dtype(t).char for t in dtypes} & {"d", "D"}


def needs_types(queue, *dtypes):
    if not has_types(queue, *dtypes):
        pytest.skip("the device has no double")


def values(dtype, length, seed, specials=True):
    """Integers of the whole range, or small multiples of 1/4, whose sums are exact in any order."""
    dtype, rng = np.dtype(dtype), np.random.default_rng(seed)
    if dtype.kind == "b":
        return rng.random(length) < (0.5, 0.001, 0.999)[seed % 3]
    if dtype.kind in "iu":
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        host = rng.integers(low, high, length, dtype, endpoint=True)
        rare = np.array([low, high, 0, 1, 2, 3, -1 if low else 7], dtype)
    else:
        host = (rng.integers(-40, 40, length) / 4).astype(dtype)
        if dtype.kind == "c":
            return host + 1j * values(host.real.dtype, length, seed + 1, specials=False)
        rare = rng.permutation([np.nan, np.inf, -np.inf, -0.0, 0.0])[: seed % 5].astype(dtype)
    if specials and length and rare.size:
        count = length // 2 if seed % 2 else rare.size
        host[rng.integers(0, length, count)] = rng.choice(rare, count)
    return host


def on_device(queue, host, skip=0):
    return queue.array_from(np.concatenate([np.ones(skip, host.dtype), host]))[skip:]


def assert_same(got, expected, *, signs=True):
    got, expected = np.asarray(got), np.asarray(expected)
    np.testing.assert_array_equal(got, expected, strict=True)
    if signs and expected.dtype.kind == "f":
        zeros = expected == 0
        np.testing.assert_array_equal(np.signbit(got[zeros]), np.signbit(expected[zeros]))


@pytest.mark.parametrize(
    ("name", "dtype"),
    sample(3, ["sum", "dot"], NUMBERS)
    + sample(2, ["min", "max", "argmin", "argmax"], ["?", *INTEGERS, "f8"])
    + sample(2, ["min", "max", "argmin", "argmax"], ["f4"]),
)
@for_many_lengths
def test_a_reduction_is_numpys(queue, name, dtype, length, seed, skip):
    needs_types(queue, dtype)
    hosts = [values(dtype, length, seed + 10 * at) for at in range(2 if name == "dot" else 1)]
    array, *others = (on_device(queue, host, skip) for host in hosts)
    if length == 0 and name not in ("sum", "dot"):
        with fails("CLF_INVALID_ARGUMENT", "is empty"):
            getattr(array, name)()
        return
    expected = getattr(np, name)(*hosts)
    assert_same(getattr(array, f"{name}_on_device")(*others), expected, signs=name == "sum")
    np.testing.assert_equal(getattr(array, name)(*others) + 0, expected + 0)


def test_zeros_keep_their_signs(queue):
    zeros = np.array([-0.0] * 200 + [0.0, -0.0], np.float32)
    mixed = queue.array_from(zeros)
    assert_same(mixed[:200].sum_on_device(), zeros[:200].sum())
    assert_same(mixed.cumsum(), zeros.cumsum())
    assert math.copysign(1, mixed[200:].min()) == -1
    assert math.copysign(1, mixed.max()) == 1


def test_a_float_sum_is_as_accurate_as_a_pairwise_one_and_repeats(queue):
    length = 9001 if IS_SLOW else 20_000_003 if TAKES_ALL else 1_000_003
    for host in (np.full(length, 0.1, "f4"), np.random.default_rng(0).random(length, "f4")):
        array = queue.array_from(host)
        exact = host.sum(dtype=np.float64)
        first = array.sum()
        assert abs(float(first) - exact) <= abs(float(host.sum()) - exact) + 3 * 2**-24 * exact
        assert first == array.sum() == on_device(queue, host, 1).sum()


@pytest.mark.parametrize("dtype", some_of(2, NUMBERS))
@for_many_lengths
def test_a_cumulative_sum_is_numpys(queue, dtype, length, seed, skip):
    needs_types(queue, dtype)
    host = values(dtype, length, seed)
    assert_same(on_device(queue, host, skip).cumsum(), host.cumsum())


class Line(cl.Struct):
    """The function x -> m * x + c. Composing these is associative, and does not commute."""

    m: cl.UInt
    c: cl.UInt
    count: cl.UInt


COMPOSE = "T then(T f, T g) { return (Line){g.m * f.m, g.m * f.c + g.c, f.count + g.count}; }"


def composed(lines):
    def then(f, g):
        return g[0] * f[0] % 2**32, (g[0] * f[1] + g[1]) % 2**32, f[2] + g[2]

    return list(itertools.accumulate(lines, then, initial=(3, 5, 0)))


@for_many_lengths
def test_an_operator_on_structs_need_not_commute(queue, length, seed, skip):
    array = queue.create_array(length + skip, Line)[skip:]
    host = np.ones(length, array.dtype)
    host["m"], host["c"] = values("u4", length, seed) | 1, values("u4", length, seed + 1)
    array.write(host)
    expected = composed(host.tolist())
    texts = {"initial": "(T){3, 5, 0}", "preamble": COMPOSE}
    assert array.reduce_on_device("then(a, b)", **texts).read().tolist() == expected[-1]
    assert array.scan("then(a, b)", **texts).read().tolist() == expected[1:]
    array.scan("then(a, b)", exclusive=True, out=array, **texts)
    assert array.read().tolist() == expected[:-1]


@pytest.mark.parametrize(
    "vector", some_of(1, [cl.Float4, cl.Int3, cl.UChar2, cl.Long16, cl.Short8])
)
@for_many_lengths
def test_vectors_are_scanned_lane_by_lane(queue, vector, length, seed, skip):
    array = queue.zeros(length + skip, vector)[skip:]
    host = array.read()
    host[...] = values(host.dtype, host.size, seed, specials=False).reshape(host.shape)
    array.write(host)
    lanes = 3 if vector is cl.Int3 else None
    expected = np.maximum.accumulate(host)
    assert_same(array.scan("max(a, b)").read()[:, :lanes], expected[:, :lanes])


@pytest.mark.parametrize("dtype", some_of(1, [*INTEGERS, "f2", "f4", "f8"]))
@for_many_lengths
def test_a_selection_keeps_its_order(queue, dtype, length, seed, skip):
    needs_types(queue, dtype)
    host, mask = values(dtype, length, seed), values("?", length, seed)
    array, masks = on_device(queue, host, skip), on_device(queue, mask)
    expected = host[mask & ((host > 3) | (np.arange(length) % 7 == 0))]
    predicate = "mask && (x > least || i % 7 == 0)"
    assert_same(array.select(predicate, mask=masks, least=3), expected)
    out = queue.full(length + 1, 9, host.dtype)
    count = array.select_on_device(predicate, out, mask=masks, least=3)
    assert_same(count, np.int64(expected.size))
    assert_same(out, np.append(expected, np.full(length + 1 - expected.size, 9, dtype)))


@for_many_lengths
def test_an_expression_takes_arrays_scalars_and_the_index(queue, length, seed, skip):
    x, n = values("f4", length, seed), values("i2", length, seed)
    operands = {"x": on_device(queue, x, skip), "n": on_device(queue, n), "a": 0.1}
    got = queue.elementwise("a * x + n * b - i", b=queue.full((), 3, np.float32), **operands)
    assert_same(got, 0.1 * x + n * np.float32(3) - np.arange(length, dtype="f4"))


@for_many_lengths
def test_statements_assign_to_arrays(queue, length, seed, skip):
    x, v, count = values("f4", length, seed), values("f4", length, 0), values("u1", length, seed)
    arrays = {
        "x": on_device(queue, x, skip),
        "v": on_device(queue, v),
        "n": on_device(queue, count),
    }
    queue.elementwise("v -= dt * x; /* dt = 0 */ x += dt * v;\r\nif (x >= 1) n++", dt=0.5, **arrays)
    v -= 0.5 * x
    x += 0.5 * v
    for array, expected in zip(arrays.values(), (x, v, count + (x >= 1)), strict=True):
        assert_same(array, expected)


@pytest.mark.filterwarnings("ignore:Casting complex values")
@pytest.mark.parametrize(("source", "target"), sample(4, [*NUMBERS, "f2"], [*NUMBERS, "f2"]))
def test_a_conversion_is_numpys(queue, source, target):
    needs_types(queue, source, target)
    host = np.concatenate([values(source, 150, 9), values(source, 150, 4)])
    expected = host.astype(target)
    if host.dtype.kind in "fc" and expected.dtype.kind in "iu":
        # NumPy leaves a number beyond the range to the processor.
        limits = np.iinfo(target)
        whole = [int(each) for each in np.nan_to_num(host.real.astype("f8")).tolist()]
        expected = np.array([min(max(each, limits.min), limits.max) for each in whole], target)
    assert_same(on_device(queue, host, 1).astype(target), expected)


def test_users_names_do_not_clash_with_the_kernels_own(queue):
    kind = type("first", (cl.Struct,), {"__annotations__": {"size": cl.Int}})
    array = queue.array_from([kind(4), kind(-5)])
    operands = {"first": array, "values": 2, "i": 10, "preamble": "#define start 3"}
    queue.elementwise("first.size = first.size * values + start + i", **operands)
    assert array.tolist() == [kind(21), kind(3)]


@pytest.mark.skipif(DRIVER == "rusticl", reason="it can't run the kernels for CPUs")
def test_the_kernels_for_the_other_kind_of_device_work_too():
    is_cpu = not IS_SLOW and cl.DeviceType.CPU in cl.Device.preferred().type
    other = queue_with(CLFRAME_ALGORITHMS_FOR="gpu" if is_cpu else "cpu")
    host = values("f4", 16384 + 131, 0)
    array = on_device(other, host, 1)
    assert array.sum() == host.sum()
    assert_same(array.cumsum(), host.cumsum())
    assert_same(array.select("x > 9"), host[host > 9])
    before = array.scan("b", initial="7", exclusive=True, out=array)
    assert_same(before, np.insert(host[:-1], 0, 7))


@pytest.mark.parametrize("vector", some_of(1, [cl.Float3, cl.Int2, cl.UChar16]))
def test_arithmetic_on_vectors_is_lane_by_lane(queue, vector):
    array = queue.zeros(33, vector)
    host = array.read()
    host[...] = values(host.dtype, host.size, 0).reshape(host.shape)
    array.write(host)
    lanes = 3 if vector is cl.Float3 else None
    assert_same((3 * array - array).read()[:, :lanes], (3 * host - host)[:, :lanes])


OPERATORS = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]


def check_operator(queue, name, *hosts):
    """The operands are host arrays and scalars. Where NumPy has no result, neither have we."""
    function = getattr(operator, name)
    operands = [on_device(queue, each, 1) if np.ndim(each) else each for each in hosts]
    try:
        expected = function(*hosts)
    except (TypeError, OverflowError, ValueError):
        expected = None
    if expected is None or (name == "pow" and expected.dtype.kind == "c"):
        with fails("CLF_INVALID_ARGUMENT"):
            function(*operands)
    elif not has_types(queue, expected.dtype, *(each.dtype for each in hosts if np.ndim(each))):
        with fails("CLF_UNSUPPORTED", "no double"):
            function(*operands)
    elif expected.dtype.kind in "fc" and name in ("truediv", "floordiv", "pow", "abs", "mul"):
        # OpenCL allows pow an error of 16 ulp, and a device may lack subnormal numbers.
        limits = np.finfo(expected.dtype)
        got = function(*operands).read()
        np.testing.assert_allclose(got, expected, 16 * limits.eps, limits.tiny, strict=True)
    else:
        assert_same(function(*operands), expected)


@pytest.mark.parametrize(
    ("name", "left", "right"),
    sample(3, OPERATORS, [None], [*NUMBERS, "f2"])
    + sample(2, ["add"], [*NUMBERS, "f2"], [*NUMBERS, "f2"]),
)
def test_an_operator_between_arrays_is_numpys(queue, name, left, right):
    a, b = values(left or right, 400, 9), values(right, 400, 19)
    if name == "pow" and b.dtype.kind == "i":
        b &= np.iinfo(right).max
    check_operator(queue, name, a, b)


@pytest.mark.parametrize(
    ("name", "dtype", "scalar"),
    sample(3, ["sub", "truediv"], ["?", "u1", "i4", "f2", "f4", "c8"], [3, -300, 0.1, 1e300, 2j])
    + sample(1, ["mul"], ["u1", "i8", "f4"], [np.int8(-3), np.float64(0.1), np.float16(2), True])
    + sample(1, ["add"], ["i2", "f4", "c8"], [np.complex128(1e300j), np.complex64(2j)])
    + sample(1, ["pow"], ["i2", "f4"], [2, 0.5, -1, 5]),
)
def test_an_operator_with_a_scalar_is_numpys(queue, name, dtype, scalar):
    host = values(dtype, 100, 0)
    check_operator(queue, name, host, scalar)
    if name == "sub":
        check_operator(queue, name, scalar, host)


@pytest.mark.parametrize(("name", "dtype"), sample(1, ["neg", "abs"], [*NUMBERS, "f2"]))
def test_a_unary_operator_is_numpys(queue, name, dtype):
    check_operator(queue, name, values(dtype, 300, 9))


@pytest.mark.skipif(not TAKES_ALL or IS_SLOW, reason="needs CLFRAME_TEST_ALGORITHMS=all")
def test_the_totals_of_tiles_may_fill_tiles_too(queue):
    host = values("u1", 4096 * 4096 + 77, 0)
    array = queue.array_from(host)
    assert array.sum() == host.sum()
    assert_same(array.cumsum(), host.cumsum())
    assert_same(array.select("x > 250"), host[host > 250])
    assert_same(array.scan("b != 0 ? b : a")[-1], host[host != 0][-1])


@pytest.mark.skipif(not TAKES_ALL, reason="needs CLFRAME_TEST_ALGORITHMS=all")
def test_an_array_may_have_more_elements_than_32_bits_count(queue):
    length = 2**32 + 4099
    if queue.device.max_mem_alloc_size < length:
        pytest.skip("the device has no buffers of that size")
    array = queue.create_array(length, np.uint8)
    queue.elementwise("i == last ? 200 : 1", last=length - 2, out=array)
    assert array.sum() == length + 199
    assert array.argmax() == length - 2
    assert array.select("x > 1").read().tolist() == [200]
    array.scan("a + b", out=array)
    assert array[-1].read() == (length + 199) % 256
