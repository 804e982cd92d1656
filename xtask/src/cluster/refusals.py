"""Settings that cannot work are refused before any job, with their cause."""

import importlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from unittest import mock

from private_slurm import PATIENCE_SECONDS
from trial import Trial


def by_snakemake(trial: Trial) -> None:
    """The `trial` has not run yet."""
    caps = ["--resources", "mem_mb=50", "--set-resources", "check:runtime=1", "--dry-run"]
    for options, setting, complaints in [
        ([], "scratch=$NO_DISK/x", ["$NO_DISK is not set"]),
        (caps, "generate=KRBvKNP", ["leave it 50;", "error: the job `check` of KRBvKNP"]),
    ]:
        status = trial.start("local", *options, settings=[setting]).wait(PATIENCE_SECONDS)
        assert status != 0 and all(it in trial.log() for it in complaints), trial.log()
        assert not trial.jobs() and "rule make" not in trial.log(), trial.log()


def by_the_modules(trial: Trial) -> None:
    """The rest of each kind, without the second that Snakemake takes to start."""
    sys.path.insert(0, str(trial.root / "workflow"))
    paths, plan = map(importlib.import_module, ["fourmen_paths", "fourmen_plan"])
    disk = str(trial.root)
    with mock.patch.dict(os.environ, DISK=disk, HOME=disk, EMPTY="", ODD="$DISK `id`"):
        _folders(paths, disk)
        _scratch(trial)
    _resources(plan)


def _refuses(complaint: str, call: Any, *arguments: object) -> None:
    try:
        call(*arguments)
    except SystemExit as error:
        assert complaint in str(error), error
    else:
        raise AssertionError(f"{arguments} pass without: {complaint}")


def _folders(paths: Any, disk: str) -> None:
    for text in ["$DISK/t", "${DISK}/t", "~/t"]:
        assert paths.expand("dir", text) == f"{disk}/t", text
    assert paths.expand("dir", "$ODD/5$") == "$DISK `id`/5$"
    for text, complaint in [
        ("${NO_DISK}/t", "$NO_DISK is not set"),
        ("$EMPTY/t", "$EMPTY is empty"),
        ("${DISK:-/tmp}", "only $NAME and ${NAME}"),
        ("$(pwd)/t", "only $NAME and ${NAME}"),
        ("~no-such-user/t", "no home folder"),
    ]:
        _refuses(complaint, paths.shared, "dir", text)


def _scratch(trial: Trial) -> None:
    def job(scratch: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "workflow/fourmen_paths.py", scratch, "new/tables", "echo"]
        return subprocess.run(command, cwd=trial.root, capture_output=True, text=True, check=False)

    Path(trial.root, "$NO_DISK").mkdir()
    for scratch, complaint in [
        ("$NO_DISK", "$NO_DISK is not set"),
        ("$DISK/absent", "No such file or directory"),
        ("$DISK/the fourmen", "Not a directory"),
        # Not even root can write there.
        ("/proc", "cannot make a file in /proc"),
    ]:
        ended = job(scratch)
        assert ended.returncode != 0 and complaint in ended.stderr and not ended.stdout, ended
    # The job itself makes the tables' folder.
    assert job("new").stdout == "--scratch new\n"


def _resources(plan: Any) -> None:
    table = plan.Table([], [], [], threads=4, memory_bytes=1000 << 20, seconds=3600)
    run = plan.Run("run", "fourmen", "dir", "", {"big": table}, ["big"])

    def warnings(**changes: int) -> Any:
        granted = {"_cores": 4, "mem_mb": 1500, "runtime": 250} | changes
        return plan.require_resources(run, lambda *_: granted)

    assert warnings() == warnings(runtime=120) == warnings(mem_mb_per_cpu=375) == []
    assert "leave it 1000" in warnings(mem_mb=1000)[0]
    assert "leave it 30" in warnings(runtime=30)[0]
    _refuses("at least 1500", lambda: warnings(mem_mb=999))
    _refuses("leave it 996", lambda: warnings(mem_mb_per_cpu=249))
    _refuses("about 60 minutes", lambda: warnings(runtime=29))
    _refuses("about 240 minutes", lambda: warnings(runtime=119, _cores=1))
