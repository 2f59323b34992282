"""Ctrl-C, at any point of any kind of call, leaks nothing and lets go of nothing too early."""

import contextlib
import ctypes
import dis
import gc
import itertools
import os
import signal
import sys

import clframe as cl
from clframe import _library, _notifications, _stack
from support import Rig, eventually, fails, fake, own_process, posix_only

PACKAGE = os.path.dirname(cl.__file__)
# These bytecodes enter and leave a handler. Python never runs a signal handler before one of them,
# and an exception there would corrupt its record of the exception that is being handled.
NEVER_INTERRUPTED = {"PUSH_EXC_INFO", "POP_EXCEPT", "COPY", "RERAISE"}


def is_interrupted(action, step):
    """Runs the action, and raises KeyboardInterrupt before bytecode number `step` of clframe."""
    steps, was_raised = itertools.count(), False

    def trace(frame, event, argument):
        nonlocal was_raised
        if not frame.f_code.co_filename.startswith((PACKAGE, "<clframe")):
            return None
        frame.f_trace_opcodes = True
        name = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if event == "opcode" and name not in NEVER_INTERRUPTED and next(steps) == step:
            was_raised = True
            raise KeyboardInterrupt
        return trace

    try:
        sys.settrace(trace)
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    assert not was_raised, f"the interrupt at step {step} was swallowed"
    return False


def interrupt_everywhere(action, check=lambda: None):
    """Interrupts the action at each of its bytecodes in turn, and checks what is left each time."""
    action()  # A first call fills caches, and so takes another path than the later ones.
    check()
    eventually(lambda: not _notifications.entries)
    live = int(fake("live"))
    for step in itertools.count():
        was_interrupted = is_interrupted(action, step)
        check()
        eventually(lambda: int(fake("live")) <= live and not _notifications.entries)
        assert len(set(_stack.pool)) == len(_stack.pool)
        if not was_interrupted:
            assert step > 20
            return


def assert_nothing_is_left_by(work):
    gc.freeze()
    work(Rig())
    eventually(lambda: fake("live") == "0")


@own_process()
def test_no_kind_of_result_leaks():
    def work(rig):
        buffer = rig.context.create_buffer(64)
        program = rig.context.build("kernel void a() {} kernel void b() {} kernel void c() {}")
        for action in (
            lambda: rig.context.create_buffer(64),
            lambda: cl.Context(rig.device),
            lambda: rig.queue.context,
            program.create_kernels,
            lambda: rig.queue.marker_async().wait(),
            lambda: rig.queue.map_buffer(buffer).unmap_async(),
            lambda: rig.queue.map_buffer(buffer).view(),
            lambda: rig.queue.map_buffer(buffer).close(),
        ):
            interrupt_everywhere(action)
            rig.queue.write_buffer(buffer, bytes(64))  # This is refused while a mapping is open.

    assert_nothing_is_left_by(work)


@own_process()
def test_an_object_in_a_property_list_does_not_leak():
    def work(rig):
        (part,) = rig.device.create_sub_devices(cl.DevicePartition(by_counts=[1]))
        context = cl.Context(part)
        buffer = context.create_buffer_with_properties(
            size=64, properties=cl.MemProperties(device_handle_list_khr=[part])
        )
        assert buffer.properties.device_handle_list_khr == (part,)
        interrupt_everywhere(lambda: buffer.properties)

    assert_nothing_is_left_by(work)


@own_process()
def test_neither_path_of_a_launch_leaks_its_event():
    def work(rig):
        kernel = rig.kernel("kernel void k(int x) {}")
        # A list for the size keeps a launch on the general path.
        for size in ([1], 1):
            interrupt_everywhere(lambda size=size: kernel.launch_async(rig.queue, size, 7))

    assert_nothing_is_left_by(work)


@own_process()
def test_a_result_is_closed_while_the_traceback_still_lives(rig):
    buffer = rig.context.create_buffer(64)

    def interrupt_after_the_native_call(frame, event, argument):
        if frame.f_code.co_name == "adopt":
            raise KeyboardInterrupt

    try:
        sys.settrace(interrupt_after_the_native_call)
        rig.queue.map_buffer(buffer)
    except KeyboardInterrupt:
        rig.queue.write_buffer(buffer, bytes(64))
    else:
        raise AssertionError("the call was not interrupted")


@own_process()
def test_a_mapping_lasts_as_long_as_its_view(rig):
    buffer, views = rig.context.create_buffer(64), []

    def close_while_viewed():
        mapping = rig.queue.map_buffer(buffer)
        views.append(mapping.view())
        with contextlib.suppress(ZeroDivisionError), mapping:
            raise ZeroDivisionError

    def check():
        if views:
            with fails("CLF_STILL_MAPPED"):
                rig.queue.write_buffer(buffer, bytes(64))
        views.clear()
        rig.queue.write_buffer(buffer, bytes(64))

    gc.freeze()
    interrupt_everywhere(close_while_viewed, check)


def is_locked(host):
    with contextlib.suppress(BufferError):
        host.append(host.pop())
        return False
    return True


@own_process()
def test_memory_is_held_exactly_while_the_driver_has_it(rig):
    buffer, host, frozen = rig.context.create_buffer(4), bytearray(4), bytes(bytearray(4))
    references = sys.getrefcount(frozen)
    gc.freeze()

    def read():
        fake("hold")
        rig.queue.read_buffer_async(buffer, host)

    def check():
        assert is_locked(host) == (fake("pending") == "1")
        fake("resume")
        eventually(lambda: not is_locked(host))

    def refused_read():
        with contextlib.suppress(cl.Error):
            rig.queue.read_buffer_async(buffer, host, offset=64)

    interrupt_everywhere(read, check)
    interrupt_everywhere(refused_read, check)
    interrupt_everywhere(lambda: rig.context.buffer_using(host))
    interrupt_everywhere(lambda: rig.queue.write_buffer(buffer, frozen))
    assert sys.getrefcount(frozen) == references


@own_process()
def test_a_stack_that_an_interrupt_drops_returns_to_the_runtime():
    def address_of_a_new_stack():
        return ctypes.addressof(_stack.Stack(_library.library()).header)

    address = address_of_a_new_stack()
    for step in itertools.takewhile(
        lambda step: is_interrupted(address_of_a_new_stack, step), itertools.count()
    ):
        assert address_of_a_new_stack() == address, step


@posix_only
@own_process()
def test_real_signals_are_neither_swallowed_nor_the_cause_of_a_leak():
    def work(rig):
        kernel, buffer = rig.kernel("kernel void k(int x) {}"), rig.context.create_buffer(64)
        kernel.launch(rig.queue, 1, 0)  # This imports, and Python's own importer loses interrupts.
        swallowed = []
        sys.unraisablehook = lambda report: swallowed.append(report.exc_type)
        signal.signal(signal.SIGALRM, signal.default_int_handler)

        # In Python 3.13, an interrupt can escape from a loop that ends a `with` block.
        def loop(turn):
            signal.setitimer(signal.ITIMER_REAL, (20 + turn % 200) * 1e-6)
            while not swallowed:
                kernel.launch_async(rig.queue, 1, turn)
                rig.queue.map_buffer(buffer).view()
                rig.context.create_buffer(64)

        for turn in range(2000):
            with contextlib.suppress(KeyboardInterrupt):
                loop(turn)
        assert swallowed == []

    assert_nothing_is_left_by(work)
