"""The command line."""

import argparse
import io
import os
import sys

from .._errors import Error
from . import doctor, info


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 86400:
        raise argparse.ArgumentTypeError(f"{text} is not a time between 0 and 86400 seconds")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m clframe", description="Looks at OpenCL here.")
    commands = parser.add_subparsers(dest="command", required=True)
    listing = commands.add_parser("info", help="list platforms and devices, with every query")
    listing.add_argument("--json", action="store_true", help="print JSON")
    checking = commands.add_parser("doctor", help="find out why OpenCL does not work")
    checking.add_argument(
        "--timeout",
        type=_seconds,
        default=60,
        metavar="SECONDS",
        help="how long to wait for each driver and device (default: 60)",
    )
    return parser


def _run(options: argparse.Namespace) -> int:
    if options.command == "doctor":
        return doctor.examine(options.timeout)
    try:
        report = info.report(as_json=options.json)
    except Error as error:
        print(f"{error}\n`python -m clframe doctor` may tell more.", file=sys.stderr)
        return 1
    print(report)
    return 0


def main() -> int:
    if sys.argv[1:2] == [doctor.PROBE]:
        return doctor.run(sys.argv[1:])
    options = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Drivers' names and users' paths need not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        return _run(options)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
