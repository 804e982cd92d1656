"""Drives fourmen with python-chess, an outside reader of PGN and client of UCI.

Usage: games.py FOURMEN. The gate runs it as its `clients` check.
"""

import io
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

FOURMEN: str = sys.argv[1]

# Positions with their distance to mate in plies, from the Gaviota tables.
DECIDED: dict[str, int] = {
    "8/8/7k/8/1pP5/7K/8/8 b - c3 0 1": 19,
    "7K/k7/8/Pp6/8/8/8/8 w - - 0 1": -30,
    "8/Rk6/7R/8/8/4K3/8/8 b - - 5 3": -16,
    "8/8/6k1/3B4/3K4/4N3/8/8 w - - 0 106": 47,
    "8/k1P5/8/1K6/8/8/8/8 w - - 0 1": 7,
}

# Wins with no ply to spare. The fastest mate would let the clock run out.
LATE: list[str] = ["2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120", "8/8/8/3R4/7P/5K2/8/6k1 w - - 99 90"]


def expect(condition: bool, complaint: object) -> None:
    if not condition:
        sys.exit(f"wrong: {complaint}")


def fourmen(*arguments: str, given: str = "") -> str:
    command = [FOURMEN, *arguments]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def probe(boards: list[chess.Board]) -> list[dict[str, Any]]:
    fens = "\n".join(f"{board.root().fen()} moves {' '.join(map(str, board.move_stack))}" for board in boards)
    answers = fourmen("probe", "--json", "-", given=fens).splitlines()
    expect(len(answers) == len(boards), f"{len(answers)} answers for {len(boards)} positions")
    return [json.loads(answer) for answer in answers]


def read_all(pgn: str) -> list[chess.pgn.Game]:
    text = io.StringIO(pgn)
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    expect(not any(game.errors for game in games), f"unreadable PGN: {pgn}")
    return games


def read_line(*arguments: str) -> chess.pgn.Game:
    (game,) = read_all(fourmen("line", *arguments))
    return game


def played_by(engine: chess.engine.SimpleEngine, board: chess.Board, limit: chess.engine.Limit) -> chess.Move:
    return engine.play(board, limit).move or sys.exit(f"wrong: no move at {board.fen()}")


def check_line(fen: str, dtm: int) -> None:
    """The PGN reads back, mates on time, and has `!` on the only-moves and nowhere else."""
    game = read_line(fen)
    nodes, end = list(game.mainline()), game.end().board()
    expect(len(nodes) == abs(dtm) and end.is_checkmate(), f"no mate in {abs(dtm)} plies from {fen}")
    expect(game.headers["Result"] == end.result(), f"the result from {fen}")
    for node, answer in zip(nodes, probe([node.parent.board() for node in nodes])):
        moves, board = answer["moves"], node.parent.board()
        listed = {(move["uci"], move["san"]) for move in moves}
        legal = {(move.uci(), board.san(move)) for move in board.legal_moves}
        expect(listed == legal, f"the moves of {board.fen()}")
        is_only = len(moves) > 1 and sum(move["category"] == "loss" for move in moves) == 1
        expect(is_only == (chess.pgn.NAG_GOOD_MOVE in node.nags), f"the mark at {board.fen()}")


def check_play(engine: chess.engine.SimpleEngine, fen: str, dtm: int) -> None:
    """The score and line are exact, and self-play mates on time."""
    board = chess.Board(fen)
    info = engine.analyse(board, chess.engine.Limit(depth=1))
    moves = (dtm + 1) // 2 if dtm > 0 else dtm // 2
    expect(info["score"].relative == chess.engine.Mate(moves), f"the score of {fen}: {info}")
    expect(len(info["pv"]) == abs(dtm), f"the line of {fen}: {info}")
    for _ in range(abs(dtm)):
        board.push(played_by(engine, board, chess.engine.Limit(white_clock=60, black_clock=60)))
    expect(board.is_checkmate(), f"self-play from {fen} ends at {board.fen()}")


def check_clock(engine: chess.engine.SimpleEngine, fen: str) -> None:
    """Self-play and `line` both mate before a draw can be claimed."""
    game = read_line(fen)
    line = chess.Board(fen)
    for move in game.mainline_moves():
        expect(not line.is_fifty_moves(), f"the line from {fen} runs out the clock")
        line.push(move)
    board = chess.Board(fen)
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(2)):
        board.push(played_by(engine, board, chess.engine.Limit(time=1)))
    expect(board.is_checkmate() and line.is_checkmate(), f"no mate in time from {fen}")


def check_protocol(engine: chess.engine.SimpleEngine) -> None:
    """Endless analysis stops, and too many men are named and get no move."""
    with engine.analysis(chess.Board(next(iter(DECIDED))), multipv=2) as analysis:
        expect([analysis.get()["multipv"] for _ in range(2)] == [1, 2], "the two best lines")
    played = engine.play(chess.Board(), chess.engine.Limit(time=1), info=chess.engine.INFO_ALL)
    expect(not played.move and "too many men" in played.info["string"], played)


