"""Has python-chess and Stockfish read the Syzygy files that fourmen wrote.

Usage: syzygy.py FOURMEN FOLDER python-chess ENDING...
       syzygy.py FOURMEN FOLDER stockfish PROGRAM
The gate runs them as its `python-chess` and `stockfish` checks.
"""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import chess
import chess.engine
import chess.syzygy

SAMPLE: int = 300

# KBNK and KQvKR, at about their longest.
WINS: list[str] = ["8/8/8/8/8/7B/8/Nk5K w - - 0 1", "8/8/8/8/2r5/8/2k5/K6Q w - - 0 1"]


def expect(condition: bool, complaint: object) -> None:
    if not condition:
        sys.exit(f"wrong: {complaint}")


def probe(fourmen: str, boards: list[chess.Board]) -> list[dict[str, Any]]:
    fens = "\n".join(board.fen() for board in boards)
    printed = subprocess.check_output([fourmen, "probe", "--fifty", "--json", "-"], input=fens, text=True)
    return [json.loads(answer) for answer in printed.splitlines()]


def random_boards(ending: str) -> Iterator[chess.Board]:
    """Legal positions in either colour, without end, and the same on every run."""
    dice = random.Random(ending)
    white, black = ending.split("v")
    men = [chess.Piece.from_symbol(letter) for letter in white + black.lower()]
    while True:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(dice.sample(chess.SQUARES, len(men)), men, strict=True)))
        board.turn = dice.choice(chess.COLORS)
        if board.is_valid():
            yield dice.choice([board, board.mirror()])


def sample(ending: str) -> list[chess.Board]:
    """With pawns on both sides, a tenth more in which one can be taken en passant."""
    source = random_boards(ending)
    boards = [next(source) for _ in range(SAMPLE)]
    while all("P" in side for side in ending.split("v")) and len(boards) < SAMPLE * 1.1:
        board = next(source)
        for move in list(board.legal_moves):
            board.push(move)
            if board.has_legal_en_passant():
                boards.append(board.copy(stack=False))
            board.pop()
    return boards


def check_python_chess(fourmen: str, folder: str, endings: list[str]) -> str:
    boards = [board for ending in endings for board in sample(ending)]
    with chess.syzygy.open_tablebase(folder) as tables:
        for board, answer in zip(boards, probe(fourmen, boards), strict=True):
            ours, theirs = (answer["wdl"], answer["dtz"]), (tables.probe_wdl(board), tables.probe_dtz(board))
            expect(ours == theirs, f"{board.fen()}: wdl and dtz: fourmen {ours}, python-chess {theirs}")
    en_passant = sum(board.has_legal_en_passant() for board in boards)
    return f"{len(boards)} positions of {len(endings)} endings agree, {en_passant} with en passant"


def play_out(board: chess.Board, winner: chess.engine.SimpleEngine, loser: chess.engine.SimpleEngine) -> int:
    """One ply of search cannot win these endings, so the tables must. Returns their hits."""
    start, hits = board.fen(), 0
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
        engine = winner if board.turn == chess.WHITE else loser
        played = engine.play(board, chess.engine.Limit(depth=1), game=start, info=chess.engine.INFO_BASIC)
        hits += played.info.get("tbhits", 0) if engine is winner else 0
        board.push(played.move or chess.Move.null())
    expect(hits > 0, f"Stockfish reports no table hit from {start}")
    expect(board.result() == "1-0", f"Stockfish does not win {start}: it ends at {board.fen()}")
    return hits


def check_stockfish(fourmen: str, folder: str, program: str) -> str:
    """Each win is played with a fresh clock, and with one that leaves a single ply to spare."""
    fresh = [chess.Board(fen) for fen in WINS]
    late = [board.copy() for board in fresh]
    for board, answer in zip(late, probe(fourmen, fresh), strict=True):
        board.halfmove_clock = 99 - answer["dtz"]
    start = chess.engine.SimpleEngine.popen_uci
    with start(program, timeout=600) as stockfish, start([fourmen, "uci"], timeout=600) as defender:
        stockfish.configure({"SyzygyPath": folder})
        hits = sum(play_out(board, stockfish, defender) for board in fresh + late)
    return f"Stockfish wins {len(fresh + late)} games of KBNvK and KQvKR, with {hits} table hits"


def main() -> None:
    fourmen, folder, reader, *rest = sys.argv[1:]
    if reader == "stockfish":
        print(check_stockfish(fourmen, folder, rest[0]))
    else:
        print(check_python_chess(fourmen, folder, rest))


main()
