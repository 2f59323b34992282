"""What arrays, images and programs need of Python's own types.

The runtime has the rules. This package finds the type and the shape of Python's data, and brings
it into the form that the runtime takes. It uses NumPy only if the user has imported it.
"""

from . import algorithms, arrays, images, indexing, operators, programs

__all__ = ["algorithms", "arrays", "images", "indexing", "operators", "programs"]
