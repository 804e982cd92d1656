#!/usr/bin/env python3
"""Lets the judge question python-chess's prober of the Gaviota tables.

    fourmen-judge probe --ending KPvK -- python3 gaviota_glue.py FOLDER
"""

import sys

import chess
import chess.gaviota

with chess.gaviota.open_tablebase(sys.argv[1]) as tables:
    for fen in sys.stdin:
        board = chess.Board(fen)
        plies = tables.probe_dtm(board)
        if plies > 0:
            print("win", plies, flush=True)
        elif plies < 0 or board.is_checkmate():
            print("loss", -plies, flush=True)
        else:
            print("draw", flush=True)
