"""Builds one kernel on the fake driver, checks what it does, and prints where it came from.

The output is "source" if the driver compiled the program, and "cache" if it only got a binary.
"""

import ctypes
import os
from array import array
from pathlib import Path

import clframe as cl

# This text is part of the frozen cache entry's key, so it must not change.
SOURCE = "kernel void add(global const float* a, global const float* b, global float* out, float scale) {}"  # noqa: E501


def ask_driver(command: str) -> str:
    registration = Path(os.environ["OCL_ICD_VENDORS"], "fake.icd")
    control = ctypes.CDLL(registration.read_text().strip()).fake_opencl_control
    control.restype = ctypes.c_char_p
    return str(control(command.encode()).decode())


def main() -> None:
    with cl.Context(cl.Device.preferred()) as context:
        queue = context.create_command_queue()
        add = context.build(SOURCE).create_kernel("add")
        numbers = array("f", [1, 2, 3, 4])
        buffer = context.buffer_from(numbers)
        # The integer becomes a float only if the program knows its parameters' types.
        add.launch(queue, len(numbers), buffer, buffer, buffer, ctypes.c_int32(3))
        queue.read_buffer(buffer, numbers)
    assert list(numbers) == [6, 12, 18, 24], numbers
    assert ask_driver("problems") == "", ask_driver("problems")
    print("cache" if ask_driver("count clCreateProgramWithSource") == "0" else "source")


if __name__ == "__main__":
    main()
