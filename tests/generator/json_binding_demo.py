"""Uses json_binding.py on a driver, and prints what it saw: `json_binding_demo.py API LIBRARY`."""

import json
import sys
from array import array
from pathlib import Path

from json_binding import Binding, Failure

SOURCE = """
kernel void scale_and_shift(global float* values, float factor, int shift) {
  size_t i = get_global_id(0);
  values[i] = values[i] * factor + shift;
}
"""


def main(api_json: Path, library: Path) -> None:
    cl = Binding(api_json, library)
    device = cl.Device.preferred()
    context = cl.Context.create([device])
    queue = context.create_command_queue()
    program = context.build(SOURCE)
    kernel = program.create_kernel("scale_and_shift")

    values = array("f", range(100))
    buffer = context.buffer_from(values, flags=cl.MemFlags.READ_WRITE)
    cl.launch(kernel, queue, len(values), buffer, 0.5, 3)
    filled = queue.fill_buffer_async(buffer, array("f", [-1]).tobytes(), offset=98 * 4)
    read = queue.read_buffer_async(buffer, values, wait_for=[filled])
    read.wait()

    part = buffer.create_sub_buffer({"origin": 0, "size": 16})
    parent = part.associated_memobject
    seen = {
        "values": values.tolist(),
        "kernels": program.kernel_names,
        "sizes": [part.size, parent.size],
        "class of the parent": type(parent).__name__,
        "extensions": sorted(device.extensions),
        "extensions with versions": sorted(each["name"] for each in device.extensions_with_version),
    }
    try:
        queue.read_buffer(part, values)
    except Failure as failure:
        seen["failure"] = [cl.ErrorCode(failure.args[0]).name, failure.args[1]]
    cl.close(parent, part, read, filled, buffer, kernel, program, queue, context)
    print(json.dumps(seen))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
