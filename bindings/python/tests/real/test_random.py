"""Random numbers are Philox's, in their distribution, and the same on every device."""

import hashlib
import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import clframe as cl
from algorithm_support import IS_SLOW, queue_with

pytestmark = pytest.mark.usefixtures("oclgrind_reports_nothing")

MASK = 2**32 - 1
MULTIPLIERS, KEY_STEPS = (0xD2511F53, 0xCD9E8D57), (0x9E3779B9, 0xBB67AE85)
longs = st.integers(0, 2**64 - 1)
both_widths = pytest.mark.parametrize("width", [32, 64])


@pytest.fixture(scope="module")
def queue():
    return queue_with()


def round_keys(seed):
    return [
        ((seed + n * KEY_STEPS[0]) & MASK, ((seed >> 32) + n * KEY_STEPS[1]) & MASK)
        for n in range(10)
    ]


def philox(size, seed, stream=0, counter=0):
    """The generator's first bytes, worked out on the host."""
    low = np.arange(-(-size // 16), dtype=np.uint64) + np.uint64(counter)
    high = np.full_like(low, stream)
    words = [low & MASK, low >> 32, high & MASK, high >> 32]
    for keys in round_keys(seed):
        p, q = words[0] * MULTIPLIERS[0], words[2] * MULTIPLIERS[1]
        words = [(q >> 32) ^ words[1] ^ keys[0], q & MASK, (p >> 32) ^ words[3] ^ keys[1], p & MASK]
    return np.stack(words, axis=1).astype("u4").tobytes()[:size]


def position_of(block):
    """Runs the generator backwards, to find where the seed 0 gives these 16 bytes."""
    words = np.frombuffer(block, "u4").tolist()
    for keys in reversed(round_keys(0)):
        first = words[3] * pow(MULTIPLIERS[0], -1, 2**32) & MASK
        third = words[1] * pow(MULTIPLIERS[1], -1, 2**32) & MASK
        second = words[0] ^ (third * MULTIPLIERS[1] >> 32) ^ keys[0]
        words = [first, second, third, words[2] ^ (first * MULTIPLIERS[0] >> 32) ^ keys[1]]
    return {"seed": 0, "counter": words[0] | words[1] << 32, "stream": words[2] | words[3] << 32}


def draw(queue, count, width, distribution, **position):
    return np.asarray(queue.random(count, f"f{width // 8}", distribution=distribution, **position))


def assert_uniform_of(words, result):
    precision = np.finfo(result.dtype).nmant + 1
    assert np.array_equal(result, (words >> (8 * words.itemsize - precision)) / 2.0**precision)


def assert_box_muller_of(words, result):
    u = (words[0::2] | 1).astype(np.longdouble) / 2 ** (8 * words.itemsize - 1) / 2
    v = words[1::2].astype(np.longdouble) / 2 ** (8 * words.itemsize - 1) / 2
    radius, angle = np.sqrt(-2 * np.log(u)), 8 * np.arctan(np.longdouble(1)) * v
    expected = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1)
    # A tiny radius is as coarse as the steps of u. Where a long double is a double, it errs too.
    step = max(2.0 ** -(8 * words.itemsize), np.finfo(np.longdouble).eps)
    tolerance = np.finfo(result.dtype).eps * radius + 4 * step * (4 * radius + 1 / radius)
    assert (abs(result.reshape(-1, 2) - expected) <= tolerance[:, None]).all()


def test_the_host_reference_gives_the_published_vector():
    """It is the last line "philox4x32 10" of tests/kat_vectors in Random123."""
    block = philox(16, 0x299F31D0A4093822, 0x0370734413198A2E, 0x85A308D3243F6A88)
    assert np.frombuffer(block, "u4").tolist() == [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1]


@settings(max_examples=25)
@given(
    st.sampled_from(["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]),
    st.integers(0, 700),
    st.integers(0, 20),
    st.tuples(longs, longs, longs),
)
@example("u4", 100, 0, (1, 2, 2**64 - 3))
@example("u4", 100, 0, (1, 2, 2**32 - 3))
def test_integers_are_the_generators_bytes_in_any_slice(queue, dtype, count, start, position):
    expected = np.zeros(start + count + 40, dtype)
    array = queue.array_from(expected)
    seed, stream, counter = position
    queue.random(out=array[start : start + count], seed=seed, stream=stream, counter=counter)
    expected[start : start + count] = np.frombuffer(
        philox(count * expected.itemsize, *position), dtype
    )
    assert np.array_equal(array, expected)


def test_vectors_and_complex_numbers_are_drawn_number_by_number(queue):
    plain = draw(queue, 24, 32, "uniform", seed=5).tobytes()
    for shape, dtype in ((2, 3), cl.Float4), ((12,), np.complex64):
        array = queue.random(shape, dtype, seed=5)
        assert array.shape == shape
        assert np.asarray(array).tobytes() == plain


@both_widths
def test_floats_follow_from_the_generators_words(queue, width):
    count = 1002 if IS_SLOW else 200_002
    words = np.frombuffer(philox(count * width // 8, 7, 8, 9), f"u{width // 8}")
    assert_uniform_of(words, draw(queue, count, width, "uniform", seed=7, stream=8, counter=9))
    assert_box_muller_of(words, draw(queue, count, width, "normal", seed=7, stream=8, counter=9))


@both_widths
def test_the_rarest_words_give_the_right_floats(queue, width):
    top = 2**width
    radii = [0, 1, top // 2 - 1, top // 2, top // 17 * 16, top - 3, top - 1]
    angles = [0, top // 8 - 1, top // 4, top // 2 - 1, top // 8 * 5, top // 4 * 3, top - 1]
    for pair in zip(radii * 2, itertools.chain(angles, reversed(angles)), strict=True):
        words = np.array(pair * (64 // width), f"u{width // 8}")
        position = position_of(words.tobytes())
        assert_uniform_of(words, draw(queue, words.size, width, "uniform", **position))
        assert_box_muller_of(words, draw(queue, words.size, width, "normal", **position))


@pytest.mark.parametrize(("width", "digest"), [(32, "7d858261b4806fa0"), (64, "706fb8fea3ca4d82")])
def test_normals_have_the_same_bits_on_every_device_and_in_every_release(queue, width, digest):
    normals = draw(queue, 1000, width, "normal", seed=2024)
    assert hashlib.sha256(normals).hexdigest()[:16] == digest


@both_widths
@pytest.mark.parametrize("distribution", ["uniform", "normal"])
def test_a_sample_has_its_distribution_and_no_correlation(queue, width, distribution):
    count = 1000 if IS_SLOW else 100_000
    sample, other = (draw(queue, count, width, distribution, seed=3, stream=n) for n in (0, 1))
    ranks = np.sort(sample).astype(float)
    if distribution == "normal":
        ranks = (1 + np.vectorize(math.erf)(ranks / math.sqrt(2))) / 2
    # Kolmogorov's test, and the correlations, each at a level of about 0.1%.
    assert abs(ranks - (np.arange(count) + 0.5) / count).max() < 1.95 / math.sqrt(count)
    for partner in other, np.roll(sample, 1), np.roll(sample, 4):
        assert abs(np.corrcoef(sample, partner)[0, 1]) < 3.3 / math.sqrt(count)
