"""Sorts give the results of NumPy's stable sort, bit for bit.

Each size of key is a program to build, for each of the two kinds of kernels. So CI's drivers take a
sample of those, and CLFRAME_TEST_ALGORITHMS=all takes them all, with millions of keys too.
"""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import clframe as cl
from algorithm_support import DRIVER, IS_SLOW, TAKES_ALL, queue_with, sample
from support import fails, python

pytestmark = pytest.mark.usefixtures("oclgrind_reports_nothing")

TYPES = {1: ["u1", "i1", "?"], 2: ["i2", "u2", "f2"], 4: ["f4", "i4", "u4"], 8: ["f8", "i8", "u8"]}
# These drivers would not run a GPU's kernels by themselves.
KINDS = ["", "gpu"] if DRIVER in ("pocl", "pocl-debian", "intel") else [""]
# A GPU sorts one tile in one launch, and a CPU 32,768 keys.
TILES = [256 * items for items in (9, 13, 15)]
EDGES = [size + step for size in (256, *TILES, 7680, 32768) for step in (-1, 0, 1)]
LENGTHS = st.integers(0, 300) if IS_SLOW else st.integers(0, 300) | st.sampled_from(EDGES)
EXAMPLES = {"oclgrind": 2, "rusticl": 8}.get(DRIVER, 40)


def any_bits(rng, dtype, length):
    return rng.integers(0, 2 if dtype == "?" else 256, length * dtype.itemsize, "u1").view(dtype)


def extremes(rng, dtype, length):
    """Both zeros, both infinities, NaNs of either sign, and the ends of the integers' ranges."""
    if dtype == "?":
        return any_bits(rng, dtype, length)
    sign, unsigned = 1 << 8 * dtype.itemsize - 1, f"u{dtype.itemsize}"
    infinity = int(np.array(np.inf, dtype).view(unsigned)) if dtype.kind == "f" else 2
    magnitudes = [0, 1, infinity - 1, infinity, infinity + 1, sign - 1]
    bits = np.array([*magnitudes, *(sign | each for each in magnitudes)], unsigned)
    return rng.choice(bits, length).view(dtype)


PATTERNS = {
    "any bits": any_bits,
    "extremes": extremes,
    "ties": lambda rng, dtype, length: rng.choice(any_bits(rng, dtype, 5), length),
    "all equal": lambda rng, dtype, length: any_bits(rng, dtype, 1).repeat(length),
    "descending": lambda rng, dtype, length: np.sort(any_bits(rng, dtype, length))[::-1].copy(),
}


def keys_of(pattern, dtype, length, seed=0):
    return PATTERNS[pattern](np.random.default_rng(seed), np.dtype(dtype), length)


def assert_same_bits(array, expected):
    assert (array.shape, array.dtype) == (expected.shape, expected.dtype)
    assert np.array_equal(np.asarray(array).view("u1"), expected.view("u1"))


def check_sorts(queue, host, skip=0):
    """Sorts a slice that starts `skip` elements into its buffer, in each of the three ways."""
    order = np.argsort(host, kind="stable")
    tags = np.arange(host.size, dtype="f4")
    keys, values = (
        queue.array_from(np.concatenate([np.zeros(skip, each.dtype), each]))[skip:]
        for each in (host, tags)
    )
    assert_same_bits(keys.sorted(), host[order])
    assert_same_bits(keys.argsort(), order.astype("i8"))
    for result, given_ in zip(keys.sorted(values), (host, tags), strict=True):
        assert_same_bits(result, given_[order])
    assert_same_bits(keys, host)


@pytest.fixture(scope="module", params=sorted({(4, ""), *sample(1, TYPES, KINDS)}), ids=str)
def variant(request):
    size, kind = request.param
    return queue_with(CLFRAME_ALGORITHMS_FOR=kind), TYPES[size]


@pytest.fixture(scope="module")
def queue():
    return queue_with()


