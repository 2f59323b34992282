"""Kernel launches: Python only encodes, and the runtime checks and converts."""

from .general import set_arguments
from .specialised import launch

__all__ = ["launch", "set_arguments"]
