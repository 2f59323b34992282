"""The algorithms in Python's idiom. Few types occur, since each takes kernels of its own."""

import operator

import numpy as np
import pytest

import clframe as cl
from support import ROOT, Rig, fails, output_of

HOST = np.array([1, -2, 3, 8], np.float32)


@pytest.fixture(scope="module")
def queue():
    return Rig().queue


@pytest.fixture
def x(queue):
    return queue.array_from(HOST)


def assert_on_device(result, expected):
    assert isinstance(result, cl.DeviceArray)
    np.testing.assert_array_equal(result.read(), expected, strict=True)


@pytest.mark.parametrize("two", [2, 2.0, np.float32(2), np.array(2, np.float32), cl.Float(2)])
def test_a_number_may_be_on_either_side(x, two):
    assert_on_device(x - two, HOST - 2)
    assert_on_device(two - x, 2 - HOST)


def test_operators_chain(x):
    assert_on_device(2 * x + x, 2 * HOST + HOST)
    assert_on_device(-x, -HOST)
    assert_on_device(+x, HOST)


def test_vectors_take_a_vector(x):
    assert (x.view(cl.Float2) - cl.Float2(1, 2)).tolist() == [[0, -4], [2, 6]]


def test_a_result_may_be_of_a_vector_type_that_was_never_named():
    program = """
import clframe as cl

x = cl.Context(cl.Device.preferred()).create_command_queue().array_from([1, 2], "float32")
print((x - cl.Float2(1, 2)).tolist())
"""
    assert output_of("-c", program) == "[[0.0, -1.0], [1.0, 0.0]]\n"


def test_an_in_place_operator_changes_the_memory(x):
    same, part = x, x[1:3]
    x -= 2
    x[:2] -= 2
    assert x is same
    assert part.tolist() == [-6, 1]


@pytest.mark.parametrize("other", [HOST, [1, 2, 3, 4], np.ma.masked])
@pytest.mark.parametrize("apply", [operator.add, operator.iadd])
def test_host_data_is_no_operand(x, other, apply):
    with pytest.raises(TypeError, match=r"copy it with queue\.array_from"):
        apply(x, other)


def test_other_operands_are_refused(x):
    for other in ("1", None, x.queue):
        with pytest.raises(TypeError, match="unsupported operand"):
            x - other
    with fails("CLF_INVALID_ARGUMENT", "an integer that no 64-bit type holds"):
        x - 2**64
    with pytest.raises(TypeError, match="select"):
        _ = x > 0


def test_a_sum_is_numpys_scalar(x):
    assert (type(x.sum()), x.sum()) == (np.float32, 10)
    total = x.queue.array_from([2**63 - 1] * 2, np.uint64).sum()
    assert (type(total), total) == (np.uint64, 2**64 - 2)


def test_numpys_functions_give_numpys_results(x):
    grid, host = x.reshape(2, 2), HOST.reshape(2, 2)
    for function in (np.sum, np.mean, np.prod, np.argmax, np.cumsum, np.sort, np.argsort, np.sign):
        np.testing.assert_array_equal(function(grid), function(host), strict=True)
    for options in ({"axis": 0}, {"keepdims": True}, {"dtype": np.float64}, {"initial": 5}):
        np.testing.assert_array_equal(np.sum(grid, **options), host.sum(**options), strict=True)
    assert np.max(grid, axis=1).tolist() == [1, 8]
    assert np.min(grid, axis=1).tolist() == [-2, 3]
    assert (host + grid).tolist() == (2 * host).tolist()
    assert (grid <= host).all()


def test_numpys_arithmetic_stays_on_the_device(x):
    assert_on_device(np.subtract(x, 2), HOST - 2)
    assert np.subtract(x, 2, out=x) is x
    assert_on_device(x, HOST - 2)
    for writes in (lambda: np.sqrt(x, out=x), lambda: np.add.at(x, [0], 1)):
        with pytest.raises(TypeError, match="can't write to a DeviceArray"):
            writes()


def test_operands_are_keywords(queue, x):
    assert_on_device(queue.elementwise("a * x + y", a=2.0, x=x, y=x), 3 * HOST)
    assert_on_device(queue.elementwise("expression * self", expression=x, self=True), HOST)
    assert_on_device(x.select("x > limit", limit=0), HOST[HOST > 0])
    assert int(x.select_on_device("x > limit", out=x.copy(), limit=0)) == 3


@pytest.mark.parametrize(
    ("value", "got"),
    [("2", "a str"), (None, "None"), (HOST, "an ndarray; copy it"), ([1], "a list")],
)
def test_a_bad_operand_is_named(queue, x, value, got):
    with fails("CLF_INVALID_ARGUMENT", f"for y, got {got}"):
        queue.elementwise("x + y", x=x, y=value)


def test_bad_arguments_are_named(queue, x):
    with pytest.raises(TypeError, match="dtype: expected a dtype"):
        x.astype("no such type")
    with pytest.raises(TypeError, match="expression: expected a str"):
        queue.elementwise(x, x=x)
    with pytest.raises(TypeError, match="values: expected a clframe object"):
        x.sorted(HOST)
    with fails("CLF_INVALID_ARGUMENT", "seed: -1 is outside the range"):
        queue.random(4, seed=-1)
    with fails("CLF_INVALID_ARGUMENT", "not 'gauss'"):
        queue.random(4, distribution="gauss")


def test_random_makes_or_fills_an_array(queue, x):
    drawn = queue.random((2, 2), seed=7).read()
    assert drawn.dtype == np.float32
    queue.random(x, seed=7)
    assert_on_device(x, drawn.ravel())
    assert queue.random(4).tolist() != queue.random(4).tolist()


def test_a_seed_gives_the_bits_that_it_gives_in_every_language(queue):
    for line in (ROOT / "tests/conformance/random.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        name, distribution, *words = line.split()
        seed, stream, counter, *expected = (int(word, 16) for word in words)
        drawn = queue.random(
            len(expected),
            cl.Float if name == "float" else cl.UInt,
            seed=seed,
            distribution=distribution,
            stream=stream,
            counter=counter,
        )
        assert drawn.view(cl.UInt).tolist() == expected, line


def test_the_algorithms_need_no_numpy():
    program = """
import sys
import clframe as cl

assert "clframe._typed" not in sys.modules
x = cl.Context(cl.Device.preferred()).create_command_queue().array_from([1, 2, 3], "float32")
print(repr((x - 2).sum()), "numpy" in sys.modules)
"""
    assert output_of("-c", program) == "0.0 False\n"