def random_game(seed: int) -> chess.pgn.Game:
    """A game from the initial position that castles if it can and captures down to three men."""
    dice = random.Random(seed)
    board = chess.Board()
    game = chess.pgn.Game()
    node: chess.pgn.GameNode = game
    while not board.is_game_over() and (len(board.piece_map()) > 3 or dice.random() < 0.9):
        moves = list(board.legal_moves)
        special = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        captures = [move for move in moves if board.is_capture(move) and board.ply() > 40]
        quiet_kings = [move for move in moves if move.from_square != board.king(board.turn)]
        move = dice.choice(special or captures or (board.ply() < 40 and quiet_kings) or moves)
        main = node.add_variation(move, comment="(a) 1-0 [%clk 0:01:00]", nags=[dice.randint(1, 20)])
        node.add_variation(dice.choice(moves), starting_comment="or")
        node = main
        board.push(move)
    return game


def check_review(games: list[chess.pgn.Game]) -> int:
    """Every game is followed, and its mistakes are those that `probe` implies."""
    pgn = "\n\n".join(str(game) for game in games)
    expect("O-O" in pgn and "=" in pgn, "the games hold no castling or no promotion")
    reviews = fourmen("review", "--json", "--no-generate", "-", given=pgn).splitlines()
    expect(len(reviews) == len(games), "the number of games")
    found = [(m["fen"], m["uci"]) for review in reviews for m in json.loads(review)["mistakes"]]
    played = [turn for game in games for turn in ending(game)]
    implied = [
        (board.fen(), move.uci())
        for (board, move), answer in zip(played, probe([board for board, _ in played]))
        if is_mistake(answer, move)
    ]
    expect(found == implied and len(found) > 0, f"the mistakes: {set(found) ^ set(implied)}")
    return len(found)


def words(text: object) -> str:
    """Export form breaks its lines anywhere."""
    return " ".join(str(text).split())


def check_annotation(games: list[chess.pgn.Game], mistakes: int) -> None:
    """`review --pgn` loses nothing, and adds a glyph and legal lines for each mistake, and for no other move."""
    with tempfile.TemporaryDirectory() as folder:
        drills = Path(folder, "drills.pgn")
        pgn = "\n\n".join(str(game) for game in games)
        flags = ["--pgn", "--no-generate", "--drills", str(drills), "--drill-slower-mates"]
        annotated = read_all(fourmen("review", *flags, "-", given=pgn))
        expect(len(read_all(drills.read_text())) == mistakes, "the number of drills")
    marked = 0
    for before, after in zip(read_all(pgn), annotated, strict=True):
        expect(before.headers.items() <= after.headers.items(), f"the tags: {after.headers}")
        for old, new in zip(before.mainline(), after.mainline(), strict=True):
            place = f"ply {old.ply()}: {new.move} {new.nags} {new.comment!r}"
            expect(old.move == new.move and old.nags <= new.nags, place)
            expect(words(new.comment).startswith(words(old.comment)), place)
            own, now = ([words(line) for line in node.parent.variations[1:]] for node in (old, new))
            is_marked = "right was" in words(new.comment)
            lines = is_marked + ("threw away" in words(new.comment))
            expect(now[lines:] == own and (not is_marked or bool(new.nags & {4, 6})), place)
            marked += is_marked
    expect(marked == mistakes, f"{marked} marks for {mistakes} mistakes")


def ending(game: chess.pgn.Game) -> list[tuple[chess.Board, chess.Move]]:
    board, turns = game.board(), []
    for move in game.mainline_moves():
        if len(board.piece_map()) <= 4:
            turns.append((board.copy(), move))
        board.push(move)
    return turns


def is_mistake(answer: dict[str, Any], move: chess.Move) -> bool:
    best = answer["moves"][0]
    played = next(other for other in answer["moves"] if other["uci"] == move.uci())
    is_worse = (played["category"], played["dtm"]) != (best["category"], best["dtm"])
    return is_worse and answer["category"] != "loss"


def main() -> None:
    for fen, dtm in DECIDED.items():
        check_line(fen, dtm)
    games = [random_game(seed) for seed in range(8)]
    mistakes = check_review(games)
    check_annotation(games, mistakes)
    with chess.engine.SimpleEngine.popen_uci([FOURMEN], timeout=600) as engine:
        for fen, dtm in DECIDED.items():
            check_play(engine, fen, dtm)
        for fen in LATE:
            check_clock(engine, fen)
        check_protocol(engine)
    print(f"{len(DECIDED)} lines and matches, {mistakes} mistakes in {len(games)} reviewed games")


main()
