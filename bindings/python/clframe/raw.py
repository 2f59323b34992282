"""The OpenCL headers one to one, for ctypes. Nothing is checked, and libclframe is not needed.

Core functions call the ICD loader. Those of extensions are methods of `Extensions(platform)`.
"""

from ._generated.raw_constants import *
from ._generated.raw_functions import *
from ._generated.raw_types import *
from ._layout import alignment_of as alignment_of