@settings(max_examples=EXAMPLES * (2 if TAKES_ALL else 1))
@given(
    kind=st.integers(0, 2),
    pattern=st.sampled_from(sorted(PATTERNS)),
    length=LENGTHS,
    seed=st.integers(0, 999),
    skip=st.integers(0, 3),
)
@example(kind=0, pattern="any bits", length=0, seed=0, skip=1)
@example(kind=0, pattern="extremes", length=299, seed=0, skip=1)
def test_sorts_are_numpys(variant, kind, pattern, length, seed, skip):
    queue, dtypes = variant
    check_sorts(queue, keys_of(pattern, dtypes[kind], length, seed), skip)


@pytest.mark.skipif(IS_SLOW, reason="Oclgrind has tests with smaller work-groups")
def test_sorts_of_many_tiles_are_numpys(variant):
    queue, dtypes = variant
    for dtype, pattern in zip(dtypes, ["any bits", "extremes", "ties"], strict=True):
        check_sorts(queue, keys_of(pattern, dtype, 2_000_003 if TAKES_ALL else 100_003), skip=1)


@pytest.mark.skipif(not IS_SLOW, reason="only Oclgrind can be given other limits")
@pytest.mark.parametrize(
    ("group", "memory", "dtype", "length"),
    [
        pytest.param(256, 32768, "i1", 3900, id="two work-groups"),
        pytest.param(16, 32768, "f2", 2901, id="two tiles for each work-group"),
        pytest.param(256, 4096, "u1", 1001, id="little local memory"),
        pytest.param(256, 1024, "f4", 301, id="too little local memory"),
        pytest.param(8, 32768, "u1", 32801, id="too few work-items"),
    ],
)
def test_the_kernels_fit_the_device_and_have_no_races(group, memory, dtype, length):
    # Oclgrind reads its limits once in a process.
    program = f"""if True:
        import numpy as np
        from algorithm_support import queue_with
        queue = queue_with()
        assert (queue.device.max_work_group_size, queue.device.local_mem_size) == {group, memory}
        bits = np.random.default_rng(0).bytes({length * np.dtype(dtype).itemsize})
        host = np.frombuffer(bits, "{dtype}")
        assert np.array_equal(queue.array_from(host).argsort(), np.argsort(host, kind="stable"))
    """
    child = python(program, OCLGRIND_MAX_WGSIZE=group, OCLGRIND_LOCAL_MEM_SIZE=memory)
    assert (child.returncode, child.stderr[:4000]) == (0, "")


VALUES = ["u1", "f2", "f8", "c16", "u1,u1,u1", "u2,u2", "i4,f4,f4", "f8,(39,)f8"]


@pytest.mark.parametrize("dtype", [each for (each,) in sample(2, VALUES)])
def test_values_of_any_type_move_with_their_keys(queue, dtype):
    host = keys_of("ties", "i4", 37 * 3)
    values = any_bits(np.random.default_rng(1), np.dtype(dtype), host.size + 1)
    keys, moved = queue.array_from(host).sorted(queue.array_from(values)[1:])
    assert_same_bits(keys, np.sort(host))
    assert_same_bits(moved, values[1:][np.argsort(host, kind="stable")])


def test_any_shape_is_sorted_as_one_axis(queue):
    for shape in (), (3, 0), (4, 5):
        host = keys_of("any bits", "i4", int(np.prod(shape))).reshape(shape)
        assert_same_bits(queue.array_from(host).sorted(), np.sort(host, axis=None))


def test_keys_may_start_at_any_byte_and_be_their_own_values(queue):
    host = keys_of("any bits", "u4", 50)
    keys = queue.array_from(np.frombuffer(b"x" + host.tobytes(), "u1"))[1:].view("u4")
    for result in keys.sorted(keys):
        assert_same_bits(result, np.sort(host))


def test_what_has_no_order_or_no_partner_is_refused(queue):
    with fails("CLF_INVALID_ARGUMENT", "float2", "no order"):
        queue.zeros(3, cl.Float2).sorted()
    with fails("CLF_INVALID_ARGUMENT", "(4)", "(3)"):
        queue.zeros(3, "i4").sorted(queue.zeros(4, "i4"))
