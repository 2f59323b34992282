"""Arguments and structs, as a real compiler sees them."""

import itertools
from typing import Annotated

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import clframe as cl
from support import fails

SCALARS = ["Char", "UChar", "Short", "UShort", "Int", "UInt", "Long", "ULong", "Float"]
LANES = ("", "2", "3", "4", "8", "16")
serial = itertools.count()


def make_struct(hints):
    fields = {f"field{index}": hint for index, hint in enumerate(hints)}
    return type(f"Struct{next(serial)}", (cl.Struct,), {"__annotations__": fields})


def structs_of(kinds):
    arrays = st.builds(lambda kind, n: Annotated[tuple[kind, ...], n], kinds, st.integers(1, 3))
    return st.lists(kinds | arrays, min_size=1, max_size=6).map(make_struct)


def test_random_structs_have_the_layout_that_a_kernel_reports(rig):
    scalars = [*SCALARS, "Double"] if rig.device.has_extension("cl_khr_fp64") else SCALARS
    numbers = st.sampled_from([getattr(cl, name + lanes) for name in scalars for lanes in LANES])

    @settings(max_examples=4, phases=[Phase.generate])
    @given(st.lists(structs_of(numbers | structs_of(numbers)), min_size=15, max_size=15))
    def check(kinds):
        body, expected = "", []
        for kind in kinds:
            name = kind.__name__
            body += f"*out++ = sizeof({name}); *out++ = __alignof__({name});\n"
            body += "".join(f"*out++ = __builtin_offsetof({name}, {f});\n" for f in kind.offsets)
            dtype = np.dtype(kind.dtype)
            assert (dtype.itemsize, len(bytes(kind()))) == (kind.size, kind.size)
            expected += [kind.size, kind.alignment, *(dtype.fields[f][1] for f in kind.offsets)]
        source = "".join(kind.declaration for kind in kinds)
        out = rig.context.create_buffer(4 * len(expected))
        rig.kernel(f"{source} kernel void k(global uint* out) {{ {body} }}").launch(
            rig.queue, 1, out
        )
        assert list(rig.read(out, np.uint32)) == expected

    check()


class Body(cl.Struct):
    tag: cl.UChar
    position: cl.Float3
    links: Annotated[tuple[cl.Int, ...], 2]


def test_a_struct_passes_by_value_and_in_an_array(rig):
    source = """kernel void move(global Body* bodies, Body by) {
        global Body* body = bodies + get_global_id(0);
        body->position += by.position;
        body->links[1] = by.links[1] + by.tag;
    }"""
    bodies = np.zeros(3, Body.dtype)
    bodies["position"][:, 2] = 1, 2, 3
    buffer = rig.context.buffer_from(bodies)
    move = rig.kernel(Body.declaration + Body.declaration + source)
    for _ in ("general", "specialised"):
        move.launch(rig.queue, 3, buffer, Body(2, (1, 0, 10), (0, 40)))
    rig.queue.read_buffer(buffer, bodies)
    assert Body.from_bytes(bodies[2:]) == Body(0, (2, 0, 23), (0, 42))


def test_numbers_vectors_and_local_memory_arrive(rig):
    kernel = rig.kernel("""typedef float real;
        kernel void k(global float* out, float a, uchar b, long c, float3 d, int2 e, real f,
                      local float* scratch, global float* nothing) {
            scratch[0] = f;
            out[0] = a; out[1] = b; out[2] = c; out[3] = d.z; out[4] = e.y; out[5] = scratch[0];
            out[6] = nothing == 0;
        }""")
    out = rig.context.create_buffer(28)
    first, last = (out, 3, 200, -(2**40), (1, 2, 4.5), cl.Int2(5, 6)), (cl.LocalMemory(4), None)
    kernel.launch(rig.queue, 1, *first, np.float32(7), *last)
    assert list(rig.read(out)) == [3, 200, -(2**40), 4.5, 6, 7, 1]
    kernel.launch(rig.queue, 1, *first, 2.5, *last)
    assert rig.read(out)[5] == 2.5
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "real f", "real is float"):
        kernel.launch(rig.queue, 1, *first, (1, 2), *last)
