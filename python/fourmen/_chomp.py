"""Chomp."""

from collections.abc import Iterable
from typing import Literal

from . import _native

Shape = str | Iterable[int]
"""A bar such as `"8x10"` or `"3x3x3"`, or the lengths of the rows, such as `[5, 3, 2]`."""


class Chomp:
    """A game of Chomp, solved at the first question. Each is about the start, or about any `position` inside it.

    `memory` is a limit in bytes.
    """

    def __init__(
        self,
        start: Shape,
        *,
        misere: bool = False,
        poison: Iterable[int] | None = None,
        partisan: bool = False,
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        self._settings = (_text(start), misere, _optional_text(poison), partisan, threads, memory)
        self._game = _native.Chomp(*self._settings)

    def outcome(self, position: Shape | None = None) -> Literal["N", "P", "L", "R"]:
        """`N` if the player to move wins and `P` if not; in a partisan game `L` or `R` wins whoever moves."""
        return self._game.outcome(_optional_text(position))

    def winning_bites(
        self, position: Shape | None = None, *, player: Literal["left", "right"] = "left"
    ) -> list[tuple[int, ...]]:
        """The cells to bite at, as (row, column) from 1. The `player` matters only in a partisan game."""
        return [tuple(bite) for bite in self._game.winning_bites(_optional_text(position), player)]

    def grundy(self, position: Shape | None = None) -> int:
        """The Sprague-Grundy value."""
        return self._game.grundy(_optional_text(position))

    def __getstate__(self) -> dict[str, object]:
        """A copy gets the rules and the settings, and solves for itself."""
        return {name: value for name, value in vars(self).items() if name != "_game"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._game = _native.Chomp(*self._settings)


def _text(shape: Shape) -> str:
    return shape if isinstance(shape, str) else ",".join(map(str, shape))


def _optional_text(shape: Shape | None) -> str | None:
    return None if shape is None else _text(shape)
