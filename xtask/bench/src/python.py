"""Times probes of the same boards, and prints the seconds for a million as JSON.

    python.py ENDING GAVIOTA_FOLDER REPEATS
"""

import ctypes.util
import json
import random
import sys
import time
from collections.abc import Callable

import chess
import chess.gaviota

import fourmen

BOARDS = 20_000


def random_boards(ending: str) -> list[chess.Board]:
    white, black = ending.split("v")
    men = [chess.Piece.from_symbol(man) for man in white + black.lower()]
    chance, boards = random.Random(0), list[chess.Board]()
    while len(boards) < BOARDS:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(chance.sample(chess.SQUARES, len(men)), men, strict=True)))
        board.turn = chance.random() < 0.5
        if board.is_valid():
            boards.append(board)
    return boards


def main(ending: str, folder: str, repeats: str) -> None:
    boards, ours, theirs = random_boards(ending), fourmen.Tablebase(store=False), chess.gaviota.PythonTablebase()
    theirs.add_directory(folder)
    probers: dict[str, Callable[[], list[int | None]]] = {
        "one_by_one": lambda: [ours.probe(board).dtm for board in boards],
        "many": lambda: [value.dtm for value in ours.probe_many(boards)],
        "gaviota": lambda: [theirs.probe_dtm(board) for board in boards],
    }
    if library := ctypes.util.find_library("gaviotatb") or ctypes.util.find_library("gtb"):
        native = chess.gaviota.open_tablebase_native(folder, libgtb=library)
        probers["libgtb"] = lambda: [native.probe_dtm(board) for board in boards]

    # This pass also solves our table and fills their caches.
    if len({tuple(prober()) for prober in probers.values()}) > 1:
        sys.exit(f"the probers disagree on {ending}")
    times: dict[str, list[float]] = {name: [] for name in [*probers, "libgtb"]}
    for _ in range(int(repeats)):
        for name, prober in probers.items():
            start = time.perf_counter()
            prober()
            times[name].append((time.perf_counter() - start) * 1e6 / BOARDS)
    print(json.dumps(times))


main(*sys.argv[1:])
