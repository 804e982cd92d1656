"""One folder that the workflow fills, beside what a plain `generate` makes of the same request."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from private_slurm import PATIENCE_SECONDS, output, wait_until

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Job:
    """One start of fourmen, as stand_in.py noted it."""

    arguments: list[str]
    job: str
    present: list[str]

    def option(self, name: str) -> str:
        return self.arguments[self.arguments.index(name) + 1]

    def makes(self, table: Any) -> bool:
        return bool(self.arguments[: len(table["arguments"])] == table["arguments"])


class Trial:
    def __init__(self, fourmen: str, root: Path, generate: str) -> None:
        """Every path has a space, and the tables' has more that a shell or Snakemake would misread."""
        self.root, self.generate = root, generate
        self.folder, self.plain = root / "our $ix {men}", root / "plain"
        self.notes, self.program = root / "notes", root / "the fourmen"
        self.notes.mkdir(parents=True)
        self.folder.mkdir()
        self.node_variables = {"NODE_DISK": str(root)}
        (root / "scratch space").mkdir()
        shutil.copytree(HERE.parents[2] / "workflow", root / "workflow")
        stand_in = [sys.executable, "-B", str(HERE / "stand_in.py"), fourmen, str(self.notes)]
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join(stand_in)} "$@"\n')
        self.program.chmod(0o755)
        command = [fourmen, "generate", *generate.split(), "--dir", str(self.plain), "--threads=2"]
        self.tables: list[Any] = json.loads(output(*command, "--dry-run", "--json"))["tables"]
        output(*command)

    def start(
        self, profile: str, *options: str, settings: Sequence[str] = ()
    ) -> subprocess.Popen[bytes]:
        """The command of docs/tables.md, in a process group of its own. Forgets earlier jobs."""
        for note in self.notes.glob("*.json"):
            note.unlink()
        command = [sys.executable, "-m", "snakemake", "--profile", f"workflow/profiles/{profile}"]
        command += [*options, "--config", f"generate={self.generate}", f"dir={self.folder.name}"]
        command += [f"fourmen={self.program}", "threads=2", "scratch=$NODE_DISK/scratch space"]
        command += settings
        environment = {"XDG_CACHE_HOME": str(self.root.parent)}
        if profile == "local":
            environment |= self.node_variables
        with (self.root / "log").open("w") as log:
            return subprocess.Popen(
                command,
                cwd=self.root,
                env=os.environ | environment,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def log(self) -> str:
        return (self.root / "log").read_text()

    def start_and_catch(
        self, ending: str, profile: str, *options: str
    ) -> tuple[subprocess.Popen[bytes], int, str]:
        """Returns Snakemake, the fourmen that is frozen halfway through `ending`, and its Slurm job."""
        (self.notes / "trap").write_text(ending)
        snakemake = self.start(profile, *options)
        try:
            wait_until(f"{ending} is being made", (self.notes / "caught").exists, snakemake)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.log()}") from None
        caught = json.loads((self.notes / "caught").read_text())
        assert "\nState:\tT" in Path(f"/proc/{caught['process']}/status").read_text()
        return snakemake, caught["process"], caught["job"]

    def finish(self, snakemake: subprocess.Popen[bytes]) -> None:
        """It must succeed, end by verifying every file, and leave what a plain `generate` does."""
        assert snakemake.wait(PATIENCE_SECONDS) == 0, f"the workflow failed\n{self.log()}"
        self.require_same_files()
        files = {file.name for file in self.plain.iterdir()}
        checks = [job for job in self.jobs() if job.arguments[:2] == ["tables", "--check"]]
        unchecked = files.difference(*(job.arguments for job in checks))
        assert not unchecked, f"never verified: {unchecked}"
        assert all(files <= set(job.present) for job in checks), "verified before the end"

    def require_same_files(self) -> None:
        ours, plain = (
            {file.name: file.read_bytes() for file in folder.iterdir()}
            for folder in [self.folder, self.plain]
        )
        odd = sorted(name for name in ours | plain if ours.get(name) != plain.get(name))
        assert not odd, f"not as a plain `generate` leaves them: {odd}"

    def jobs(self) -> list[Job]:
        return [Job(**json.loads(it.read_text())) for it in sorted(self.notes.glob("*.json"))]

    def makers(self, table: Any) -> list[Job]:
        return [job for job in self.jobs() if job.makes(table)]

    def require_made(self, times: Callable[[Any], int]) -> None:
        """Each table had so many jobs, which began when its sub-tables were there."""
        files = {table["name"]: table["files"] for table in self.tables}
        for table in self.tables:
            name, jobs = table["name"], self.makers(table)
            assert len(jobs) == times(table), f"{name} had {len(jobs)} jobs, not {times(table)}"
            needed = {file for need in table["needs"] for file in files[need]}
            for job in jobs:
                assert needed <= set(job.present), f"{name} began before its sub-tables were whole"
                assert job.option("--memory") == f"{table['memory_bytes']}B", job
                assert job.option("--scratch") == str(self.root / "scratch space"), job

    def whole_files(self) -> dict[str, tuple[int, int]]:
        """What would change if one was written again."""
        whole = [file for file in self.folder.iterdir() if file.suffix != ".partial"]
        return {file.name: (file.stat().st_ino, file.stat().st_mtime_ns) for file in whole}
