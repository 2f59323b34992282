"""Adds two vectors on the preferred device. NumPy arrays work wherever `array` does here."""

import sys
from array import array

import clframe as cl

SOURCE = """
kernel void add(global const float* a, global const float* b, global float* out, float scale) {
    size_t i = get_global_id(0);
    out[i] = (a[i] + b[i]) * scale;
}
"""
COUNT = 1024


def main() -> None:
    x = array("f", range(COUNT))
    y = array("f", reversed(range(0, 3 * COUNT, 3)))

    device = cl.Device.preferred()
    with cl.Context(device) as context:
        queue = context.create_command_queue()
        program = context.build(SOURCE)
        a, b = queue.array_from(x), queue.array_from(y)
        out = queue.create_array(a.shape, a.dtype)
        program["add"].launch(queue, out.size, a, b, out, 2.0)
        result = out.tolist()

    if result != [(p + q) * 2 for p, q in zip(x, y, strict=True)]:
        sys.exit(f"Python: WRONG on {device.name}")
    print(f"Python: correct on {device.name}")


if __name__ == "__main__":
    main()
