"""The paths of `--config`, with their variables. As a program, it starts a job on its node:

    fourmen_paths.py SCRATCH DIR COMMAND...

Only there does a variable such as $TMPDIR have the job's value, and the node's disk show.
"""

import os
import platform
import re
import sys
import tempfile
from pathlib import Path

# The last form is for what a shell would expand, and this does not.
VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}|[{(])", re.ASCII)


def expand(key: str, text: str, advice: str = "") -> str:
    """Replaces `~`, `$NAME` and `${NAME}` in the setting `key`."""

    def refusal(cause: str) -> SystemExit:
        return SystemExit(f"error: --config {key}={text}: {cause}{advice}")

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if name is None:
            raise refusal("only $NAME and ${NAME} are expanded; write one of those")
        if not os.environ.get(name):
            state = "empty" if name in os.environ else "not set"
            raise refusal(f"${name} is {state} on {platform.node()}; set it, or give a path")
        return os.environ[name]

    user = text.partition("/")[0] if text.startswith("~") else ""
    home = os.path.expanduser(user)
    if home.startswith("~"):
        raise refusal(f"there is no home folder for {user}; give the whole path")
    return home + VARIABLE.sub(value, text.removeprefix(user))


def shared(key: str, text: str) -> str:
    """A path that all nodes share, and that is therefore expanded once, where the run begins."""
    try:
        return expand(key, text, ". If that is its real name, it must exist first")
    except SystemExit:
        if os.path.exists(literal := os.path.expanduser(text)):
            return literal
        raise


def scratch(text: str, tables: str) -> str:
    """The scratch folder of this machine, once a file has been made in it."""
    folder = expand("scratch", text)
    # fourmen makes the tables' folder before its first scratch file.
    if not os.path.exists(folder) and Path(tables).resolve().is_relative_to(Path(folder).resolve()):
        return folder
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        sys.exit(
            f"error: --config scratch={text}: cannot make a file in {folder} on "
            f"{platform.node()}: {error.strerror}; give a folder that exists and can be "
            "written there, or leave `scratch` out"
        )
    return folder


if __name__ == "__main__":
    _, setting, table_folder, *command = sys.argv
    os.execvp(command[0], [*command, "--scratch", scratch(setting, table_folder)])
