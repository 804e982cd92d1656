import os
import pickle

import pytest

import fourmen

FIVE_MEN = "k3/1r2/4/KQR1 w"


def test_a_report_has_the_known_figures():
    report = fourmen.solve("KRK", audit=True)
    assert (report["material"], report["deepest_plies"], report["audit_violations"]) == ("KRvK", 32, 0)
    assert fourmen.probe(report["deepest_fen"]).dtm == -32
    assert fourmen.solve("KRK", "4x4")["audit_violations"] is None
    assert fourmen.solve("KRK", metric="dtz", rule_plies=20)["cursed_wins"] > 0


@pytest.mark.parametrize("metric", ["dtm", "dtz"])
def test_a_missing_table_is_refused_with_the_call_that_makes_it(tmp_path, metric):
    def stored():
        return fourmen.Tablebase(tmp_path, generate="never")

    with pytest.raises(fourmen.MissingTableError, match=rf"call generate\('KQRvKR', '4x4', metric='{metric}'\)"):
        stored().probe(FIVE_MEN, metric)
    stored().generate("KQRvKR", "4x4", metric)
    assert stored().probe(FIVE_MEN, metric) == fourmen.Tablebase(store=False).probe(FIVE_MEN, metric)
    assert stored().dir == tmp_path


def test_six_men_on_the_ordinary_board_are_not_solved_unasked():
    with pytest.raises(fourmen.MissingTableError, match="KRRvKNN"):
        fourmen.probe("8/8/8/8/1nn5/2k5/8/K5RR w")


def test_a_damaged_table_is_an_error(tmp_path):
    fourmen.Tablebase(tmp_path).generate("KQRvKR", "4x4")
    [file] = tmp_path.rglob("KQRvKR*")
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(fourmen.DamagedTableError, match=file.name):
        fourmen.Tablebase(tmp_path, generate="never").probe(FIVE_MEN)


def test_python_chess_reads_the_syzygy_files(tmp_path):
    import chess.syzygy

    fourmen.Tablebase(tmp_path).generate_syzygy("KRvK")
    board = chess.Board("8/8/8/4k3/8/8/8/KR6 w")
    with chess.syzygy.open_tablebase(str(tmp_path)) as files:
        assert files.probe_dtz(board) == fourmen.probe(board, "dtz").dtz > 20


def test_bad_settings_are_ordinary_exceptions(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file"):
        fourmen.Tablebase(tmp_path / "file").generate("KQK", "4x4")
    with pytest.raises(MemoryError, match="KQvKR"):
        fourmen.Tablebase(memory=100_000).solve("KQvKR")
    with pytest.raises(ValueError, match="'never', 'small' or 'always'"):
        fourmen.Tablebase(generate="yes")
    with pytest.raises(ValueError, match="store=False"):
        fourmen.Tablebase(tmp_path, store=False)
    with pytest.raises(ValueError, match="out of range"):
        fourmen.solve("KQK", "9x9")


def test_syzygy_files_answer_from_the_argument_or_the_variable_and_in_a_copy(tmp_path, monkeypatch):
    rook = "8/8/8/4k3/8/8/8/KR6 w"
    fourmen.Tablebase(tmp_path).generate_syzygy("KRvK")
    for named in [tmp_path, str(tmp_path), [tmp_path]]:
        value = pickle.loads(pickle.dumps(fourmen.Tablebase(store=False, syzygy=named))).probe(rook)
        assert (value.source, value.wdl, value.dtz) == ("syzygy", 2, value.dtm)
    monkeypatch.setenv("SYZYGY_PATH", os.pathsep.join([str(tmp_path / "away"), str(tmp_path)]))
    assert fourmen.Tablebase(store=False).analyse(rook)["source"] == "syzygy"
    assert fourmen.Tablebase(store=False, syzygy=[]).probe(rook).source == "table"
    with pytest.raises(ValueError, match="cannot list"):
        fourmen.Tablebase(syzygy=tmp_path / "away")
    (tmp_path / "KRvK.rtbw").write_bytes(b"<html>")
    with pytest.raises(fourmen.DamagedTableError, match="KRvK"):
        fourmen.Tablebase(store=False).probe(rook)
