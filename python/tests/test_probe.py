import random

import chess
import chess.variant
import pytest

import fourmen
from fourmen import Value

PAWN_WINS = "8/k1P5/8/1K6/8/8/8/8 w - - 0 1"
MATED = "k7/1Q6/1K6/8/8/8/8/8 b - - 0 1"
STALEMATE = "k7/2Q5/1K6/8/8/8/8/8 b - - 0 1"


def random_boards(men, count):
    chance, boards = random.Random(1), []
    while len(boards) < count:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(chance.sample(chess.SQUARES, len(men)), map(chess.Piece.from_symbol, men))))
        board.turn, board.halfmove_clock = chance.random() < 0.5, chance.randrange(100)
        boards += [board] if board.is_valid() else []
    return boards


def test_values_in_both_metrics():
    assert fourmen.probe(PAWN_WINS) == Value("win", 7, 7, None, None)
    assert fourmen.probe(PAWN_WINS, "dtz") == Value("win", 1, None, 1, 2)
    assert fourmen.probe(MATED) == Value("loss", 0, 0, None, None)
    assert fourmen.probe(MATED, "dtz") == Value("loss", 0, None, -1, -2)
    assert fourmen.probe(STALEMATE) == Value("draw", None, 0, None, None)
    assert fourmen.probe("k2/2Q/1K1 w").dtm == 1


def test_the_category_counts_the_clock_and_the_rule():
    late = "8/8/8/4k3/8/8/8/KR6 w - - 90 60"
    assert fourmen.probe(late, fifty=False).category == "win"
    assert (fourmen.probe(late, "dtz").category, fourmen.probe(late, "dtz").wdl) == ("cursed-win", 2)
    assert fourmen.probe("8/8/8/4k3/8/8/8/KR6 b", "dtz", rule_plies=10).wdl == -1


@pytest.mark.parametrize("metric", ["dtm", "dtz"])
@pytest.mark.parametrize("men", ["KPk", "Kkp", "KQkr", "KBNk"])
def test_a_board_is_worth_what_its_fen_is(men, metric):
    boards = random_boards(men, 200)
    values = [fourmen.probe(board, metric) for board in boards]
    assert values == fourmen.probe_many((board.fen() for board in boards), metric)
    assert values == fourmen.probe_many(boards, metric)
    assert len(set(values)) > 5


def test_a_board_keeps_its_en_passant_right():
    board = chess.Board("8/8/8/8/1p6/8/P7/K6k w")
    board.push_san("a4")
    with_right = fourmen.probe(board)
    assert with_right == fourmen.probe(board.fen())
    board.ep_square = None
    assert fourmen.probe(board) != with_right


def test_castling_counts():
    fen = "3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1"
    for position in [fen, chess.Board(fen)]:
        assert fourmen.probe(position) == Value("win", 31, 31, None, None)
        assert fourmen.analyse(position)["moves"][0]["san"] == "O-O-O+"
    with pytest.raises(ValueError, match="right to castle"):
        fourmen.table("KRvKR").index(fen)


def test_the_clock_and_repetition_count_unless_they_are_left_out():
    repeated = chess.Board("8/8/8/8/8/2k4R/8/4K3 b - - 0 50")
    for san in ["Kc2", "Rh2+", "Kc3", "Rh3+"] * 2:
        repeated.push_san(san)
    for position, late, pure in [
        ("8/8/8/4k3/8/8/8/KR6 w - - 90 80", "cursed-win", "win"),
        (repeated, "blessed-loss", "loss"),
    ]:
        assert fourmen.probe(position).category == fourmen.analyse(position)["category"] == late
        assert fourmen.probe_many([position], fifty=False)[0].category == pure
    # Its moves no longer lead to it.
    repeated.halfmove_clock = 9
    assert fourmen.probe(repeated).category == "loss"


def test_a_result_that_the_clock_may_spoil_is_unknown_without_its_table(tmp_path):
    tables, late = fourmen.Tablebase(tmp_path, generate="never"), "Q3/K1rk/1R2/4 w - - 96 1"
    tables.generate("KQRvKR", "4x4")
    assert tables.probe(late) == Value("unknown", 5, 5, None, None)
    assert tables.analyse(late)["at_least"] == "cursed-win"


