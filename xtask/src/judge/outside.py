"""Has the judge judge real programs, in the current folder.

    outside.py JUDGE FOURMEN gaviota FOLDER | fathom | stockfish PROGRAM
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import chess
import chess.pgn

JUDGE, FOURMEN, PART, *ARGUMENTS = sys.argv[1:]
HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "docs" / "examples"
PROBE_SLIPS = ["moves-for-plies", "off-by-one", "whites-point-of-view"]
STREAM_SLIPS = ["moves-for-plies", "off-by-one", "sides-in-another-order", "men-in-another-order", "invalid-as-draw"]


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


def judge(status: int, options: str, *command: str | Path) -> Any:
    run = subprocess.run([JUDGE, *options.split(), "--json", "--", *command], capture_output=True, text=True, check=False)
    require(run.returncode == status, f"`{options}` gave status {run.returncode}, not {status}\n{run.stdout}{run.stderr}")
    return json.loads(run.stdout)


def fourmen(line: str) -> None:
    subprocess.run([FOURMEN, *line.split()], check=True, stdout=sys.stderr)


def gaviota(folder: str) -> str:
    glue: list[str | Path] = [sys.executable, EXAMPLES / "gaviota_glue.py", folder]
    solver: list[str | Path] = [sys.executable, EXAMPLES / "solver.py"]
    asked = sum(judge(0, f"probe --ending {it} --sample 2000", *glue)["asked"] for it in ["KQvK", "KvKR", "KPvK"])
    for options, slips, sound in [
        ("probe --ending KPvK --sample 300", PROBE_SLIPS, glue),
        ("stream --ending KQvK,KRvK --board 4x3", STREAM_SLIPS, solver),
    ]:
        for slip in slips:
            named = judge(1, options, sys.executable, HERE / "slip.py", options.split()[0], slip, *sound)["diagnosis"]
            require(named == slip, f"`{options}` takes {slip} for {named}")
    return f"{asked} answers pass, and {len(PROBE_SLIPS + STREAM_SLIPS)} wrappers are named"


def fathom() -> str:
    def with_fathom(status: int, ending: str, metric: str) -> int:
        options = f"probe --ending {ending} --metric {metric} --sample 2000"
        return int(judge(status, options, sys.executable, HERE / "fathom_glue.py", "syzygy", metric)["asked"])

    fourmen("generate KPvK KQvKR --format syzygy --dir syzygy")
    asked = sum(with_fathom(0, ending, metric) for ending in ["KPvK", "KRvKQ"] for metric in ["wdl", "dtz"])
    shutil.copy("syzygy/KQvK.rtbz", "syzygy/KRvK.rtbz")
    with_fathom(1, "KRvK", "dtz")
    return f"{asked} answers pass"


def stockfish(program: str) -> str:
    fourmen("generate KBNvK --format syzygy --dir syzygy")
    games = "uci --ending KBNvK --sample 6 --depth 2"
    sound = judge(0, f"{games} --option SyzygyPath=syzygy --spare 0", program)
    weak = judge(1, f"{games} --epd failures.epd --pgn failures.pgn --junit judge.xml", program)
    require(weak["thrown_wins"], "Stockfish mates with bishop and knight at depth 2")
    fourmen("probe --file failures.epd --check --lenient --fifty")
    with open("failures.pgn") as games_file:
        for line in Path("failures.epd").read_text().splitlines():
            board, operations = chess.Board.from_epd(line)
            game = chess.pgn.read_game(games_file)
            assert game and not game.errors, f"python-chess reads no game for {line}"
            blunder = next(node for node in game.mainline() if chess.pgn.NAG_BLUNDER in node.nags)
            require(blunder.parent.board().fen() == board.fen(), f"the game does not reach {line}")
            require([blunder.move] == operations["am"], f"the game has another move than {line}")
    failures = len(ElementTree.parse("judge.xml").findall("testsuite/testcase/failure"))
    require(failures == weak["thrown_wins"], f"JUnit has {failures} failures for {weak['thrown_wins']} thrown wins")
    return f"with tables {sound['asked']} moves pass; without, {failures} of {weak['games']} games fail"


PARTS: dict[str, Any] = {"gaviota": gaviota, "fathom": fathom, "stockfish": stockfish}
print(PARTS[PART](*ARGUMENTS))
