"""Runs the workflow for real, and kills it on the way.

    scenarios.py local|slurm FOURMEN EMPTY_FOLDER
"""

import os
import signal
import sys
from pathlib import Path

import private_slurm as slurm
import refusals
from trial import Trial

# Three against three, with only five sub-tables.
ENDING, BOARD = "KRRvKRR", "4x4"


def require_red(trial: Trial, culprit: str) -> None:
    try:
        trial.require_same_files()
    except AssertionError as error:
        assert culprit in str(error), f"{culprit} is not named in: {error}"
    else:
        raise AssertionError(f"the comparison misses {culprit}")


def on_slurm(fourmen: str, root: Path) -> str:
    trial = Trial(fourmen, root / "on slurm", f"{ENDING} --board {BOARD}")
    with slurm.running(root / "slurm", trial.node_variables):
        # This cluster keeps no accounts, and its jobs take seconds.
        options = ["--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=4"]
        options += ["--seconds-between-status-checks=1"]
        snakemake, process, job = trial.start_and_catch(ENDING, "slurm", *options)
        assert slurm.job(job)["JobState"] == "RUNNING", slurm.job(job)
        # Slurm would send SIGTERM first, on which fourmen tidies up.
        os.kill(process, signal.SIGKILL)
        slurm.output("scancel", job)
        require_red(trial, ".partial")
        trial.finish(snakemake)
        trial.require_made(lambda table: 2 if table["material"] == ENDING else 1)

        for table in trial.tables:
            for made in trial.makers(table):
                granted = slurm.job(made.job)
                assert granted["NumCPUs"] == made.option("--threads") == str(table["threads"]), made
                assert int(granted["MinMemoryNode"][:-1]) << 20 > table["memory_bytes"], granted
        first, second = (slurm.job(it.job) for it in trial.makers(trial.tables[-1]))
        assert (first["JobState"], second["JobState"]) == ("CANCELLED", "COMPLETED"), first
        assert first["TimeLimit"] < second["TimeLimit"], "the second attempt got no more time"
        jobs = {it.job for it in trial.jobs()}
        assert len(jobs) == 2 * len(trial.tables) + 1, f"the jobs were {jobs}"
    return (
        f"{len(trial.tables)} tables in {len(jobs)} Slurm jobs are those of a plain `generate`; "
        f"{ENDING} was killed while being made, and retried with more time"
    )


def go_on_after_a_kill(trial: Trial) -> None:
    snakemake, _, _ = trial.start_and_catch(ENDING, "local")
    os.killpg(snakemake.pid, signal.SIGKILL)
    snakemake.wait()
    require_red(trial, ".partial")
    # Sub-tables that are newer than the tables above them, as after a copy.
    for age, table in enumerate(trial.tables):
        if (file := trial.folder / table["name"]).exists():
            os.utime(file, (0, 1e9 - age))
    before = trial.whole_files()
    trial.finish(trial.start("local"))
    trial.require_made(lambda table: table["name"] not in before)
    assert before.items() <= trial.whole_files().items(), "a whole table was written again"


def refuse_and_mend_damage(trial: Trial) -> None:
    trial.finish(trial.start("local"))
    trial.require_made(lambda _: 1)
    # No other table is read through a .rtbz, and no plan reads the middle of it.
    file = trial.folder / "KRvK.rtbz"
    damaged = bytearray(file.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    file.write_bytes(damaged)
    require_red(trial, file.name)
    assert trial.start("local").wait(slurm.PATIENCE_SECONDS) != 0, "a flipped bit went unnoticed"
    assert "Error in rule check" in trial.log(), trial.log()
    assert file.read_bytes() == damaged, "the damaged file was not left as it was"

    file.unlink()
    before = trial.whole_files()
    trial.finish(trial.start("local"))
    trial.require_made(lambda table: file.name in table["files"])
    assert before.items() <= trial.whole_files().items(), "a whole table was written again"


def on_one_machine(fourmen: str, root: Path) -> str:
    own = Trial(fourmen, root / "both metrics", f"{ENDING} --board {BOARD} --metric both")
    refusals.by_snakemake(own)
    refusals.by_the_modules(own)
    go_on_after_a_kill(own)
    syzygy = Trial(fourmen, root / "syzygy files", "KPvK --format syzygy")
    refuse_and_mend_damage(syzygy)
    return (
        f"{len(own.tables)} tables in both metrics, with Snakemake killed on the way, and "
        f"{len(syzygy.tables)} in Syzygy's format are those of a plain `generate`; "
        "a flipped bit fails the run, and settings that cannot work are refused"
    )


if __name__ == "__main__":
    scenario = {"local": on_one_machine, "slurm": on_slurm}[sys.argv[1]]
    print(scenario(sys.argv[2], Path(sys.argv[3])))
