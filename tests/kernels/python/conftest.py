"""The tests of `clframe-gen kernels`, which scripts/steps/test-kernels runs."""

from collections.abc import Iterator

import pytest

import clframe as cl


@pytest.fixture(scope="session")
def queue() -> Iterator[cl.CommandQueue]:
    with cl.Context([cl.Device.preferred()]) as context, context.create_command_queue() as made:
        yield made
