"""Where Python and libclframe must agree: on the loader, and on how a number is rounded."""

import numpy as np

import clframe as cl
from support import fake, output_of

COUNT_PLATFORMS = """
import ctypes
from clframe import raw
count = ctypes.c_uint32()
print(raw.clGetPlatformIDs(0, None, ctypes.byref(count)), count.value)
"""


def test_the_raw_layer_uses_the_loader_that_the_library_has_opened():
    before = "import clframe, os; clframe.Platform.all(); os.environ['CLFRAME_OPENCL'] = '/no.so'"
    assert output_of("-c", before + COUNT_PLATFORMS) == "0 1\n"


def test_the_raw_layer_works_without_the_library():
    assert output_of("-c", COUNT_PLATFORMS, CLFRAME_LIBRARY="/no/libclframe.so") == "0 1\n"


def test_a_half_is_rounded_as_numpy_rounds_it_at_and_beside_ties(rig):
    kernel = rig.kernel("kernel void k(half x) {}")
    low = np.array([*range(4), *range(0x3FE, 0x402), *range(5, 0x7BFF, 251), 0x7BFE], np.uint16)
    ties = (low.view(np.float16).astype(float) + (low + 1).view(np.float16)) / 2
    for value in np.concatenate([np.nextafter(ties, 0), ties, np.nextafter(ties, np.inf), -ties]):
        expected = np.float16(value).tobytes()
        assert bytes(cl.Half(value)) == expected
        kernel.launch(rig.queue, 1, float(value))
        assert fake("arguments") == expected.hex() + "\n"
