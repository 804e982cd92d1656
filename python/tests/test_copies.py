"""What is pickled, copied or forked answers as the original does."""

import copy
import multiprocessing
import os
import pickle

import numpy as np
import pytest

import fourmen

COPIERS = [
    copy.copy,
    copy.deepcopy,
    lambda it: pickle.loads(pickle.dumps(it)),
    lambda it: pickle.loads(pickle.dumps(it, 5)),
]

MOVES_AWAY = """
import os, pickle, sys, fourmen
from fourmen import Tablebase
os.chdir(sys.argv[1])
os.environ["FOURMEN_DIR"] = "default"
fourmen.probe("k2/2Q/1K1 w")
originals = [Tablebase("given"), Tablebase(), fourmen.probe.__self__, Tablebase(store=False)]
os.chdir("/")
os.environ["FOURMEN_DIR"] = "other"
if sys.argv[2] == "fork":
    if os.fork() == 0:
        print(*[it.dir for it in originals])
    else:
        os.wait()
else:
    reader = f"import pickle; print(*[it.dir for it in pickle.loads({pickle.dumps(originals)!r})])"
    os.execv(sys.executable, [sys.executable, "-c", reader])
"""


@pytest.mark.skipif(os.name != "posix", reason="it forks")
@pytest.mark.parametrize("way", ["fork", "pickle"])
def test_a_tablebase_keeps_its_folder_in_another_process(script, tmp_path, way):
    folders = [tmp_path.resolve() / name for name in ["given", "default", "default"]]
    printed = script(MOVES_AWAY, str(tmp_path), way).communicate(timeout=300)[0]
    assert printed == " ".join(map(str, [*folders, None])) + "\n"


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_the_shared_tablebase_is_that_one(copier):
    fourmen.probe("k2/2Q/1K1 w")
    assert copier(fourmen.probe.__self__) is fourmen.probe.__self__


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_table_is_whole_and_read_only(copier):
    table, fen = fourmen.table("KvKR", "4x5", "dtz", rule_plies=6), "K3/4/1k2/4/2r1 b - - 0 1"
    copied = copier(table)
    assert (repr(copied), copied.men) == ("<fourmen.Table of KvKR on 4x5, dtz>", "Krk")
    assert copied.fen(copied.index(fen)) == fen
    assert np.array_equal(copied.codes, table.codes)
    assert np.array_equal(copied.distances(), table.distances())
    assert np.array_equal(copied.results(), table.results())
    assert not copied.codes.flags.writeable


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_chomp_has_its_rules_and_settings(copier):
    assert copier(fourmen.Chomp(iter([2]), misere=True)).outcome() == "P"
    assert copier(fourmen.Chomp("2x2", poison=iter([2, 2]))).outcome() == "P"
    game = fourmen.Chomp("3x4", partisan=True)
    assert game.winning_bites(player="right") == copier(game).winning_bites(player="right") != game.winning_bites()
    with pytest.raises(MemoryError):
        copier(fourmen.Chomp("14x14", memory=1000)).outcome()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_tables_and_games_go_to_other_processes_and_back(method):
    game, table = fourmen.Chomp("8x10"), fourmen.table("KQK", "3x3")
    assert game.outcome() == "N"
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(game.winning_bites).get(300) == [(4, 9), (5, 6)]
        assert pool.apply_async(table.index, ["k2/2Q/1K1 w"]).get(300) == (0, 1, 5, 6)
        assert np.array_equal(pool.apply_async(copy.copy, [table]).get(300).codes, table.codes)
