"""Lets the judge question the system's Fathom library.

    fathom_glue.py FOLDER wdl|dtz
"""

import ctypes
import ctypes.util
import sys

import chess

RESULTS = ["loss", "loss", "draw", "win", "win"]

fathom = ctypes.CDLL(ctypes.util.find_library("fathom"))
fathom.tb_init(sys.argv[1].encode())
for fen in sys.stdin:
    board = chess.Board(fen)
    sets = [board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK], board.kings, board.queens]
    men = [ctypes.c_uint64(it) for it in [*sets, board.rooks, board.bishops, board.knights, board.pawns]]
    answer = RESULTS[fathom.tb_probe_wdl_impl(*men, board.ep_square or 0, board.turn)]
    if sys.argv[2] == "dtz":
        root = fathom.tb_probe_root_impl(*men, 0, board.ep_square or 0, board.turn, None)
        answer += f" {root >> 20 & 0xFFF}"
    print(answer, flush=True)
