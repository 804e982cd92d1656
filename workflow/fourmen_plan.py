"""Turns the plan of `fourmen generate --dry-run --json` into what the Snakefile's jobs need."""

import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import fourmen_paths as paths

# A run's files, under the working directory.
PLAN = "fourmen-runs/{run}/plan.json"
MADE = "fourmen-runs/{run}/made/{table}"
ALL_MADE = "fourmen-runs/{run}/all-made"
CHECKED = "fourmen-runs/{run}/checked/{table}"
VERIFIED = "fourmen-runs/{run}/verified"

# The plan's times are good to this factor, and a node may also be slower than it assumes.
TIME_ERROR = 2
TIME_MARGIN = 2 * TIME_ERROR
# For starting up and for a slow shared disk.
SPARE_MINUTES = 10
# For the two Snakemake processes that share a job's allocation with fourmen.
SPARE_MB = 500

# The resources that Snakemake would give the first attempt of a rule's job for a run and a table.
Grant = Callable[[str, str, str], Mapping[str, Any]]


@dataclass(frozen=True)
class Settings:
    """What `--config` can say."""

    generate: str
    dir: str
    fourmen: str = "fourmen"
    scratch: str = ""
    threads: str = "16"


@dataclass(frozen=True)
class Table:
    """The fields of the plan that are used here."""

    files: list[str]
    needs: list[str]
    arguments: list[str]
    threads: int
    memory_bytes: int
    seconds: float

    def planned_mb(self) -> int:
        return math.ceil(self.memory_bytes / 2**20)

    def planned_minutes(self, threads: int) -> float:
        # Snakemake may grant fewer threads than the plan counts on.
        return self.seconds * max(1, self.threads / threads) / 60

    def mem_mb(self, attempt: int) -> int:
        return self.planned_mb() + SPARE_MB * attempt

    def minutes(self, threads: int, attempt: int) -> int:
        first = SPARE_MINUTES + math.ceil(TIME_MARGIN * self.planned_minutes(threads))
        return first << (attempt - 1)


@dataclass(frozen=True)
class Run:
    """One call of Snakemake. Its jobs read the plan as it was when the run began."""

    name: str
    fourmen: str
    dir: str
    scratch: str
    tables: dict[str, Table]
    missing: list[str]

    def receipts_before(self, table: str) -> list[str]:
        needs = self.tables[table].needs
        return self._receipts(MADE, [name for name in needs if name in self.missing])

    def receipts_of_missing(self) -> list[str]:
        return self._receipts(MADE, self.missing)

    def receipts_of_checks(self) -> list[str]:
        return [ALL_MADE.format(run=self.name), *self._receipts(CHECKED, list(self.tables))]

    def make_command(self, table: str, threads: int) -> list[str]:
        return self._job(self.tables[table].arguments, table, threads)

    def check_command(self, table: str, threads: int) -> list[str]:
        return self._job(["tables", "--check", *self.tables[table].files], table, threads)

    def list_command(self) -> list[str]:
        return [self.fourmen, "tables", "--dir", self.dir]

    def _receipts(self, pattern: str, tables: list[str]) -> list[str]:
        return [pattern.format(run=self.name, table=table) for table in tables]

    def _job(self, arguments: list[str], table: str, threads: int) -> list[str]:
        memory = f"{self.tables[table].memory_bytes}B"
        command = [self.fourmen, *arguments, "--dir", self.dir]
        command += ["--threads", str(threads), "--memory", memory]
        if self.scratch:
            return [sys.executable, paths.__file__, self.scratch, self.dir, *command]
        return command


@dataclass(frozen=True, order=True)
class Lack:
    """A job would get less of a resource than it should."""

    is_hopeless: bool
    planned: float
    text: str


def begin(config: Mapping[str, object], grant: Grant) -> str:
    """Plans a new run, and returns the receipt that ends it."""
    return _begin(_settings(config), grant)


def require_scratch(config: Mapping[str, object]) -> None:
    """For a run whose jobs are all on this machine."""
    settings = _settings(config)
    if settings.scratch:
        paths.scratch(settings.scratch, paths.shared("dir", settings.dir))


def require_resources(run: Run, grant: Grant) -> list[str]:
    """Snakemake lowers what a job asks for in silence. Returns warnings of too small a margin."""
    jobs = [
        (f"the job `{rule}` of {name}", run.tables[name], grant(rule, run.name, name))
        for rule, names in [("make", run.missing), ("check", list(run.tables))]
        for name in names
    ]
    # Only the worst of each kind is told, so that its advice does for all.
    kinds = [[lack for job in jobs if (lack := kind(*job))] for kind in [_memory, _time]]
    worst = [max(lacks) for lacks in kinds if lacks]
    if errors := [f"error: {lack.text}" for lack in worst if lack.is_hopeless]:
        sys.exit("\n".join(errors))
    return [f"warning: {lack.text}" for lack in worst]


