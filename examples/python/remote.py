"""Counts primes on several machines: remote.py LIMIT HOST:PORT... See docs/remote.md."""

import argparse
import asyncio
import os
import sys
from array import array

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


def connect(addresses: list[str]) -> list[cl.Device]:
    """PoCL reads its variables once, when OpenCL is first used."""
    os.environ["POCL_DEVICES"] = " ".join("remote" for _ in addresses)
    for number, address in enumerate(addresses):
        os.environ[f"POCL_REMOTE{number}_PARAMETERS"] = f"{address}/0"
    # PoCL 7.1 takes any input on stdin, even its end, for a lost connection. This pipe has none.
    os.dup2(os.pipe()[0], 0)
    pocl = [found for found in cl.Platform.all() if found.name == "Portable Computing Language"]
    return pocl[0].devices() if pocl else []


class Server:
    """Each has a context of its own, so that losing one leaves the others usable."""

    def __init__(self, address: str, device: cl.Device) -> None:
        self.address = address
        context = cl.Context(device)
        self._queue = context.create_command_queue()
        self._kernel = context.build(SOURCE).create_kernel("count_primes")
        self._count = context.create_buffer(4)

    async def count(self, piece: range) -> int:
        count = array("I", [0])
        self._queue.write_buffer_async(self._count, bytes(4))
        self._kernel.launch(self._queue, len(piece), self._count, offset=piece.start)
        await self._queue.read_buffer_async(self._count, count)
        return count[0]


async def share(pieces: list[range], servers: list[Server]) -> int | None:
    """The sum over all pieces, or None if every server is lost."""
    counts, alive = [], set(servers)

    async def work(server: Server) -> None:
        while pieces:
            piece = pieces.pop()
            try:
                counts.append(await server.count(piece))
            except cl.Error as error:
                print(f"{server.address} is lost: {error}")
                pieces.append(piece)
                alive.remove(server)
                return
            print(f"{server.address} counted {piece.start} to {piece.stop - 1}", flush=True)

    while pieces and alive:
        await asyncio.gather(*map(work, alive))
    return None if pieces else sum(counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limit", type=int)
    parser.add_argument("addresses", nargs="+", metavar="HOST:PORT")
    options = parser.parse_args()
    if not 0 < options.limit < 2**32:
        parser.error("the limit must be over 0 and under 2^32")
    devices = connect(options.addresses)
    if len(devices) != len(options.addresses):
        sys.exit(f"PoCL-Remote reached {len(devices)} of {len(options.addresses)} servers")

    servers = [Server(*pair) for pair in zip(options.addresses, devices, strict=True)]
    numbers, step = range(options.limit), -(-options.limit // PIECES)
    total = asyncio.run(share([numbers[at : at + step] for at in numbers[::step]], servers))
    print("every server is lost" if total is None else f"{total} primes below {options.limit}")
    sys.stdout.flush()
    # Releasing an object would wait for its server to come back.
    os._exit(1 if total is None else 0)


if __name__ == "__main__":
    main()
