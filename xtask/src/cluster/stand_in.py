"""Stands where the workflow expects fourmen: notes each job, and runs the real command.

    stand_in.py FOURMEN NOTES ARGUMENT...

A tiny table is made too quickly to aim a signal at. So if the file NOTES/trap names this job's
ending, its fourmen is frozen while it has a draft, and NOTES/caught says so.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def freeze_with_a_draft(command: list[str], folder: Path, ending: str) -> int:
    """Returns the id of the frozen process."""

    def begun() -> bool:
        return any(folder.glob(f"{ending}-*.partial"))

    for _ in range(100):
        before = set(folder.glob(f"{ending}-*"))
        process = subprocess.Popen(command)
        while process.poll() is None and not begun():
            time.sleep(0.0002)
        if process.returncode is None:
            os.kill(process.pid, signal.SIGSTOP)
            os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            if {it.suffix for it in set(folder.glob(f"{ending}-*")) - before} == {".partial"}:
                return process.pid
            os.kill(process.pid, signal.SIGCONT)
        assert process.wait() == 0, "fourmen failed"
        # Too late: take back what it made.
        for file in set(folder.glob(f"{ending}-*")) - before:
            file.unlink()
    sys.exit("fourmen was never seen with a draft")


def main() -> None:
    fourmen, notes, arguments = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    command, job = [fourmen, *arguments], os.environ.get("SLURM_JOB_ID", "")
    if "--memory" not in arguments:
        os.execv(fourmen, command)
    folder, trap = Path(arguments[arguments.index("--dir") + 1]), notes / "trap"
    present = sorted(file.name for file in folder.glob("*"))
    note = {"arguments": arguments, "job": job, "present": present}
    (notes / f"{time.monotonic_ns():020}-{os.getpid()}.json").write_text(json.dumps(note))
    try:
        if arguments[:2] != ["generate", trap.read_text()]:
            raise FileNotFoundError
        trap.rename(notes / "sprung")
    except FileNotFoundError:
        os.execv(fourmen, command)
    frozen = freeze_with_a_draft(command, folder, arguments[1])
    (notes / "sprung").write_text(json.dumps({"process": frozen, "job": job}))
    (notes / "sprung").rename(notes / "caught")
    signal.pause()


if __name__ == "__main__":
    main()
