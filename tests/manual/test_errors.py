"""Makes each mistake of docs/errors.md, and compares the message with the one that the page quotes.

A case is named after its heading.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pages import quotes, titled_blocks

import clframe as cl

ROOT = Path(__file__).parents[2]
DRIVERS = Path(os.environ["CLFRAME_TEST_DRIVERS"])
MESSAGES = [block for block in titled_blocks(ROOT / "docs/errors.md") if block.title == "message"]
SCALE = "kernel void scale(global float* x, float by) { x[get_global_id(0)] *= by; }"
START = "import clframe; clframe.Device.preferred()"
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


def output_of(*command, **variables):
    options = {"env": os.environ | variables, "capture_output": True, "timeout": 240}
    child = subprocess.run(command, text=True, check=False, **options)
    return child.stdout + child.stderr


def python(program, **variables):
    return output_of(sys.executable, "-c", program, **variables)


class Bench:
    def __init__(self):
        self.context = cl.Context(cl.Device.preferred())
        self.queue = self.context.create_command_queue()
        self.program = self.context.build(SCALE)
        self.x = self.queue.zeros(1000, np.float32)

    def scale(self, *arguments, size=1, **options):
        self.program["scale"].launch(self.queue, size, *arguments, **options)


@case
def there_is_no_loader(bench):
    return python(START, CLFRAME_OPENCL="libOpenCL.so.0")


@case
def there_is_no_driver(bench):
    return python(START, OCL_ICD_VENDORS=str(DRIVERS / "none"))


@case
def a_driver_is_installed_but_its_device_is_missing(bench):
    tool = (sys.executable, "-m", "clframe", "doctor")
    return output_of(*tool, OCL_ICD_VENDORS=str(DRIVERS / "rusticl/rusticl.icd"), RUSTICL_ENABLE="")


@case
def the_chosen_device_does_not_exist(bench):
    return python(START, CLFRAME_DEVICE="gpu")


@case
def libclframe_is_missing(bench):
    return python(START, CLFRAME_LIBRARY="/opt/absent/libclframe.so")


@case
def java_warns_of_a_restricted_method(bench):
    classes = Path(os.environ["BUILD"]) / "java/module"
    return output_of("java", "-cp", classes, "org.clframe.CommandLine", "--help")


@case
def the_kernel_does_not_compile(bench):
    bench.context.build(SCALE.replace("*= by", "*= factor"))


@case
def the_kernels_name_is_wrong(bench):
    bench.program["scael"]


@case
def the_array_has_another_type(bench):
    bench.scale(bench.queue.array_from(np.arange(4.0)), 2)


@case
def an_argument_is_missing(bench):
    bench.scale(bench.x)


@case
def a_number_does_not_fit(bench):
    kernel = bench.context.build("kernel void repeat(int times) {}")["repeat"]
    kernel.launch(bench.queue, 1, 2.5)


@case
def rows_of_three_are_not_float3(bench):
    kernel = bench.context.build("kernel void move(global float3* points) {}")["move"]
    kernel.launch(bench.queue, 100, bench.queue.zeros((100, 3), np.float32))


@case
def a_slice_is_not_aligned(bench):
    bench.scale(bench.x[1:], 2)


@case
def the_local_size_does_not_divide_the_global_size(bench):
    bench.scale(bench.x, 2, size=1000, local_size=64)


@case
def local_memory_is_too_large(bench):
    kernel = bench.context.build("kernel void sum(local float* part) { part[0] = 0; }")["sum"]
    kernel.launch(bench.queue, 1, cl.LocalMemory(1 << 26, np.float32))


@case
def host_memory_has_another_size_or_type(bench):
    bench.x.read(np.empty(1000))


@case
def an_allocation_is_too_large(bench):
    bench.queue.zeros(1 << 40, np.float32)


@case
def the_memory_is_still_mapped(bench):
    with bench.x.map():
        bench.scale(bench.x, 2)


@case
def an_object_is_closed(bench):
    bench.x.close()
    bench.scale(bench.x, 2)


@case
def objects_are_of_different_contexts(bench):
    bench.scale(Bench().x, 2)


@case
def an_event_has_no_profile(bench):
    event = bench.x.fill_async(1)
    event.wait()
    return event.profile


@case
def the_process_has_forked(bench):
    return python(f"{START}\nimport os\nif os.fork(): os.wait()\nelse: {START}")


def name_of(heading):
    return re.sub(r"[^\w ]", "", heading).lower().replace(" ", "_")


def test_the_page_has_each_case():
    assert [name_of(block.heading) for block in MESSAGES] == list(CASES)


@pytest.mark.parametrize("block", MESSAGES, ids=lambda block: name_of(block.heading))
def test_the_message_is_the_real_one(block):
    try:
        message = CASES[name_of(block.heading)](Bench())
    except cl.Error as error:
        message = error.message
    assert quotes(block.text, message), message
