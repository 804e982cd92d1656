"""The types of what the jobs take and give. The dictionaries are the command's JSON."""

from typing import Literal, Protocol, TypedDict

from ._answers import Analysis, Outlook

Side = Literal["white", "black"]
Harm = Literal["threw_win", "threw_draw", "lengthened_mate"]


class PgnGame(Protocol):
    """A `chess.pgn.Game` of python-chess."""

    def mainline_moves(self) -> object: ...


class ChessMove(Protocol):
    """A `chess.Move` of python-chess."""

    def uci(self) -> str: ...


Game = str | PgnGame


class LineMove(TypedDict):
    uci: str
    san: str
    only_move: bool


class Line(TypedDict):
    """Best play to the end of the game."""

    moves: list[LineMove]
    result: Literal["1-0", "0-1", "1/2-1/2"]
    pgn: str


class Explanation(TypedDict):
    """The play after a move, as far as the point."""

    san: str
    uci: str
    mistake: Harm | None
    line: list[str]
    point: (
        Literal["mate", "stalemate", "capture", "promotion", "mutual_zugzwang", "insufficient_material", "claim"] | None
    )
    forced: bool
    fen: str
    text: str


class Gap(TypedDict):
    """A run of moves that were not judged."""

    number: str
    moves: int
    reason: str


class _Heading(TypedDict):
    white: str | None
    black: str | None
    event: str | None
    date: str | None
    result: str | None


class Mistake(TypedDict):
    number: str
    san: str
    uci: str
    fen: str
    ending: str
    kind: Harm
    before: Outlook
    after: Outlook
    best: list[str]
    why: Explanation | None


class Concession(TypedDict):
    """A resignation or an agreed draw that gave the result away."""

    kind: Literal["resigned", "agreed_draw"]
    side: Side
    number: str
    fen: str
    ending: str
    value: Outlook
    best: list[str]


class _SomeReviews(_Heading, total=False):
    concession: Concession
    proved: int
    proved_from: str
    unproved: Gap


class Review(_SomeReviews):
    """A game as `fourmen review --json` gives it, with the annotated `pgn` and the `drills`."""

    reviewed: int
    mistakes: list[Mistake]
    unreviewed: list[Gap]
    unchecked: list[Gap]
    pgn: str
    drills: list[str]


class _SomeStipulations(TypedDict, total=False):
    moves: int
    plies: int
    solutions: int


class Stipulation(_SomeStipulations):
    solver: Side
    goal: Literal["win", "draw", "mate", "helpmate"]
    stated: bool


class Finding(TypedDict):
    kind: str
    fault: bool
    move: str | None
    variation: list[str]
    fen: str
    moves: list[str]
    text: str


class Variation(TypedDict):
    defence: str
    replies: list[str]
    mate_in: int


class Problem(TypedDict):
    """The solution of a directmate or a helpmate."""

    solutions: int
    lines: list[list[str]]
    threat: list[str]
    play: list[Variation]
    set_play: list[Variation]


class _SomeStudies(_Heading, total=False):
    problem: Problem


class Study(_SomeStudies):
    """A study or a problem as `fourmen study --json` gives it."""

    fen: str
    stipulation: Stipulation
    holds: bool | None
    verdict: Literal["sound", "flawed", "unsound", "incomplete"]
    moves: int
    claims: int
    findings: list[Finding]
    unchecked: list[Gap]


class Find(Analysis):
    """A position from a game, whose place among those given is `game`, from 0."""

    game: int


class Finds(TypedDict):
    """The positions that passed, and how many others with few pieces had no value."""

    positions: list[Find]
    unknown: int
