"""Probing and solving chess endings."""

import json
import os
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, cast
from weakref import WeakSet

from . import _native
from ._answers import Analysis, Category, Metric, Position, Report, Value
from ._jobs import Jobs
from ._table import Table

_CATEGORIES: dict[int | None, Category] = {2: "win", 1: "cursed-win", 0: "draw", -1: "blessed-loss", -2: "loss"}
_SOURCES = ("table", "syzygy", "proof")


class Tablebase(Jobs):
    """Answers for positions of up to six men, and solves the tables that it needs. Threads may share one.

    Tables beyond four men are kept in `dir`, which is the command's folder unless given; `store=False` uses none.
    `generate` says which of those a probe may solve unasked. `memory` is a budget in bytes.

    `syzygy` is a folder of Syzygy files, of up to seven men, or several. The default is the variable SYZYGY_PATH.

    A position with few pieces that no table has is proved, with any number of pawns. `time` is the seconds for
    each: by default 60, or none with `generate="never"`.
    """

    def __init__(
        self,
        dir: str | os.PathLike[str] | None = None,
        *,
        store: bool = True,
        syzygy: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
        generate: Literal["never", "small", "always"] = "small",
        threads: int | None = None,
        memory: int | None = None,
        time: float | None = None,
    ) -> None:
        folders = [syzygy] if isinstance(syzygy, str | os.PathLike) else None if syzygy is None else list(syzygy)
        self._settings = (dir, store, folders, generate, threads, memory, time)
        self._start()

    @property
    def dir(self) -> Path | None:
        """The folder of stored tables."""
        return self._engine.dir

    def probe(
        self, position: Position, metric: Metric = "dtm", *, rule_plies: int | None = None, fifty: bool = True
    ) -> Value:
        """The value of a FEN or a `chess.Board`. Its clock and its repetitions count, unless `fifty` is false."""
        return _value(self._engine.probe(position, (metric, rule_plies, fifty)))

    def probe_many(
        self,
        positions: Iterable[Position],
        metric: Metric = "dtm",
        *,
        rule_plies: int | None = None,
        fifty: bool = True,
    ) -> list[Value]:
        """`probe` for each, in order. An error gives the place of its position, from 0."""
        if isinstance(positions, str):
            raise TypeError("probe_many takes a list of positions; for one, call probe")
        return self._engine.probe_many(positions, (metric, rule_plies, fifty), _value)

    def analyse(
        self, position: Position, metric: Metric = "dtm", *, rule_plies: int | None = None, fifty: bool = True
    ) -> Analysis:
        """The value of a position and of each of its moves, best first."""
        return cast(Analysis, json.loads(self._engine.analyse(position, (metric, rule_plies, fifty))))

    def solve(
        self,
        material: str,
        board: str = "8x8",
        metric: Metric = "dtm",
        *,
        rule_plies: int | None = None,
        audit: bool = False,
    ) -> Report:
        """Solves an ending such as `KQvKR` afresh, and counts it. An `audit` derives every value again."""
        return cast(Report, json.loads(self._engine.solve((material, board), metric, rule_plies, audit)))

    def table(
        self, material: str, board: str = "8x8", metric: Metric = "dtm", *, rule_plies: int | None = None, at: str = ""
    ) -> Table:
        """Solves an ending afresh, into a NumPy array.

        With `at`, such as `"Pe5,kd"`, it is only the slice that has those men on those squares, files or ranks. That
        is read from the ending's table, which is solved once.
        """
        return Table(self._engine.array((material, board), metric, rule_plies, at), metric, rule_plies, at)

    def generate(
        self, material: str, board: str = "8x8", metric: Metric = "dtm", *, rule_plies: int | None = None
    ) -> None:
        """Stores the table of an ending in `dir`, with the sub-tables that are missing there."""
        self._engine.generate((material, board), metric, rule_plies)

    def generate_syzygy(self, material: str) -> None:
        """Stores the Syzygy files of an ending in `dir`, with those that it leads to."""
        self._engine.generate_syzygy(material)

    @property
    def _jobs(self) -> _native.Jobs:
        return _native.Jobs(self._engine)

    @cached_property
    def _engine(self) -> _native.Tablebase:
        _started.add(self)
        engine = _native.Tablebase(*self._settings)
        # Another process must find the same folders, whatever its working folder and its variables.
        self._settings = (engine.dir, engine.dir is not None, list(engine.syzygy), *self._settings[3:])
        return engine

    def _start(self) -> None:
        """Makes a bad setting fail here, and not at the first probe."""
        _ = self._engine

    def __getstate__(self) -> dict[str, object]:
        """Another process gets the settings, and solves for itself."""
        return {"_settings": self._settings}


class _Shared(Tablebase):
    """It reads FOURMEN_DIR and SYZYGY_PATH when it is first used, and every process has its own."""

    def _start(self) -> None:
        pass

    def __reduce__(self) -> str | tuple[Callable[..., Tablebase], tuple[Path | None, ...]]:
        return (_shared_with, (self.dir, *self._engine.syzygy)) if self in _started else "_shared"


@cache
def _shared_with(dir: Path | None, *syzygy: Path) -> Tablebase:
    """What stands in this process for a shared one with those folders. It keeps its tables between tasks."""
    is_same = _shared.dir == dir and tuple(_shared._engine.syzygy) == syzygy
    return _shared if is_same else Tablebase(dir, store=dir is not None, syzygy=syzygy)


@cache
def _value(fields: "_native.Fields") -> Value:
    category, plies, dtm, dtz, wdl, source, at_least, at_most, rounded_dtz = fields
    bounds = (_CATEGORIES[at_least], _CATEGORIES[at_most])
    return Value(_CATEGORIES.get(category, "unknown"), plies, dtm, dtz, wdl, _SOURCES[source], *bounds, rounded_dtz)


def _leave_parents_engines() -> None:
    """A forked child has none of their threads. They are kept, since even dropping one takes their locks."""
    _abandoned.extend(vars(tablebase).pop("_engine", None) for tablebase in _started)


_started: "WeakSet[Tablebase]" = WeakSet()
_abandoned: list[object] = []
_shared = _Shared()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_parents_engines)
