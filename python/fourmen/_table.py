"""A whole table as a NumPy array."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._answers import Metric, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Table:
    """The result of `Tablebase.table`.

    The first axis is the side to move, 0 for White. Then each of `men` has an axis over the squares: a1 is 0, b1 is 1.
    In a slice an axis has only some of them.
    """

    material: str
    board: str
    metric: Metric
    men: str
    """A FEN letter for each axis after the first, such as `KBBk`."""
    squares: list[list[int]]
    """The squares along each of those axes."""
    codes: NDArray[np.uint16]
    """Read-only: 0 invalid, 1 draw, otherwise 2 + plies to mate. With `dtz`, a win is 2d + 1 and a loss 2d + 2."""

    def __init__(self, array: _native.Array, metric: Metric, rule_plies: int | None, at: str) -> None:
        # Importing NumPy takes longer than the commands need to answer.
        import numpy as np

        self._array, self._rule_plies, self._at = array, rule_plies, at
        self.material, self.board, self.men = array.names()
        self.metric = metric
        self.squares = array.squares()
        self.codes = np.asarray(array)

    def distances(self) -> np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int16]]:
        """A new array of each position's `Value.dtm` or `Value.dtz`, with the invalid ones masked.

        A `dtm` is 0 for a draw and for a mate alike. `results` tells them apart.
        """
        return self._decoded(self._array.signed)

    def results(self) -> np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int16]]:
        """A new array of each position's result for the side to move, with the invalid ones masked.

        As in `Value.wdl`, 2 is a win, 0 a draw and -2 a loss. With `dtz`, 1 is a cursed win and -1 a blessed loss.
        """
        return self._decoded(self._array.wdl)

    def _decoded(self, decode: Callable[[int], int | None]) -> np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int16]]:
        import numpy as np

        by_code = [decode(code) or 0 for code in range(int(self.codes.max()) + 1)]
        values = np.array(by_code, np.int16)[self.codes]
        # NumPy's stubs leave this constructor untyped.
        return np.ma.MaskedArray(values, mask=self.codes == 0)  # type: ignore[no-untyped-call]

    def fen(self, index: Iterable[SupportsIndex] | SupportsIndex) -> str:
        """The position at an index: a number for each axis, or one number as `argmax` gives it."""
        import numpy as np

        if isinstance(index, Iterable):
            # One number too many is enough to refuse it.
            return self._array.fen(list(islice(index, self.codes.ndim + 1)))
        number = operator.index(index)
        if number not in range(self.codes.size):
            raise IndexError(f"{number} is no index of an array of {self.codes.size} cells")
        return self.fen(np.unravel_index(number, self.codes.shape))

    def index(self, position: Position) -> tuple[int, ...]:
        """The index of a FEN or a `chess.Board`, with identical men on ascending squares if their axes allow."""
        return tuple(self._array.index(position))

    def __array__(self, dtype: None = None, copy: bool | None = None) -> NDArray[np.uint16]:
        """`numpy.asarray(table)` is its `codes`."""
        return self.codes.astype(dtype or self.codes.dtype, copy=bool(copy))

    def __getstate__(self) -> dict[str, object]:
        """A copy gets the codes, and solves nothing."""
        return {name: value for name, value in vars(self).items() if name != "_array"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._array = _native.Array((self.material, self.board), self.metric, self._rule_plies, self._at)
        self.codes.flags.writeable = False

    def __repr__(self) -> str:
        return f"<fourmen.Table of {self.material} on {self.board}, {self.metric}{self._at and ', at ' + self._at}>"
