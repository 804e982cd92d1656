"""`python -m fourmen` is the `fourmen` command."""

from ._commands import fourmen

fourmen()
