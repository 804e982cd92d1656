import io
import json
import subprocess
import sys

import chess
import chess.pgn
import numpy as np
import pytest

import fourmen
from fourmen import _reports

SAAVEDRA = '[FEN "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1"]\n\n1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4 '


def read(text):
    return chess.pgn.read_game(io.StringIO(text))


def command(*arguments, text=""):
    line = [sys.executable, "-m", "fourmen", *arguments]
    return subprocess.run(line, input=text, capture_output=True, text=True, check=False).stdout


def has_its_type(found, kind):
    return kind.__required_keys__ <= found.keys() - {"file", "game", "error"} <= kind.__annotations__.keys()


def test_a_review_is_the_commands_with_a_game_and_drills_that_python_chess_reads():
    game = read(SAAVEDRA + "6. c8=Q 1-0")
    review, expected = fourmen.review(game), json.loads(command("review", "--json", "-", text=str(game)))
    assert all(review[name] == expected[name] for name in ["reviewed", "mistakes", "concession"])
    assert has_its_type(review, _reports.Review) and has_its_type(review["concession"], _reports.Concession)
    mistake = review["mistakes"][-1]
    assert has_its_type(mistake, _reports.Mistake) and has_its_type(mistake["why"], _reports.Explanation)
    assert not read(review["pgn"]).errors and [read(it).errors for it in review["drills"]] == [[], []]


def test_a_study_and_a_problem():
    assert fourmen.study(read(SAAVEDRA + "6. c8=R 1-0"))["verdict"] == "sound"
    morphy = chess.pgn.Game.from_board(chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"))
    study = fourmen.study(morphy, "#2")
    assert study["problem"]["lines"] == [["Ra6"]]
    assert has_its_type(study, _reports.Study) and has_its_type(study["problem"], _reports.Problem)
    castles = '[FEN "8/8/8/3k4/8/8/1r6/R3K3 w"] 1-0'
    assert [fourmen.study(castles, castling=it)["holds"] for it in [True, False]] == [True, False]


def test_a_line_a_reason_and_a_map_take_a_board():
    board = chess.Board("8/8/4k3/8/8/4K3/4P3/8 w - - 0 1")
    line = fourmen.line(board)
    assert [it["uci"] for it in line["moves"]] == [it.uci() for it in read(line["pgn"]).mainline_moves()]
    assert read(line["pgn"]).end().board().is_checkmate() and line["result"] == "1-0"
    assert fourmen.why(board, chess.Move.from_uci("e3d3"))["point"] == "mutual_zugzwang"
    assert fourmen.square_map(board, "K")["e3"]["category"] == "win"


def test_pick_draws_what_the_command_does_and_mine_searches_games():
    rows = command("pick", "KRvKN", "--unique", "--mate-in", "10-20", "--seed", "7", "--format", "csv")
    picked = fourmen.pick("KRvKN", fourmen.Filter(unique=True, mate_in=range(10, 21)), seed=7)
    assert [it["fen"] for it in picked] == [row.split(",")[0] for row in rows.splitlines()[1:]]
    [drawn] = fourmen.pick("KRvKN", fourmen.Filter(result="draw", turn="white"), count=1)
    assert drawn == fourmen.analyse(drawn["fen"])
    game, where = read(SAAVEDRA + "6. c8=R Ra4 7. Kb3 1-0"), fourmen.Filter(unique=True, at="R8")
    for games, places in [(game, [0]), ([read("1. e4 *"), game], [1]), (f"{game}\n\n{game}", [0, 1])]:
        assert [it["game"] for it in fourmen.mine(games, where)["positions"]] == places


def images(fen):
    board = chess.Board(fen)
    boards = [board, board.mirror()]
    for flip in [chess.flip_horizontal] + ([] if board.pawns else [chess.flip_vertical, chess.flip_diagonal]):
        boards += [it.transform(flip) for it in boards]
    return {it.epd() for it in boards}


def test_a_dataset_is_balanced_and_right_and_its_parts_share_no_mirror_image():
    data = fourmen.dataset(["KPvK", "KRvKR"], count=3000, test_percent=50, metric="dtz")
    for part in ["train", "test"]:
        assert np.unique(data[f"{part}_wdl"], return_counts=True)[1].tolist() == [1000] * 3
    seen = {chess.Board(fen).epd() for fen in data["train_fen"]}
    assert not any(images(fen) & seen for fen in data["test_fen"])
    # Chance alone would have put many such pairs across the parts.
    assert sum(len(images(fen) & seen) > 1 for fen in data["train_fen"]) > 10
    assert 0.4 < (data["train_board"][:1500] == -1).sum() / 1500 < 0.6
    for row in range(0, 3000, 47):
        board = chess.Board(data["test_fen"][row])
        value, men = fourmen.probe(board, "dtz"), data["test_board"][row].ravel()
        assert (value.wdl, value.dtz, fourmen.probe(board).dtm) == tuple(
            data[f"test_{it}"][row] for it in ["wdl", "dtz", "dtm"]
        )
        assert {at: chess.Piece(abs(int(it)), bool(it > 0)) for at, it in enumerate(men) if it} == board.piece_map()
        best = [
            chess.Move(it % 64, it // 64 % 64, it // 4096 or None) for it in data["test_best"][row].tolist() if it >= 0
        ]
        assert " ".join(map(str, best)) == data["test_best_uci"][row]
        assert fourmen.analyse(board)["moves"][0]["uci"] in map(str, best)


def test_each_ending_has_a_sample_of_its_own():
    kings = fourmen.dataset(["KBvK", "KNvK"], count=50, test_percent=0)["train_board"].reshape(2, 50, 64)
    assert (abs(kings[0]).argmax(1) == abs(kings[1]).argmax(1)).sum() < 15


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: fourmen.review("1. e4 * 1. d4 *"), ValueError, "more than one game"),
        (lambda: fourmen.review("1. e5 *"), ValueError, "not a legal move"),
        (lambda: fourmen.review(read("1. e4 e5 2. Ke3 *")), ValueError, "could not read"),
        (lambda: fourmen.review(chess.Board()), TypeError, "chess.pgn.Game"),
        (lambda: fourmen.study(SAAVEDRA, "s#2"), ValueError, "ordinary chess"),
        (lambda: fourmen.pick("KRK", fourmen.Filter(result="won")), ValueError, "no result"),
        (lambda: fourmen.pick("KRK", fourmen.Filter(plies=range(3, 3))), ValueError, "not empty"),
        (lambda: fourmen.dataset(), ValueError, "some endings"),
        (lambda: fourmen.table("KRK", at="Qa1"), ValueError, "no white queen"),
    ],
)
def test_bad_input_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