@pytest.mark.parametrize("metric", ["dtm", "dtz"])
def test_an_analysis_has_every_move_and_the_best_first(metric):
    board = chess.Board(PAWN_WINS)
    analysis = fourmen.analyse(board, metric)
    assert (analysis["fen"], analysis["category"]) == (PAWN_WINS, "win")
    assert {move["uci"] for move in analysis["moves"]} == {move.uci() for move in board.legal_moves}
    assert [(move["san"], move["dtm"]) for move in analysis["moves"][:2]] == [("Kc6", -6), ("c8=R", -8)]
    assert analysis == fourmen.analyse(PAWN_WINS, metric)


@pytest.mark.parametrize("metric", ["dtm", "dtz"])
def test_the_types_name_every_field(metric):
    analysis = fourmen.analyse(PAWN_WINS, metric)
    for given, declared in [
        (analysis, fourmen.Analysis),
        (analysis["moves"][0], fourmen.Move),
        (fourmen.solve("KBBK", "4x4", metric), fourmen.Report),
    ]:
        assert declared.__required_keys__ <= given.keys() <= declared.__annotations__.keys()


@pytest.mark.parametrize(
    ("position", "error", "cause"),
    [
        ("no fen", ValueError, "FEN"),
        ("", ValueError, "no position"),
        ("k2/2Q/1K\udcff w", ValueError, "FEN"),
        (MATED.replace(" b ", " w "), ValueError, "wrong side in check"),
        (chess.Board("8/8/8/3kK3/8/8/8/7R w"), ValueError, "the kings touch"),
        (chess.Board(None), ValueError, "king"),
        (chess.Board(chess.STARTING_BOARD_FEN), ValueError, "too many men"),
        (chess.variant.AtomicBoard(PAWN_WINS), ValueError, "not of atomic"),
        (None, TypeError, "a FEN or a chess.Board"),
        (b"k2/2Q/1K1 w", TypeError, "not <class 'bytes'>"),
    ],
)
def test_a_bad_position_is_an_exception_with_its_cause(position, error, cause):
    for call in [fourmen.probe, fourmen.analyse]:
        with pytest.raises(error, match=cause):
            call(position)
    with pytest.raises(error, match=f"position 1: .*{cause}"):
        fourmen.probe_many([MATED, position])


def test_control_characters_stay_text():
    with pytest.raises(ValueError) as raised:
        fourmen.solve("K\x1b[31mK")
    assert "\x1b" not in str(raised.value)


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="'dtm' or 'dtz'"):
        fourmen.probe(MATED, "wdl")
    with pytest.raises(ValueError, match="fifty=False leaves the rule out"):
        fourmen.probe(MATED, rule_plies=60, fifty=False)
    with pytest.raises(ValueError, match="250"):
        fourmen.probe(MATED, "dtz", rule_plies=-1)
    with pytest.raises(TypeError, match="call probe"):
        fourmen.probe_many(MATED)


def test_a_long_list_keeps_its_order_and_an_error_its_place():
    fens = ["k2/2Q/1K1 w", MATED, "k3/4/4/KR2 w"] * 7000
    assert fourmen.probe_many(fens) == [fourmen.probe(fen) for fen in fens[:3]] * 7000
    with pytest.raises(ValueError, match="^position 21000: "):
        fourmen.probe_many([*fens, "nonsense"])
    with pytest.raises(fourmen.MissingTableError, match="^position 21000: "):
        fourmen.probe_many([*fens, "8/8/8/8/1nn5/2k5/8/K5RR w"])
    assert fourmen.probe_many([]) == []


def test_a_position_beyond_the_tables_is_proved_or_else_unknown_with_its_bounds():
    fine = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
    value = fourmen.probe(fine)
    assert (value.category, value.source, value.plies, value.at_most) == ("win", "proof", None, "win")
    assert fourmen.analyse(fine)["moves"][0]["san"] == "Kb1"
    value = fourmen.Tablebase(store=False, time=0.05).probe("r3k3/pppppppp/8/8/8/8/PPPPPPPP/R3K3 w")
    assert (value.category, value.at_least, value.at_most) == ("unknown", "loss", "win")
    with pytest.raises(ValueError, match="too many men"):
        fourmen.Tablebase(time=0).probe(fine)
    with pytest.raises(ValueError, match="seconds"):
        fourmen.Tablebase(time=-1)
