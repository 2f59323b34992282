"""Random commands on arrays of two queues give what NumPy gives when it does them in order."""

import random

import numpy as np
import pytest

import clframe as cl
from support import Rig

MIX = """
kernel void mix_in(global const uint* from, global uint* to, uint step) {
    to[get_global_id(0)] = to[get_global_id(0)] * 3 + from[get_global_id(0)] + step;
}
"""
ALIGNED = 256
LENGTH = 4 * ALIGNED
ANY_ORDER = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE


class Run:
    """Three arrays, each beside the ndarray that it must equal."""

    def __init__(self, rig, kernel, seed, properties):
        self.context, self.kernel, self.random = rig.context, kernel, random.Random(seed)
        self.queues = [
            rig.context.create_command_queue(properties=each)
            for each in (properties, self.random.choice([0, properties]))
        ]
        self.pool = rig.context.create_buffer_pool()
        self.pairs = [self.new_pair() for _ in range(3)]
        self.gates, self.reads = [], []

    def new_pair(self):
        host = np.arange(LENGTH, dtype=np.uint32) + self.random.randrange(999)
        pool = self.random.choice([self.pool, None])
        return self.random.choice(self.queues).array_from(host, pool=pool), host

    def open_gates(self):
        self.random.shuffle(self.gates)
        while self.gates:
            self.gates.pop().set_status(0)

    def step(self, number):
        choose = self.random.choice
        self.random.shuffle(self.pairs)
        (x, host_x), (y, host_y), _ = self.pairs
        start, stop = sorted(self.random.sample(range(LENGTH), 2))
        part, front = slice(start, stop), slice(stop - start)
        gate = [self.context.create_user_event()] if self.random.random() < 0.15 else []
        self.gates += gate
        match choose(["launch", "launch", "fill", "copy", "shift", "write", "read", "map", "new"]):
            case "launch":
                size = choose([ALIGNED, 2 * ALIGNED, LENGTH])
                a, b = (choose(range(0, LENGTH - size + 1, ALIGNED)) for _ in range(2))
                queue = choose(self.queues)
                # Launches on an array's own out-of-order queue are for the user to order.
                queue.barrier()
                self.kernel.launch(queue, size, x[a : a + size], y[b:], number, wait_for=gate)
                queue.barrier()
                host_y[b : b + size] = host_y[b : b + size] * 3 + host_x[a : a + size] + number
            case "fill":
                x[part].fill(number, wait_for=gate)
                host_x[part] = number
            case "copy":
                y[part].copy_from(x[front], wait_for=gate)
                host_y[part] = host_x[front]
            case "shift":
                x[part].copy_from(x[front], wait_for=gate)
                host_x[part] = host_x[front]
            case "write":
                x[part].write_async(host_y[front].copy(), wait_for=gate)
                host_x[part] = host_y[front]
            case "read":
                out = np.zeros_like(host_x[part])
                self.reads.append((x[part].read_async(out, gate), out, host_x[part].copy()))
            case "map":
                self.open_gates()
                with x[part].map() as mapping:
                    mapping[...] += 1
                host_x[part] += 1
            case "new":
                self.open_gates()
                self.pairs[0] = choose([self.new_pair, lambda: (y.copy(), host_y.copy())])()

    def check(self):
        self.open_gates()
        for event, out, expected in self.reads:
            event.wait()
            assert np.array_equal(out, expected)
        for array, expected in self.pairs:
            assert np.array_equal(array, expected)


@pytest.mark.parametrize("properties", [0, ANY_ORDER], ids=["in order", "out of order"])
def test_commands_on_two_queues_take_effect_in_the_order_of_their_calls(properties):
    rig = Rig()
    if properties & ~rig.device.queue_on_host_properties:
        pytest.skip("the device has no out-of-order queues")
    kernel = rig.context.build(MIX)["mix_in"]
    for seed in range(30):
        run = Run(rig, kernel, seed, properties)
        for number in range(25):
            run.step(number)
        run.check()
