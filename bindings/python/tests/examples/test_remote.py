"""One job on two PoCL-Remote servers.

pocld runs the code of whoever connects, and opens a port on every interface. So each test runs,
with its servers and its client, in a network namespace of its own that has only loopback.
"""

import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from reference import count_primes
from support import DRIVERS, EXAMPLES, environment, eventually, own_process

LIMIT = 1_000_003
POCL = {"OCL_ICD_VENDORS": DRIVERS / "pocl"}
PORTS = (20000, 20010)


def private_network():
    """A command that runs its arguments in a new network namespace."""
    with_loopback = ("sh", "-c", 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', "sh")
    refusals = ""
    # Only root can make a network namespace directly. Others need a user namespace around it.
    for options in (["--net"], ["--net", "--map-root-user"]):
        launcher = ("unshare", *options, *with_loopback)
        trial = subprocess.run([*launcher, "true"], capture_output=True, text=True, check=False)
        if trial.returncode == 0:
            return launcher
        refusals += trial.stderr
    pytest.fail(
        "pocld is only started in a network namespace, and none can be made. Run the tests as "
        f"root, or allow unprivileged user namespaces.\n{refusals}"
    )


def network_namespace():
    return os.readlink("/proc/self/ns/net")


in_private_network = own_process(private_network, OUTER_NETWORK=network_namespace())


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


@contextlib.contextmanager
def two_servers():
    """Gives the process of the server at each address."""
    assert network_namespace() != os.environ["OUTER_NETWORK"], "pocld could be reached from outside"
    pocld, started = Path(os.environ["POCL"], "bin/pocld"), {}
    with contextlib.ExitStack() as stack:
        for port in PORTS:
            command = (pocld, "-a", "127.0.0.1", "-p", port)
            server = running(*command, env=environment(**POCL, POCL_DEVICES="cpu"))
            started[f"127.0.0.1:{port}"] = stack.enter_context(server)
            eventually(lambda port=port: listens(port) and listens(port + 1))
        yield started


def run(servers, victim=None):
    """Returns the example's status and output. `victim` is killed once it has done a piece.

    A server pauses after its first piece until the other has done one, or it could do them all.
    """
    command = ("timeout", 60, sys.executable, EXAMPLES / "remote.py", LIMIT, *servers)
    yet_to_count = {address for address, server in servers.items() if server.poll() is None}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    output = ""
    with running(*command, env=environment(**POCL), **pipes) as client:
        for line in client.stdout:
            output += line
            address = line.partition(" counted ")[0]
            if address not in yet_to_count:
                continue
            yet_to_count.remove(address)
            servers[address].send_signal(signal.SIGSTOP)
            if not yet_to_count:
                for server in servers.values():
                    server.send_signal(signal.SIGKILL if server is victim else signal.SIGCONT)
        return client.wait(), output


@in_private_network
def test_two_servers_share_the_job():
    with two_servers() as servers:
        status, output = run(servers)
    assert status == 0, output
    assert f"\n{count_primes(LIMIT)} primes below {LIMIT}\n" in output
    assert output.count(" counted ") == 32
    assert all(f"{address} counted" in output for address in servers)


@in_private_network
def test_the_other_server_takes_over_when_one_dies():
    with two_servers() as servers:
        address, victim = next(iter(servers.items()))
        status, output = run(servers, victim)
    assert status == 0, output
    assert f"\n{count_primes(LIMIT)} primes below {LIMIT}\n" in output
    assert output.count(" is lost") == output.count(f"{address} is lost") == 1


@in_private_network
def test_the_job_fails_when_one_server_dies_and_the_other_is_not_there():
    with two_servers() as servers:
        victim, stopped = servers.values()
        stopped.kill()
        stopped.wait()
        status, output = run(servers, victim)
    assert status == 1
    assert "every server is lost" in output
