"""One job on two PoCL-Remote servers, which run here on loopback."""

import contextlib
import os
import random
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from reference import count_primes
from support import DRIVERS, EXAMPLES, environment, eventually

LIMIT = 1_000_003
POCL = {"OCL_ICD_VENDORS": DRIVERS / "pocl"}


def can_bind(port):
    with socket.socket() as probe, contextlib.suppress(OSError):
        probe.bind(("127.0.0.1", port))
        return True
    return False


def free_port():
    """pocld takes three in a row. These are below the ports that the system hands out."""
    candidates = (random.SystemRandom().randrange(20000, 32000) for _ in range(100))
    return next(port for port in candidates if all(map(can_bind, range(port, port + 3))))


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def listens(port):
    # A test connection would start a session. The kernel's table has no such effect.
    return f"0100007F:{port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()


@pytest.fixture
def servers():
    """The process at each address."""
    pocld, started = Path(os.environ["POCL"], "bin/pocld"), {}
    with contextlib.ExitStack() as stack:
        for _ in range(2):
            port = free_port()
            command = (pocld, "-a", "127.0.0.1", "-p", port)
            server = running(*command, env=environment(**POCL, POCL_DEVICES="cpu"))
            started[f"127.0.0.1:{port}"] = stack.enter_context(server)
            eventually(lambda port=port: listens(port + 1))
        yield started


def run(addresses, victim=None):
    """The status and the output. The victim is killed once it has done a piece."""
    command = ("timeout", 60, sys.executable, EXAMPLES / "remote.py", LIMIT, *addresses)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    output = ""
    with running(*command, env=environment(**POCL), **pipes) as client:
        for line in client.stdout:
            output += line
            if victim and line.startswith(f"{addresses[0]} counted"):
                victim.kill()
        return client.wait(), output


def test_two_servers_share_the_job(servers):
    status, output = run(list(servers))
    assert status == 0, output
    assert f"\n{count_primes(LIMIT)} primes below {LIMIT}\n" in output
    assert output.count(" counted ") == 32
    assert all(f"{address} counted" in output for address in servers)


def test_the_other_server_takes_over_when_one_dies(servers):
    address, victim = next(iter(servers.items()))
    status, output = run(list(servers), victim)
    assert status == 0, output
    assert f"\n{count_primes(LIMIT)} primes below {LIMIT}\n" in output
    assert output.count(" is lost") == output.count(f"{address} is lost") == 1


def test_the_job_fails_when_one_server_dies_and_the_other_is_not_there(servers):
    (address, victim), (absent, stopped) = servers.items()
    stopped.kill()
    stopped.wait()
    status, output = run([address, absent], victim)
    assert status == 1
    assert "every server is lost" in output
