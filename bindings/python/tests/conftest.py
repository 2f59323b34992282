import gc

import pytest
from hypothesis import HealthCheck, settings

from algorithm_support import DRIVER
from support import Rig, fake

settings.register_profile(
    "clframe", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
settings.load_profile("clframe")


@pytest.fixture(scope="session", autouse=True)
def _quick_collections():
    """Tests collect often, and the test runner's own objects are many."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def rig():
    made = Rig()
    yield made
    if made.is_fake:
        problems = fake("problems")
        fake("resume; reset")
        assert problems == ""


@pytest.fixture
def oclgrind_reports_nothing(capfd):
    """Oclgrind tells of races and of accesses out of bounds only by printing them."""
    yield
    reported = capfd.readouterr().err
    assert not (DRIVER == "oclgrind" and reported), reported[:4000]
