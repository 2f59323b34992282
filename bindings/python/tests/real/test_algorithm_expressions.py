"""Where OpenCL C's rules would give an expression another meaning than its author's."""

import numpy as np
import pytest

from algorithm_support import sample
from support import Rig, fails


@pytest.fixture(scope="module")
def queue():
    return Rig().queue


@pytest.mark.parametrize(
    ("dtype", "limit"),
    [("u4", -1), *sample(1, ["u1", "i4", "u4", "i8"], [-1, 2**31, -(2**40)])],
)
def test_a_bare_integer_is_compared_by_its_value(queue, dtype, limit):
    host = np.array([np.iinfo(dtype).min, 1, np.iinfo(dtype).max], dtype)
    assert queue.array_from(host).select("x > k", k=limit).tolist() == host[host > limit].tolist()


def test_a_bare_integer_is_signed_beside_both_kinds_of_array(queue):
    x, y = queue.array_from([7, 7], "u4"), queue.array_from([-1, 9], "i4")
    assert x.select("y > k", y=y, k=5).tolist() == [7]


@pytest.mark.parametrize(
    ("dtype", "limit", "cause"), [("u8", -1, "k is negative"), ("i8", 2**63, "k is too large")]
)
def test_an_integer_that_shares_no_type_with_an_array_is_refused(queue, dtype, limit, cause):
    with fails("CLF_INVALID_ARGUMENT", cause):
        queue.zeros(2, dtype).select("x > k", k=limit)


def test_the_default_type_holds_a_bare_integer(queue):
    mask = np.array([True, False])
    got = queue.elementwise("m ? a : b", m=queue.array_from(mask), a=5, b=7)
    np.testing.assert_array_equal(got, np.where(mask, 5, 7), strict=True)
    with fails("CLF_INVALID_ARGUMENT", "k is out of the range of int"):
        queue.elementwise("x + j + k", x=queue.zeros(1, "i4"), j=1, k=2**40)


def test_one_text_gets_a_kernel_for_each_way_of_calling_it(queue):
    def array(values, dtype="i4"):
        return queue.array_from(np.array(values, dtype))

    def run(preamble="#define F -", **others):
        return queue.elementwise("F a / b", preamble=preamble, **others).tolist()

    a = array([7, 9])
    assert run(a=a, b=array([2, 4])) == [-3, -2]
    assert run(b=a, a=array([14, 27])) == [-2, -3]
    assert run(a=a, b=array(3)) == [-2, -3]
    assert run(a=a, b=3) == [-2, -3]
    assert run(a=a, b=array([2, 4]), preamble="#define F +") == [3, 2]
    assert run(a=a, b=array([2, 4]), dtype="f4") == [-3.0, -2.0]
    assert run(a=a, b=array([2, 4], "f4"), dtype="f4") == [-3.5, -2.25]


def test_a_bool_is_true_whatever_its_byte_is(queue):
    host = np.tile(np.array([0, 1, 2, 255], "u1"), 40)
    truths = queue.array_from(host).view(bool)
    assert truths.sum() == np.count_nonzero(host)
    assert (truths * 3).tolist() == ((host != 0) * 3).tolist()


def test_a_real_value_is_the_real_part_of_a_complex_result(queue):
    x = queue.array_from([3, -1], "f4")
    assert queue.elementwise("x", x=x, dtype="c8").tolist() == [3, -1]
    assert queue.elementwise("(float2)(1, x)", x=x, dtype="c8").tolist() == [1 + 3j, 1 - 1j]


def test_what_is_written_through_a_pointer_is_stored(queue):
    host = np.array([2.5, -1.25], "f4")
    x, parts, wholes = queue.array_from(host), queue.zeros(2, "f4"), queue.zeros(2, "f4")
    result = queue.elementwise("p = modf(x, &w)", x=x, p=parts, w=wholes)
    np.testing.assert_array_equal([result, wholes], np.modf(host))
    queue.elementwise("twice(&x);", x=x, preamble="void twice(float* v) { *v *= 2; }")
    np.testing.assert_array_equal(x, 2 * host)


def test_operators_that_only_look_like_mistakes_are_accepted(queue):
    host = np.array([1, 2, 3, 7], "i4")
    text = "(0 < x && x < 5 ? x << 1 >> 1 : (x > 1) > 0) & y // a comment\n + 0"
    got = queue.elementwise(text, x=queue.array_from(host), y=queue.array_from(host))
    assert got.tolist() == (np.where(host < 5, host, 1) & host).tolist()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x // 2", "starts a comment"),
        ("\n  x // 2 == 1\r\n", "starts a comment"),
        ("0 < x < 5", "chains comparisons"),
        ("y = (0 <= x + abs(y) <= 5)", "chains comparisons"),
        ("y = 1; if (x < 0) return 0; x = 5", "has a return"),
        ("frexp((float)x, &y)", "the address of y"),
    ],
)
def test_text_that_would_silently_do_something_else_is_refused(queue, text, cause):
    with fails("CLF_INVALID_ARGUMENT", cause):
        queue.elementwise(text, x=queue.zeros(2, "i4"), y=queue.zeros(2, "i4"))


def test_select_refuses_the_same_and_an_output(queue):
    x = queue.zeros(2, "i4")
    with fails("CLF_INVALID_ARGUMENT", "the predicate chains comparisons"):
        x.select("0 < x < 5")
    with fails("CLF_INVALID_ARGUMENT", "select_on_device"):
        x.select("x > 0", out=x.copy())
