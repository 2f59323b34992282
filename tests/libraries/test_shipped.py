"""CLBlast and clFFT against NumPy."""

from pathlib import Path

import blas
import fft
import numpy as np
import pytest

ROW_MAJOR, NO = blas.Layout.ROW_MAJOR, blas.Transpose.NO
FORWARD, BACKWARD = fft.Direction.FORWARD, fft.Direction.BACKWARD


@pytest.fixture(scope="module")
def kernels(context):
    return context.build(Path(__file__).with_name("around.cl").read_text())


def ramp(count, period):
    return np.arange(count, dtype=np.float32) % period - 3


def test_a_gemm_between_our_kernels(context, queue, kernels):
    m, n, k = 24, 16, 20
    pool = context.create_buffer_pool()
    a = queue.create_array((m, k), np.float32, pool=pool)
    b, c = queue.create_array((k, n), np.float32), queue.zeros((m, n), np.float32)
    kernels["ramp"].launch(queue, a.size, a, 11)
    kernels["ramp"].launch(queue, b.size, b, 7)
    done = blas.sgemm_async(ROW_MAJOR, NO, NO, m, n, k, 2, a, 0, k, b, 0, n, 0, c, 0, n, queue)
    a.close()
    kernels["add_one"].launch(queue, c.size, c)
    done.wait()
    product = ramp(m * k, 11).reshape(m, k) @ ramp(k * n, 7).reshape(k, n)
    assert np.array_equal(c.read(), 2 * product + 1)


def test_a_convolution_between_our_kernels(context, queue, kernels):
    n = 64
    x, y = queue.create_array(n, np.complex64), queue.create_array(n, np.complex64)
    kernels["ramp"].launch(queue, 2 * n, x.view(np.float32), 11)
    kernels["ramp"].launch(queue, 2 * n, y.view(np.float32), 7)
    with fft.create_default_plan(context, fft.Dim.DIM_1D, [n]) as plan:
        fft.enqueue_transform(plan, FORWARD, queue, x)
        fft.enqueue_transform(plan, FORWARD, queue, [y])
        kernels["multiply"].launch(queue, n, x, y)
        fft.enqueue_transform_async(plan, BACKWARD, queue, x).wait()
    kernels["add_one"].launch(queue, 2 * n, x.view(np.float32))
    left, right = (ramp(2 * n, period).view(np.complex64) for period in (11, 7))
    expected = [sum(left[j] * right[(i - j) % n] for j in range(n)) for i in range(n)]
    assert np.allclose(x.read(), np.array(expected) + 1 + 1j, atol=1e-2)


def test_the_sample_scales_floats_and_refuses_the_rest(context, queue, refused):
    n, x = 5, queue.array_from(ramp(5, 5))
    blas.sscal(n, 3.0, x, 0, 1, queue)
    assert np.array_equal(x.read(), 3 * ramp(5, 5))
    ints = x.view(np.int32)
    refused(lambda: blas.sscal(n, 3.0, ints, 0, 1, queue), "CLF_INVALID_ARGUMENT", "hold float")
    refused(lambda: blas.sscal(0, 3.0, x, 0, 1, queue), "CLBlastInvalidDimension", "larger than")
    refused(lambda: blas.sscal(1, 3.0, x, 0, 2**31, queue), "CLF_INVALID_ARGUMENT", "x_inc")
    pooled = queue.zeros(1001, np.float32, pool=context.create_buffer_pool())
    for short, count in [(x, 6), (pooled, 1002), (pooled[:10], 11)]:
        refused(
            lambda: blas.sscal(count, 3.0, short, 0, 1, queue),  # noqa: B023
            "CLBlastInsufficientMemoryX",
            "CLBlastSscal",
        )


def test_complex_numbers_and_lists_reach_clblast(queue):
    values = np.arange(8) + 1j
    x, y = queue.array_from(values), queue.zeros(8, np.complex128)
    blas.zscal(8, 2 - 3j, x, 0, 1, queue)
    blas.zaxpy_batched(4, [1j, 2], x, [0, 4], 1, y, [4, 0], 1, queue)
    scaled = values * (2 - 3j)
    assert np.array_equal(y.read(), np.concatenate([2 * scaled[4:], 1j * scaled[:4]]))


