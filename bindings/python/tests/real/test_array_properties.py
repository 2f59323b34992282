"""Arrays behave as NumPy's do."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays_of

import clframe as cl
from support import Rig, fails

NUMBERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]
dtypes = st.sampled_from([*NUMBERS, "?", "c8", "c16"]).map(np.dtype)
shapes = arrays_of.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=5)
bounds = st.none() | st.integers(-7, 7)
slices = st.builds(slice, bounds, bounds)
few = settings(max_examples=50)


@st.composite
def hosts(draw, dtypes=dtypes, shapes=shapes):
    """Arrays of random bits, which Hypothesis would be slow to draw one by one."""
    dtype, shape = draw(dtypes), draw(shapes)
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    size = int(np.prod(shape)) * dtype.itemsize
    return random.integers(0, 2 if dtype == "?" else 256, size, "u1").view(dtype).reshape(shape)


@pytest.fixture(scope="module")
def queue():
    return Rig().queue


def assert_same(array, expected):
    expected = np.asarray(expected)
    assert (array.shape, array.dtype) == (expected.shape, expected.dtype)
    assert (array.size, array.ndim) == (expected.size, expected.ndim)
    assert (array.nbytes, array.itemsize) == (expected.nbytes, expected.itemsize)
    result = np.asarray(array)
    assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
    assert result.tobytes() == expected.tobytes()


FORMS = {
    "plain": lambda host: host.copy(),
    "Fortran": lambda host: host.copy(order="F"),
    "big-endian": lambda host: host.copy().byteswap().view(host.dtype.newbyteorder()),
    "strided": lambda host: np.stack([host, host], axis=-1)[..., 1],
    "reversed": lambda host: np.flip(np.flip(host).copy()) if host.ndim else host.copy(),
}


@few
@given(hosts(), st.sampled_from(sorted(FORMS)))
def test_memory_of_any_layout_keeps_its_type_shape_and_values(queue, host, form):
    assert_same(queue.array_from(FORMS[form](host)), host)
    array = queue.zeros(host.shape, host.dtype)
    assert_same(array, np.zeros_like(host))
    array.write(FORMS[form](host))
    out = FORMS[form](np.zeros_like(host))
    assert array.read(out) is out
    assert out.astype(host.dtype).tobytes() == host.tobytes()
    assert repr(array.tolist()) == repr(host.tolist())


@few
@given(hosts(), st.lists(st.integers(-6, 6), max_size=2), st.none() | slices, st.data())
def test_parts_are_numpys_and_share_the_memory(queue, host, positions, last, data):
    index = (*positions, *([last] if last else []), ...)
    array = queue.array_from(host)
    try:
        part = host[index]
    except IndexError:
        with pytest.raises(IndexError):
            array[index]
        return
    assert_same(array[index], part)
    one_or_all = st.sampled_from([(), part.shape])
    part[...] = array[index] = data.draw(hosts(st.just(host.dtype), one_or_all).map(without_nan))
    assert_same(array, host)


def without_nan(host):
    return np.where(host == host, host, host.dtype.type(1))


@few
@given(hosts(shapes=st.tuples(st.integers(0, 40))), st.data())
def test_overlapping_parts_are_copied_as_in_numpy(queue, host, data):
    length = data.draw(st.integers(0, len(host)))
    to, source = (data.draw(st.integers(0, len(host) - length)) for _ in range(2))
    array = queue.array_from(host)
    for each in (array, host):
        each[to : to + length] = each[source : source + length]
    assert_same(array.copy(), host)


@few
@given(hosts(), st.lists(st.integers(-1, 6), max_size=3), st.sampled_from(NUMBERS))
def test_reshapes_and_views_succeed_where_numpys_do(queue, host, shape, dtype):
    array = queue.array_from(host)
    for change in (
        lambda each: each.reshape(shape),
        lambda each: each.reshape(-1, 1),
        lambda each: each.view(dtype),
    ):
        try:
            expected = change(host)
        except ValueError:
            with fails(None):
                change(array)
        else:
            assert_same(change(array), expected)


@few
@given(st.sampled_from(NUMBERS), st.sampled_from([2, 3, 4, 8, 16]), slices, st.integers(0, 100))
def test_vectors_are_filled_lane_by_lane(queue, number, lanes, part, first):
    host = np.ones((6, lanes), number)
    array = queue.full(6, 1, (number, lanes))
    host[part] = array[part] = tuple(range(first, first + lanes))
    assert (array.shape, array.dtype) == ((6,), np.dtype((number, lanes)))
    assert np.array_equal(array.read(), host)
    assert queue.array_from(host.tolist(), array.dtype).tolist() == host.tolist()


EDGES = [0, 1, -1, 127, 128, 255, 256, 65504, 70000, 2**31, -(2**31), 2**53, 0.5, 1e39, np.inf]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(EDGES), max_size=3), st.sampled_from([*NUMBERS, "?", "c8"]))
def test_a_conversion_gives_numpys_numbers_or_is_refused(queue, numbers, dtype):
    host = np.array(numbers, np.float64)
    with np.errstate(all="ignore"):
        expected = host.astype(dtype)
    if expected.dtype.kind in "fc":
        fits = np.array_equal(np.isinf(expected), np.isinf(host))
    else:
        fits = expected.tolist() == numbers
    for source in (host, numbers, memoryview(host)):
        if fits:
            assert_same(queue.array_from(source, dtype), expected)
        else:
            with pytest.raises(cl.Error, match="can't hold"):
                queue.array_from(source, dtype)
