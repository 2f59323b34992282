"""Kernel launches. Python only encodes the arguments, and the runtime checks and converts them."""

from .general import set_arguments
from .specialised import launch

__all__ = ["launch", "set_arguments"]