def _memory(job: str, table: Table, granted: Mapping[str, Any]) -> Lack | None:
    # Slurm goes by the first of the two.
    mb = (granted.get("mem_mb_per_cpu") or 0) * granted["_cores"] or granted.get("mem_mb")
    planned, wanted = table.planned_mb(), table.mem_mb(1)
    if mb is None or mb >= wanted:
        return None
    text = (
        f"{job} needs {planned} MB, but Snakemake's options leave it {mb}; allow at least {wanted} "
        f"for mem_mb in --resources and --set-resources, which has {SPARE_MB} for Snakemake itself"
    )
    return Lack(mb < planned, planned, text)


def _time(job: str, table: Table, granted: Mapping[str, Any]) -> Lack | None:
    minutes, planned = granted.get("runtime"), table.planned_minutes(granted["_cores"])
    wanted = math.ceil(planned * TIME_ERROR)
    if not minutes or minutes >= wanted:
        return None
    text = (
        f"{job} takes about {math.ceil(planned)} minutes, but Snakemake's options leave it "
        f"{minutes}; allow at least {wanted} for runtime in --resources and --set-resources"
    )
    return Lack(minutes < planned / TIME_ERROR, planned, text)


@cache
def load(name: str) -> Run:
    saved = json.loads(Path(PLAN.format(run=name)).read_text())
    tables = {name: Table(**table) for name, table in saved.pop("tables").items()}
    return Run(tables=tables, **saved)


def _settings(config: Mapping[str, object]) -> Settings:
    known = [field.name for field in fields(Settings)]
    for key, value in config.items():
        if key not in known:
            sys.exit(f"error: --config has no `{key}`; it has {', '.join(known)}")
        # Snakemake reads a value as a number or as YAML if it can.
        if type(value) is not (int if key == "threads" else str) or not value:
            kind = "a number" if key == "threads" else "text; start a path with ./"
            sys.exit(f"error: --config {key}={value} must be {kind}")
    if not {"generate", "dir"} <= config.keys():
        sys.exit('error: say what to make and where: --config generate="--men 5" dir=tables')
    return Settings(**{key: str(value) for key, value in config.items()})


# Snakemake may ask more than once.
@cache
def _begin(settings: Settings, grant: Grant) -> str:
    program = shutil.which(paths.shared("fourmen", settings.fourmen))
    if program is None:
        sys.exit(f"error: cannot find `{settings.fourmen}`; give --config fourmen=PATH")
    program, folder = os.path.abspath(program), os.path.abspath(paths.shared("dir", settings.dir))
    missing = _ask(program, settings, folder)
    # Tables that are there get verified too, and only a plan says what that takes.
    with tempfile.TemporaryDirectory() as empty:
        whole = _ask(program, settings, empty)
    run = Run(
        name=f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}",
        fourmen=program,
        dir=folder,
        scratch=settings.scratch,
        tables={
            table["name"]: Table(**{field.name: table[field.name] for field in fields(Table)})
            for table in whole["tables"]
        },
        missing=[table["name"] for table in missing["tables"]],
    )
    print(_summary(run, missing), file=sys.stderr)
    saved = Path(PLAN.format(run=run.name))
    saved.parent.mkdir(parents=True)
    saved.write_text(json.dumps(asdict(run)))
    for warning in require_resources(run, grant):
        print(warning, file=sys.stderr)
    return VERIFIED.format(run=run.name)


def _ask(program: str, settings: Settings, folder: str) -> Any:
    command = [program, "generate", *shlex.split(settings.generate), "--dry-run", "--json"]
    command += ["--dir", folder, "--threads", settings.threads]
    answer = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if answer.returncode != 0:
        sys.exit(f"error: there is no plan, since this failed: {shlex.join(command)}")
    return json.loads(answer.stdout)


def _summary(run: Run, missing: Any) -> str:
    folder = Path(run.dir)
    free = shutil.disk_usage(next(it for it in [folder, *folder.parents] if it.exists())).free
    return (
        f"{len(run.missing)} of {len(run.tables)} tables to make in {folder}: about "
        f"{missing['core_seconds'] / 3600:.1f} core hours, and {missing['disk_bytes'] / 1e9:.1f} GB "
        f"of the {free / 1e9:.1f} GB that are free"
    )
