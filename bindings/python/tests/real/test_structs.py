"""Structs that share a name."""

import numpy as np
import pytest

import clframe as cl
from support import fails

SOURCE = "kernel void k(global int* out) { *out = sizeof(Holder); }"


def struct(name, **fields):
    return type(name, (cl.Struct,), {"__annotations__": fields})


def test_equal_structs_of_one_name_are_declared_once(rig):
    first, second = struct("Item", x=cl.Int4), struct("Item", x=cl.Int4)
    holder = struct("Holder", a=first, b=second)
    out = rig.context.create_buffer(4)
    rig.kernel(second.declaration + holder.declaration + SOURCE).launch(rig.queue, 1, out)
    assert list(rig.read(out, np.int32)) == [32]


def test_different_structs_of_one_name_fail_the_build(rig):
    small, large = struct("Item", x=cl.Int), struct("Item", x=cl.Int4)
    with fails("CL_BUILD_PROGRAM_FAILURE", "two different structs are named Item"):
        rig.context.build(small.declaration + struct("Holder", a=large).declaration + SOURCE)


def test_a_struct_that_holds_both_has_a_layout_but_no_declaration():
    holder = struct("Holder", a=struct("Item", x=cl.Int), b=struct("Item", x=cl.Int4))
    assert holder.offsets == {"a": 0, "b": 16}
    with pytest.raises(TypeError, match="two different structs are named Item"):
        _ = holder.declaration
