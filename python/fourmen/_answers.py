"""The types of what goes in and comes out. The dictionaries are the command's JSON."""

from dataclasses import dataclass, field
from typing import Literal, Protocol, TypedDict

Metric = Literal["dtm", "dtz"]
Category = Literal["win", "cursed-win", "draw", "blessed-loss", "loss", "unknown"]


class Board(Protocol):
    """A `chess.Board` of python-chess."""

    def fen(self) -> str: ...


Position = str | Board


@dataclass(frozen=True, slots=True)
class Value:
    """What a position is worth to the side to move."""

    category: Category
    """With the position's clock and the repetitions among its moves counted."""
    plies: int | None
    """The distance without a sign: 0 when mated, None when drawn or only proved."""
    dtm: int | None
    """Plies to mate without the rule: negative when losing, 0 when drawn or mated. None with the metric `dtz`."""
    dtz: int | None
    """Plies to zeroing: negative when losing, 0 when drawn, -1 when mated. None unless it was asked for or needed."""
    wdl: int | None
    """From 2 for a win to -2 for a loss, for a clock of zero. None where `dtz` is, unless Syzygy's files tell."""
    source: str = field(default="table", repr=False, compare=False)
    """`table`, `syzygy`, or `proof`, which gives the result and as a rule no distance."""
    at_least: Category = field(default="loss", repr=False, compare=False)
    """The worst that the result may be. It differs from the category only if that is unknown."""
    at_most: Category = field(default="win", repr=False, compare=False)
    """The best."""
    rounded_dtz: int | None = field(default=None, repr=False, compare=False)
    """In place of `dtz` where Syzygy's files have rounded it: the distance is this, or one ply longer."""


class _Sometimes(TypedDict, total=False):
    at_least: Category
    at_most: Category
    rounded_dtz: int


class Outlook(_Sometimes):
    """A value as the command's JSON has it."""

    category: Category
    dtm: int | None
    dtz: int | None
    wdl: int | None
    source: str


class _Facts(Outlook):
    fen: str
    checkmate: bool
    stalemate: bool
    insufficient_material: bool


class Move(_Facts):
    """A move, with the facts of the position after it."""

    uci: str
    san: str
    zeroing: bool


class Analysis(_Facts):
    """A position with its moves, best first, as `fourmen probe --json` gives it."""

    moves: list[Move]


class _SomeReports(TypedDict, total=False):
    bishop_split: dict[str, int]
    rule_plies: int
    cursed_wins: int
    blessed_losses: int
    win_histogram: list[int]
    loss_histogram: list[int]


class Report(_SomeReports):
    """The figures of an ending, as `fourmen solve --json` gives them."""

    material: str
    board: str
    metric: Metric
    positions: int
    won: int
    lost: int
    draws: int
    invalid: int
    deepest_plies: int | None
    deepest_fen: str | None
    unique_defence_draws: int
    fingerprint: str
    histogram: list[int]
    audit_violations: int | None
    rounds: int
    operations: int
    threads: int
    solve_micros: int
