"""All of OpenCL, checked. `clframe.raw` has the C API itself, and `clframe.abi` the flat ABI."""

from ._errors import Error as Error
from ._generated.classes import *
from ._version import Version as Version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import abi as abi
    from . import library as library
    from . import raw as raw
    from ._generated.enums import *
    from ._generated.records import *
    from ._local import LocalMemory as LocalMemory
    from ._profile import EventProfile as EventProfile
    from ._structs import Struct as Struct
    from ._typed.mapping import ArrayMapping as ArrayMapping
    from ._types import *
else:
    from ._exports import __all__, __dir__, __getattr__  # noqa: F401
del TYPE_CHECKING
