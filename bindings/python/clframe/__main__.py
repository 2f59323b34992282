"""`python -m clframe`."""

import sys

from ._tools.commands import main

if __name__ == "__main__":
    sys.exit(main())
