"""Prints the result and the best move for each `FEN moves ...` on standard input, if every way of asking agrees."""

import sys

import chess

import fourmen

for line in sys.stdin:
    fen, _, moves = line.partition(" moves")
    ways: list[str | chess.Board] = [line]
    if fen.count("/") == 7 and sum(int(it) if it.isdigit() else 1 for it in fen.split("/")[0]) == 8:
        board = chess.Board(fen, chess960=True)
        for text in moves.split():
            board.push_uci(text)
        ways.append(board)
    said = set()
    for way in ways:
        analysis = fourmen.analyse(way)
        best = analysis["moves"][0]["san"] if analysis["moves"] else "-"
        categories = [analysis["category"], fourmen.probe(way).category, fourmen.probe(way, "dtz").category]
        said |= {f"{category} {best}" for category in [*categories, fourmen.probe_many([way])[0].category]}
    print(" or ".join(sorted(said)))
