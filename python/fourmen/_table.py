"""A whole table as a NumPy array."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._answers import Metric, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Table:
    """The result of `Tablebase.table`.

    The first axis is the side to move, 0 for White. Then each of `men` has an axis over the squares: a1 is 0, b1 is 1.
    """

    material: str
    board: str
    metric: Metric
    men: str
    """A FEN letter for each axis after the first, such as `KBBk`."""
    codes: NDArray[np.uint16]
    """Read-only: 0 invalid, 1 draw, otherwise 2 + plies to mate. With `dtz`, a win is 2d + 1 and a loss 2d + 2."""

    def __init__(self, array: _native.Array, metric: Metric) -> None:
        # Importing NumPy takes longer than the commands need to answer.
        import numpy as np

        self._array = array
        self.material, self.board, self.men = array.names()
        self.metric = metric
        self.codes = np.asarray(array)

    def distances(self) -> np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int16]]:
        """A new array of each position's `Value.dtm` or `Value.dtz`, with the invalid ones masked."""
        import numpy as np

        by_code = [self._array.signed(code) or 0 for code in range(int(self.codes.max()) + 1)]
        distances = np.array(by_code, np.int16)[self.codes]
        # NumPy's stubs leave this constructor untyped.
        return np.ma.MaskedArray(distances, mask=self.codes == 0)  # type: ignore[no-untyped-call]

    def fen(self, index: Iterable[SupportsIndex] | SupportsIndex) -> str:
        """The position at an index: a number for each axis, or one number as `argmax` gives it."""
        import numpy as np

        if isinstance(index, Iterable):
            return self._array.fen(list(index))
        number = operator.index(index)
        if number not in range(self.codes.size):
            raise IndexError(f"{number} is no index of an array of {self.codes.size} cells")
        return self.fen(np.unravel_index(number, self.codes.shape))

    def index(self, position: Position) -> tuple[int, ...]:
        """The index of a FEN or a `chess.Board`, with identical men on ascending squares."""
        return tuple(self._array.index(position))

    def __array__(self, dtype: None = None, copy: bool | None = None) -> NDArray[np.uint16]:
        """`numpy.asarray(table)` is its `codes`."""
        return self.codes.astype(dtype or self.codes.dtype, copy=bool(copy))

    def __repr__(self) -> str:
        return f"<fourmen.Table of {self.material} on {self.board}, {self.metric}>"
