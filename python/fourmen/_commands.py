"""The two commands that the wheel installs."""

import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from . import _native


def fourmen() -> NoReturn:
    _run("fourmen", _native.run_fourmen)


def judge() -> NoReturn:
    _run("fourmen-judge", _native.run_judge)


def _run(name: str, command: Callable[[list[str]], int]) -> NoReturn:
    # Python's handler would only take note of Ctrl-C, and let the command run on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(command([name, *sys.argv[1:]]))
