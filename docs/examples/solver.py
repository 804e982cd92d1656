#!/usr/bin/env python3
"""A small distance-to-mate solver for endings without pawns. It speaks the judge's protocol.

    solver.py MATERIAL --board WxH > stream
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, groupby, product

Men = frozenset[tuple[int, str]]  # (square, FEN letter)
Position = tuple[bool, Men]  # whether White is to move, and the men

STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
STEPS = {"K": STRAIGHT + DIAGONAL, "Q": STRAIGHT + DIAGONAL, "R": STRAIGHT, "B": DIAGONAL, "N": JUMPS}

if len(sys.argv) != 4 or sys.argv[2] != "--board" or "P" in sys.argv[1]:
    sys.exit(__doc__)
WHITE, BLACK = sys.argv[1].split("v")
WIDTH, HEIGHT = map(int, sys.argv[3].split("x"))


@cache
def rays(square: int, man: str) -> list[list[int]]:
    """The squares that a man attacks on an empty board, direction by direction."""
    reach = range(1, 8 if man.upper() in "QRB" else 2)
    lines = [
        [(square % WIDTH + n * files, square // WIDTH + n * ranks) for n in reach]
        for files, ranks in STEPS[man.upper()]
    ]
    return [[r * WIDTH + f for f, r in line if 0 <= f < WIDTH and 0 <= r < HEIGHT] for line in lines]


def attacked(board: dict[int, str], square: int) -> Iterator[int]:
    for ray in rays(square, board[square]):
        for target in ray:
            yield target
            if target in board:
                break


@cache
def in_check(white: bool, men: Men) -> bool:
    board = dict(men)
    king = next(square for square, man in men if man == "kK"[white])
    return any(king in attacked(board, square) for square, man in men if man.isupper() != white)


def moves(position: Position) -> list[Position]:
    """The position after each legal move."""
    white, men = position
    board = dict(men)
    after: list[Men] = []
    for square, man in men:
        if man.isupper() == white:
            for target in attacked(board, square):
                if target not in board or board[target].isupper() != white:
                    after.append(men - {(square, man), (target, board.get(target))} | {(target, man)})
    return [(not white, moved) for moved in after if not in_check(white, moved)]


def table() -> Iterator[Position | None]:
    """The table's positions in stream order, with None for the invalid ones."""
    letters = WHITE + BLACK[1:].lower() + "k"
    choices = [list(combinations(range(WIDTH * HEIGHT), len(list(same)))) for _, same in groupby(letters)]
    for white, groups in product((True, False), product(*choices)):
        squares = sum(groups, ())
        men = frozenset(zip(squares, letters))
        overlap = len(set(squares)) < len(squares)
        yield None if overlap or in_check(not white, men) else (white, men)


def solve(starts: list[Position]) -> dict[Position, int]:
    """Plies to mate from every decided position that can be reached, captures included."""
    parents: dict[Position, list[Position]] = defaultdict(list)
    escapes: dict[Position, int] = {}  # moves not yet known to lose
    while starts:
        position = starts.pop()
        if position not in escapes:
            children = moves(position)
            escapes[position] = len(children)
            starts += children
            for child in children:
                parents[child].append(position)

    decided = [p for p, count in escapes.items() if count == 0 and in_check(*p)]
    plies = dict.fromkeys(decided, 0)
    for child in decided:  # grows as it goes, nearest mates first
        for parent in parents[child]:
            escapes[parent] -= 1
            if parent not in plies and (plies[child] % 2 == 0 or escapes[parent] == 0):
                plies[parent] = plies[child] + 1
                decided.append(parent)
    return plies


def main() -> None:
    positions = list(table())
    plies = solve([position for position in positions if position])
    stream = bytearray()
    for position in positions:
        if position not in plies:
            stream.append(1 if position else 0)
        elif plies[position] < 253:
            stream.append(2 + plies[position])
        else:
            stream += b"\xff" + plies[position].to_bytes(2, "little")
    sys.stdout.buffer.write(stream)


main()
