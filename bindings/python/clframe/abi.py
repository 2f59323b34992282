"""clframe's flat C ABI, for ctypes. Each operation takes a `Frame` first and returns a status."""

from ._frame import Frame as Frame
from ._generated.abi_constants import *
from ._generated.abi_functions import *
from ._generated.abi_types import *
