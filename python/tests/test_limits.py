"""A process that is short of memory gets an answer or a MemoryError, and lives on."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

PRELUDE = """
import itertools, re, resource, sys, fourmen
FEN = "k2/2Q/1K1 w"
def leave(megabytes):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 10**6, resource.getrlimit(resource.RLIMIT_AS)[1]))
def refusal(call, *arguments):
    try:
        call(*arguments)
    except MemoryError as error:
        return str(error)
    sys.exit("no MemoryError")
"""


@pytest.fixture
def run(script):
    def printed(source):
        out, errors = script(PRELUDE + source).communicate(timeout=300)
        assert errors == ""
        return out.strip()

    return printed


def test_many_positions_take_little_more_than_their_list(run):
    source = """
leave(16)
values = fourmen.probe_many(itertools.repeat(FEN, 70_000))
print(len(values), {value.dtm for value in values})
"""
    assert run(source) == "70000 {1}"


def test_positions_without_end_are_a_memory_error(run):
    source = """
def hoarding():
    kept = []
    while True:
        kept.append(bytes(400))
        yield FEN
leave(20)
refusal(fourmen.probe_many, hoarding())
print(fourmen.probe(FEN).dtm)
"""
    assert run(source) == "1"


@pytest.mark.parametrize(
    "call",
    [
        "fourmen.probe, text",
        "fourmen.probe_many, [text]",
        "fourmen.solve, text",
        "fourmen.solve, 'KQK', '4x4', text",
        "fourmen.generate_syzygy, text",
        "fourmen.Chomp, text",
        "fourmen.Chomp('2x2').outcome, text",
        "fourmen.Chomp('1000000x1000000').outcome",
    ],
)
def test_a_huge_argument_is_a_memory_error(run, call):
    assert "memory" in run(f"text = '1,' * 20_000_000; leave(20); print(refusal({call}))")


def test_threads_take_no_room_that_the_job_needs_and_a_later_limit_counts(run):
    source = """
fourmen.Tablebase(threads=1, store=False).solve("KQK", "3x3")
for megabytes in [90, 150, 210]:
    leave(megabytes)
    said = refusal(fourmen.Tablebase(threads=4, store=False).solve, "KQRvKR")
    print(round(megabytes - float(re.findall(r"([0-9.]+) MB", said)[-1]), -1))
"""
    assert run(source).split() == ["10.0"] * 3


# Unless it is stopped, the first stores its table, and the second cannot end in time.
@pytest.mark.parametrize(
    "call", ["tables.generate('KQRvKR', '7x6')", "fourmen.Chomp('4x230', misere=True).outcome()"]
)
def test_a_signal_stops_a_solve_that_has_no_thread_of_its_own(run, tmp_path, call):
    source = f"""
import signal
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
tables = fourmen.Tablebase({str(tmp_path)!r})
leave(250)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
try:
    {call}
except KeyboardInterrupt:
    print("stopped, then", tables.probe(FEN).dtm)
"""
    assert run(source) == "stopped, then 1"
    assert not list(tmp_path.rglob("KQRvKR*"))
