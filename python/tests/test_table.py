import copy
import gc
import random

import chess
import numpy as np
import pytest

import fourmen


@pytest.mark.parametrize(
    ("material", "board", "metric", "men"),
    [
        ("KRK", "8x8", "dtm", "KRk"),
        ("KvKP", "4x5", "dtz", "Kpk"),
        ("KBBK", "5x4", "dtm", "KBBk"),
        ("KNNvKN", "3x7", "dtz", "KNNnk"),
        ("KRRvKPP", "3x4", "dtm", "KRRppk"),
    ],
)
def test_each_cell_has_the_value_of_its_position(material, board, metric, men):
    table = fourmen.table(material, board, metric)
    width, height = map(int, board.split("x"))
    assert (table.men, table.codes.shape) == (men, (2, *[width * height] * len(men)))
    distances, chance = table.distances(), random.Random(1)
    for number in [distances.argmax(), distances.argmin(), *chance.sample(range(distances.size), 1000)]:
        index = np.unravel_index(number, distances.shape)
        if distances[index] is np.ma.masked:
            with pytest.raises(ValueError):
                table.fen(index)
        else:
            fen = table.fen(number)
            assert distances[index] == getattr(fourmen.probe(fen, metric), metric)
            assert table.fen(table.index(fen)) == fen


def test_identical_men_can_change_places():
    codes, report = fourmen.table("KRRK", "4x4").codes, fourmen.solve("KRRK", "4x4")
    assert np.array_equal(codes, codes.swapaxes(2, 3))
    assert np.count_nonzero(codes) == 2 * (report["positions"] - report["invalid"])


def test_a_distance_beyond_a_byte_is_whole():
    table = fourmen.table("KNNvKN", "3x7", "dtz")
    assert (table.codes.max(), abs(table.distances()).max()) == (2 * 132 + 2, 132)


def test_the_squares_are_those_of_python_chess():
    table, board = fourmen.table("KQK"), chess.Board("k7/1Q6/1K6/8/8/8/8/8 b")
    assert table.index(board) == (1, chess.B6, chess.B7, chess.A8)
    assert table.codes[table.index(board)] == 2


def test_the_codes_outlive_their_table_and_cannot_be_changed():
    codes, copy = np.asarray(fourmen.table("KQK")), np.array(fourmen.table("KQK"))
    gc.collect()
    assert np.array_equal(codes, copy)
    copy[:] = 0
    with pytest.raises(ValueError, match="read-only"):
        codes[:] = 0


def test_what_is_not_in_the_table_is_an_error():
    table = fourmen.table("KQK", "4x4")
    for index in [(0, 1, 2), (2, 0, 5, 15), (0, 0, 5, 16), (0, 0, 5, -1), 2 * 16**3, -1]:
        with pytest.raises(IndexError, match="no index"):
            table.fen(index)
    with pytest.raises(TypeError, match="integer"):
        table.fen(1.5)
    with pytest.raises(ValueError, match="KQvK on 4x4, not KQvK on 3x3"):
        table.index("k2/2Q/1K1 w")
    with pytest.raises(ValueError, match="en passant"):
        fourmen.table("KPvKP", "3x8").index("k2/3/3/3/Pp1/3/3/2K b - a3")
    with pytest.raises(MemoryError):
        fourmen.Tablebase(memory=10**9).table("KQRvKR")


@pytest.mark.parametrize(("metric", "rule_plies"), [("dtm", None), ("dtz", None), ("dtz", 6)])
def test_the_results_tell_a_draw_from_a_mate(metric, rule_plies):
    table = fourmen.table("KRK", "4x4", metric, rule_plies=rule_plies)
    results, distances = table.results(), table.distances()
    assert np.array_equal(results.mask, distances.mask)
    mated, stalemated = table.index("k2R/4/1K2/4 b"), table.index("k3/1R2/2K1/4 b")
    assert (results[mated], distances[mated]) == (-2, 0 if metric == "dtm" else -1)
    assert (results[stalemated], distances[stalemated]) == (0, 0)
    valid = np.flatnonzero(table.codes)
    values = fourmen.probe_many(map(table.fen, valid), "dtz", rule_plies=rule_plies)
    assert results.compressed().tolist() == [value.wdl for value in values]
    assert set(results.compressed()) == ({-2, -1, 0, 1, 2} if rule_plies else {-2, 0, 2})


@pytest.mark.parametrize(("material", "metric", "at"), [("KPPvK", "dtm", "Pa,kb3-c5"), ("KvKRN", "dtz", "n2,Kd4")])
def test_a_slice_is_that_part_of_the_whole(material, metric, at):
    whole, part = fourmen.table(material, "4x5", metric), fourmen.table(material, "4x5", metric, at=at)
    assert part.codes.size * 10 < whole.codes.size
    assert np.array_equal(part.codes, whole.codes[np.ix_([0, 1], *part.squares)])
    for table in [part, copy.deepcopy(part)]:
        longest = table.fen(table.distances().argmax())
        assert table.codes[table.index(longest)] == whole.codes[whole.index(longest)]
    with pytest.raises(ValueError, match="outside this slice"):
        for number in np.flatnonzero(whole.codes):
            part.index(whole.fen(number))
