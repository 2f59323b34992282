"""Counts primes on several machines: remote.py LIMIT HOST:PORT... See docs/remote.md."""

import argparse
import contextlib
import multiprocessing
import os
import sys
import threading
import time
from array import array
from collections.abc import Iterator
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

import clframe as cl

SOURCE = """
kernel void count_primes(global uint* count) {
    uint n = get_global_id(0);
    for (uint divisor = 2; divisor <= n / divisor; ++divisor)
        if (n % divisor == 0) return;
    if (n >= 2) atomic_inc(count);
}
"""
PIECES = 32


def connect(address: str) -> cl.Device:
    # PoCL reads its variables once, when OpenCL is first used.
    os.environ.update(POCL_DEVICES="remote", POCL_REMOTE0_PARAMETERS=f"{address}/0")
    os.environ["CLFRAME_DEVICE"] = "Portable Computing Language"
    # PoCL 7.1 mistakes any input on stdin for a lost connection, so stdin becomes a silent pipe.
    os.dup2(os.pipe()[0], 0)
    return cl.Device.preferred()


def give_up(address: str, reason: object) -> NoReturn:
    os.write(2, f"{address}: {reason}\n".encode())
    os._exit(1)  # A normal exit could wait for a thread that is stuck in the driver.


def watch(address: str, device: cl.Device) -> None:
    """PoCL tries for ever to reach a lost server, so don't count on a wait to end."""
    while device.available:
        time.sleep(0.2)
    give_up(address, "the device is no longer available")


def work(address: str, parent: Connection) -> None:
    """Counts the primes in each piece that the parent sends, on one server."""
    try:
        device = connect(address)
        threading.Thread(target=watch, args=(address, device), daemon=True).start()
        context = cl.Context(device)
        queue = context.create_command_queue()
        kernel = context.build(SOURCE)["count_primes"]
        total, count = queue.create_array(1, cl.UInt), array("I", [0])
        while True:
            piece = parent.recv()
            total.write([0])
            kernel.launch(queue, len(piece), total, offset=piece.start)
            # The event tells whether the command has succeeded.
            total.read_async(count).wait()
            parent.send(count[0])
    except cl.Error as error:
        give_up(address, error)
    except EOFError:
        os._exit(0)  # The job is done.


def start(address: str) -> Connection:
    """Each server gets a process. Servers that share a client stall when one of them dies."""
    ours, theirs = multiprocessing.Pipe()
    spawning = multiprocessing.get_context("spawn")
    spawning.Process(target=work, args=(address, theirs), daemon=True).start()
    return ours


def share(pieces: list[range], addresses: list[str]) -> Iterator[int]:
    """Yields the count of each piece. A piece whose server is lost goes to another server."""
    names: dict[Any, str] = {start(address): address for address in addresses}
    busy: dict[Any, range] = {}
    while pieces or busy:
        if not names:
            sys.exit("every server is lost")
        for worker in [idle for idle in names if idle not in busy][: len(pieces)]:
            busy[worker] = pieces.pop()
            with contextlib.suppress(OSError):  # A lost worker is noticed below, at `recv`.
                worker.send(busy[worker])
        finished: list[Any] = wait(list(busy))
        for worker in finished:
            piece = busy.pop(worker)
            try:
                count = worker.recv()
            except (EOFError, OSError):
                print(f"{names.pop(worker)} is lost", flush=True)
                pieces.append(piece)
            else:
                print(f"{names[worker]} counted {piece[0]} to {piece[-1]}", flush=True)
                yield count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limit", type=int)
    parser.add_argument("addresses", nargs="+", metavar="HOST:PORT")
    options = parser.parse_args()
    if not 0 < options.limit < 2**32:
        parser.error("the limit must be over 0 and under 2^32")
    numbers, step = range(options.limit), -(-options.limit // PIECES)
    pieces = [numbers[at : at + step] for at in numbers[::step]]
    print(f"{sum(share(pieces, options.addresses))} primes below {options.limit}")


if __name__ == "__main__":
    main()
