import json
import os
import signal
import sys

import pytest

import fourmen

FOURMEN = "from fourmen._commands import fourmen; fourmen()"
JUDGE = "from fourmen._commands import judge; judge()"
GLUE = """
import sys, fourmen
for fen in sys.stdin:
    value = fourmen.probe(fen)
    print(value.category, (value.plies or 0) + int(sys.argv[1]), flush=True)
"""


def test_the_command_gives_what_the_package_does(script):
    for metric, flags in [("dtm", []), ("dtz", ["--fifty"])]:
        process = script(FOURMEN, "probe", "k2/2Q/1K1 w", "--json", *flags)
        assert json.loads(process.communicate()[0]) == fourmen.analyse("k2/2Q/1K1 w", metric)
    assert script(FOURMEN, "--version").communicate()[0] == f"fourmen {fourmen.__version__}\n"


def test_bad_input_has_its_status(script):
    process = script(FOURMEN, "solve", "KXK")
    assert "unknown material" in process.communicate()[1]
    assert process.returncode == 2


@pytest.mark.parametrize(("shift", "status", "diagnosis"), [("0", 0, None), ("1", 1, "off-by-one")])
def test_the_judge_judges(script, shift, status, diagnosis):
    options = ["probe", "--ending", "KRK", "--sample", "300", "--json"]
    process = script(JUDGE, *options, "--", sys.executable, "-c", GLUE, shift)
    assert (json.loads(process.communicate()[0])["diagnosis"], process.returncode) == (diagnosis, status)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_a_command(script):
    as_in_a_terminal = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    process = script(as_in_a_terminal + FOURMEN, "dump", "KRK")
    # The rest does not fit the pipe, so the command cannot end by itself.
    assert process.stdout.buffer.read(1) == b"\0"
    process.send_signal(signal.SIGINT)
    assert process.wait(300) in (-signal.SIGINT, 130)
