"""What the tests of the array algorithms share.

Each of CI's drivers takes another sample of a test's cases. Any other driver takes them all, as
every driver does with CLFRAME_TEST_ALGORITHMS=all.
"""

import itertools
import os
import random
from pathlib import Path

import pytest

from support import Rig

CI_DRIVERS = ["pocl", "pocl-debian", "oclgrind", "intel", "rusticl"]
DRIVER = Path(os.environ.get("OCL_ICD_VENDORS", "")).name
TAKES_ALL = os.environ.get("CLFRAME_TEST_ALGORITHMS") == "all" or DRIVER not in CI_DRIVERS
IS_SLOW = DRIVER == "oclgrind"


def sample(count, *choices):
    """This driver's share of the combinations."""
    cases = list(itertools.product(*choices))
    if TAKES_ALL:
        return cases
    random.Random(1).shuffle(cases)
    start = CI_DRIVERS.index(DRIVER) * count
    return [cases[at % len(cases)] for at in range(start, start + count)]


def queue_with(**variables):
    """A queue of a new context that has read these settings, and in which Oclgrind seeks races."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"OCLGRIND_DATA_RACES": 1, **variables}.items():
            patch.setenv(name, str(value))
        queue = Rig().queue
        # The algorithms read their settings on first use.
        queue.zeros(0, "i4").sorted()
        return queue
