import multiprocessing
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import fourmen

# Only a thread that gets the GIL during the call can send the signal, and no call could end by itself in time.
INTERRUPTED = """
import os, signal, sys, threading, time, fourmen
def interrupt():
    start = time.process_time()
    while time.process_time() < start + 0.3:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
tables = fourmen.Tablebase(sys.argv[1], generate="always", threads=1)
threading.Thread(target=interrupt, daemon=True).start()
try:
    eval(sys.argv[2])
except KeyboardInterrupt:
    print("stopped, then", tables.solve("KQK")["deepest_plies"])
"""


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "call",
    [
        "tables.solve('KRPvKR')",
        "tables.generate('KRPvKR', metric='dtz')",
        "tables.probe_many(['1K1k4/1P6/8/8/8/8/r7/2R5 w'])",
        "fourmen.Chomp('14x20', threads=1).grundy()",
    ],
)
def test_a_solve_releases_the_gil_and_ctrl_c_stops_it(script, tmp_path, call):
    process = script(INTERRUPTED, str(tmp_path), call)
    assert process.communicate(timeout=300) == ("stopped, then 20\n", "")
    assert not list(tmp_path.rglob("KRPvKR*"))


def test_threads_share_a_tablebase():
    tables, fens = fourmen.Tablebase(store=False), ["k3/4/4/KR2 w", "k3/4/2P1/K3 w", "k3/3r/4/KQ2 b"] * 8
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(tables.probe, fens)) == fourmen.probe_many(fens)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_can_solve_after_this_one_has(method):
    fens = ["k4/5/5/KR3 w", "k4/5/5/KQ3 b"]
    fourmen.solve("KQK", "4x4")
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(fourmen.probe, fens).get(300) == fourmen.probe_many(fens)


def test_a_pickled_tablebase_keeps_its_settings(tmp_path):
    assert pickle.loads(pickle.dumps(fourmen.Tablebase(tmp_path))).dir == tmp_path