def test_an_index_is_unsigned_and_images_are_measured(queue, refused):
    x = queue.zeros(16, np.float32)
    refused(lambda: blas.isamax(4, x, 0, x, 0, 1, queue), "CLF_INVALID_ARGUMENT", "hold uint")
    mode = blas.KernelMode.CROSS_CORRELATION
    refused(
        lambda: blas.sim2col(mode, 1, 4, 4, 3, 3, 0, 0, 1, 1, 1, 1, x, 0, x, 0, queue),
        "CLF_OUT_OF_BOUNDS",
        "col_buffer must hold 36",
    )


def test_a_plan_tells_its_settings(context, refused):
    plan = fft.create_default_plan(context, fft.Dim.DIM_2D, (8, 4))
    fft.set_plan_scale(plan, FORWARD, 0.5)
    copy = fft.copy_plan(context, plan)
    plan.close()
    assert fft.get_plan_length(copy, fft.Dim.DIM_2D) == [8, 4]
    assert fft.get_plan_dim(copy) == (fft.Dim.DIM_2D, 2)
    assert fft.get_layout(copy) == (fft.Layout.COMPLEX_INTERLEAVED,) * 2
    assert (fft.get_plan_scale(copy, FORWARD), fft.get_plan_context(copy)) == (0.5, context)
    refused(lambda: fft.get_plan_dim(plan), "CLF_CLOSED_OBJECT", "plan is a Plan")
    refused(lambda: fft.set_plan_length(copy, fft.Dim.DIM_3D, [8]), "CLF_INVALID_ARGUMENT", "3")
    refused(lambda: fft.create_default_plan(context, fft.Dim.DIM_1D, [19]), "CLFFT_NOTIMPLEMENTED")


def test_buffers_must_suit_the_plan(context, queue, refused):
    plan = fft.create_default_plan(context, fft.Dim.DIM_1D, [16])
    x, reals = queue.zeros(16, np.complex64), queue.array_from(ramp(16, 5))

    def transform(*buffers):
        return lambda: fft.enqueue_transform(plan, FORWARD, queue, *buffers)

    refused(transform(x[:15]), "CLF_OUT_OF_BOUNDS", "input_buffers[0] must hold 16")
    refused(transform(queue.zeros(16, np.complex128)), "CLF_INVALID_ARGUMENT", "complex float")
    refused(transform([]), "CLF_INVALID_ARGUMENT", "must have 1 buffer")
    refused(transform(x, x), "CLF_INVALID_ARGUMENT", "in place")
    refused(transform(x, (), x), "CLF_INVALID_ARGUMENT", "bake the plan")
    fft.set_plan_batch_size(plan, 2)
    refused(transform(x), "CLF_OUT_OF_BOUNDS", "must hold 32")
    fft.set_plan_batch_size(plan, 1)
    fft.set_layout(plan, fft.Layout.COMPLEX_PLANAR, fft.Layout.COMPLEX_PLANAR)
    refused(transform(reals), "CLF_INVALID_ARGUMENT", "must have 2 buffers")

    fft.set_layout(plan, fft.Layout.REAL, fft.Layout.HERMITIAN_INTERLEAVED)
    refused(transform(reals), "CLF_OUT_OF_BOUNDS", "must hold 9")
    fft.set_result_location(plan, fft.ResultLocation.OUT_OF_PLACE)
    refused(transform(reals), "CLF_INVALID_ARGUMENT", "output_buffers must have 1 buffer")
    refused(transform(reals, x[:8]), "CLF_OUT_OF_BOUNDS", "output_buffers[0] must hold 9")
    transform(reals, x[:9])()
    assert np.allclose(x.read()[:9], np.fft.rfft(ramp(16, 5)), atol=1e-4)

    fft.set_plan_dim(plan, fft.Dim.DIM_2D)
    refused(lambda: fft.bake_plan(plan, queue), "CLF_INVALID_ARGUMENT", "length or a batch size")
