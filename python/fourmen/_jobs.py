"""The jobs of the command, on python-chess games and boards."""

from __future__ import annotations

import io
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _native
from ._answers import Analysis, Metric, Outlook, Position
from ._reports import ChessMove, Explanation, Finds, Game, Line, Review, Side, Study

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LONGEST = 65535


@dataclass(frozen=True, kw_only=True)
class Filter:
    """What `pick` and `mine` look for. Each field is the flag of `fourmen pick` with that name."""

    result: Literal["win", "cursed-win", "draw", "blessed-loss", "loss"] | None = None
    turn: Side | None = None
    mate_in: int | range | None = None
    plies: int | range | None = None
    dtz: int | range | None = None
    unique: bool = False
    only_moves: int = 0
    underpromotion: bool = False
    stalemate: bool = False
    at: str = ""
    quiet: bool = False
    zugzwang: bool = False
    no_mirrors: bool = False


class Jobs(ABC):
    """The part of `Tablebase` that explains, reviews, checks and samples."""

    @property
    @abstractmethod
    def _jobs(self) -> _native.Jobs: ...

    def line(self, position: Position, *, rule_plies: int | None = None, fifty: bool = True) -> Line:
        """Best play to mate. In a draw each side sets the hardest test."""
        return cast(Line, json.loads(self._jobs.line(position, ("dtm", rule_plies, fifty))))

    def why(
        self, position: Position, move: str | ChessMove, *, rule_plies: int | None = None, fifty: bool = True
    ) -> Explanation:
        """The play after a move as far as the point: a capture, a promotion, a stalemate, a zugzwang or the mate."""
        return cast(Explanation, json.loads(self._jobs.why(position, str(move), ("dtm", rule_plies, fifty))))

    def square_map(
        self, position: Position, piece: str, *, rule_plies: int | None = None, fifty: bool = True
    ) -> dict[str, Outlook]:
        """The value for the side to move with one man on each square. It is named by its square or its FEN letter."""
        return cast(dict[str, Outlook], json.loads(self._jobs.map(position, piece, ("dtm", rule_plies, fifty))))

    def review(
        self,
        game: Game,
        *,
        player: str | None = None,
        longer_by: int = 1,
        drill_slower_mates: bool = False,
        rule_plies: int | None = None,
        fifty: bool = True,
    ) -> Review:
        """The mistakes in the ending of a `chess.pgn.Game`, or of one game of PGN text."""
        choices = ([] if player is None else [player], longer_by, drill_slower_mates)
        return cast(Review, json.loads(self._jobs.review(_pgn(game), ("dtm", rule_plies, fifty), choices)))

    def study(
        self,
        game: Game,
        stipulation: str | None = None,
        *,
        solver: Side | None = None,
        strict: bool = False,
        castling: bool = True,
    ) -> Study:
        """Checks a study or a problem. The `stipulation` is `win`, `draw`, `#2` or `h#2`, or else the game's own."""
        return cast(Study, json.loads(self._jobs.study(_pgn(game), (stipulation, solver, strict, castling))))

    def pick(
        self,
        material: str,
        where: Filter | None = None,
        *,
        count: int | None = 10,
        seed: int = 0,
        board: str = "8x8",
        metric: Metric = "dtm",
        rule_plies: int | None = None,
        fifty: bool = True,
    ) -> list[Analysis]:
        """A seeded sample of the positions of an ending that pass a filter, or with `count=None` all of them.

        Asking for all is refused if there are more than 100,000.
        """
        found = self._jobs.pick((material, board), (count, seed), _filters(where), (metric, rule_plies, fifty))
        return cast(list[Analysis], json.loads(found))

    def mine(
        self,
        games: Game | Iterable[Game],
        where: Filter | None = None,
        *,
        material: str | None = None,
        metric: Metric = "dtm",
        rule_plies: int | None = None,
        fifty: bool = True,
    ) -> Finds:
        """The positions of some games that pass a filter. Nothing is proved unless the `Tablebase` has a `time`."""
        # A game of python-chess iterates over its variations.
        is_one = isinstance(games, str) or hasattr(games, "mainline_moves") or not isinstance(games, Iterable)
        texts = map(_pgn, cast(Iterable[Game], [games] if is_one else games))
        found, unknown = json.loads(self._jobs.mine(texts, material, _filters(where), (metric, rule_plies, fifty)))
        return {"positions": [json.loads(answer) | {"game": game} for game, answer in found], "unknown": unknown}

    def dataset(
        self,
        materials: str | Iterable[str] = (),
        *,
        men: int | None = None,
        count: int = 1000,
        test_percent: int = 10,
        seed: int = 0,
        board: str = "8x8",
        metric: Metric = "dtm",
        rule_plies: int | None = None,
        fifty: bool = True,
    ) -> dict[str, NDArray[Any]]:
        """The arrays of `fourmen dataset`: `count` positions of each ending, balanced, to train on and to test with."""
        import numpy as np

        named = [materials] if isinstance(materials, str) else list(materials)
        if not named and men is None:
            raise ValueError("give some endings, or men")
        archive = self._jobs.dataset((named, men, board), (count, test_percent, seed), (metric, rule_plies, fifty))
        return dict(np.load(io.BytesIO(archive)))


def _pgn(game: Game) -> str:
    if not isinstance(game, str) and not hasattr(game, "mainline_moves"):
        raise TypeError(f"a game is PGN text or a chess.pgn.Game, not {type(game)}")
    # python-chess keeps only the moves before one that it could not read.
    for error in getattr(game, "errors", ()):
        raise ValueError(f"python-chess could not read the whole game: {error}")
    return str(game)


def _filters(where: Filter | None) -> dict[str, object]:
    fields = asdict(where or Filter())
    return fields | {name: _ends(name, fields[name]) for name in ("mate_in", "plies", "dtz")}


def _ends(name: str, wanted: int | range | None) -> tuple[int, int] | None:
    if not isinstance(wanted, range):
        return None if wanted is None else (wanted, wanted)
    if not wanted or wanted.step != 1:
        raise ValueError(f"{name} is a number, or a range that is not empty and has no step")
    return (wanted[0], min(wanted[-1], _LONGEST))
