"""scripts/steps/test-libraries generates the modules, and puts them on the path."""

import pytest

import clframe as cl


@pytest.fixture(scope="session")
def context():
    return cl.Context(cl.Device.preferred())


@pytest.fixture
def queue(context):
    with context.create_command_queue() as made:
        yield made


@pytest.fixture
def refused():
    """Checks that a call fails with the error of this name, whose message has these parts."""

    def check(call, name, *parts):
        with pytest.raises(cl.Error) as caught:
            call()
        assert caught.value.name == name, caught.value
        for part in parts:
            assert part in caught.value.message
        return caught.value

    return check
