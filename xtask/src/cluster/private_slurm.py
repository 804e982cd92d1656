"""A Slurm of one node, with its own munge, in a folder of its own.

It must run in namespaces of its own, as mod.rs arranges: `srun` listens on every interface,
whatever Slurm is told, so the only safe network is one that has nothing but loopback.
"""

import getpass
import json
import os
import shlex
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

# Only so that a hang ends. It is far beyond what any step takes.
PATIENCE_SECONDS = 900

CONFIGURATION = """\
ClusterName=fourmen
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MinJobAge=3600
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=all Nodes=localhost Default=YES State=UP
"""


def output(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def wait_until(what: str, holds: Callable[[], bool], *alive: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        for process in alive:
            assert process.poll() is None, f"{process.args!r} ended before {what}"
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.1)


def job(number: str) -> dict[str, str]:
    """What Slurm knows of a job, also of one that has ended."""
    words = output("scontrol", "--oneliner", "show", "job", number).split()
    return dict(word.split("=", 1) for word in words if "=" in word)


@contextmanager
def running(folder: Path, node_variables: dict[str, str]) -> Iterator[None]:
    """Meanwhile Slurm's commands reach this cluster. Only its jobs have the `node_variables`."""
    _enter_loopback()
    folder.mkdir(mode=0o755)
    for name in ["state", "spool"]:
        (folder / name).mkdir()
    key, configuration = folder / "munge.key", folder / "slurm.conf"
    key.touch(mode=0o600)
    key.write_bytes(os.urandom(128))
    configuration.write_text(CONFIGURATION.format(folder=folder, user=getpass.getuser()))
    # Later releases look for a cgroup hierarchy even if no plugin uses it.
    (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    for name in list(os.environ):
        if name.startswith(("SLURM", "SBATCH", "SRUN", "SQUEUE", "SCANCEL", "SINFO")):
            del os.environ[name]
    os.environ["SLURM_CONF"] = str(configuration)
    # Snakemake's plugin drops that variable before it calls srun.
    srun = folder / "bin/srun"
    srun.parent.mkdir()
    variables = [f"{name}={value}" for name, value in node_variables.items()]
    real = shlex.join(["env", f"SLURM_CONF={configuration}", *variables, str(shutil.which("srun"))])
    srun.write_text(f'#!/bin/sh\nexec {real} "$@"\n')
    srun.chmod(0o755)
    os.environ["PATH"] = f"{srun.parent}:{os.environ['PATH']}"

    with ExitStack() as stack:
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ["key", "pid", "seed", "log"]]
        munge = ["munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files]
        daemons = [stack.enter_context(_daemon(folder, munge))]
        wait_until("munge is up", (folder / "munge.socket").exists, *daemons)
        for name in ["slurmctld", "slurmd"]:
            daemons.append(stack.enter_context(_daemon(folder, [name, "-D"])))
        wait_until("Slurm listens", lambda: len(_listeners()) >= 2, *daemons)
        wait_until("the node is up", lambda: output("sinfo", "-ho", "%t") == "idle\n", *daemons)
        addresses = _listeners()
        assert all(it.startswith("127.0.0.1:") for it in addresses), f"Slurm listens on {addresses}"
        yield
    assert not _listeners(), f"something still listens on {_listeners()}"


def _enter_loopback() -> None:
    links = json.loads(output("ip", "-json", "link"))
    assert not any("UP" in link["flags"] for link in links), "this network is not a new one"
    output("ip", "link", "set", "lo", "up")
    # The C library resolves no name for Slurm while 127.0.0.1 is the only address.
    output("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    socket.sethostname("localhost")


def _listeners() -> list[str]:
    lines = output("ss", "--no-header", "--listening", "--tcp", "--udp", "--numeric").splitlines()
    return [line.split()[4] for line in lines]


@contextmanager
def _daemon(folder: Path, command: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    log = folder / f"{command[0]}.out"
    with log.open("w") as out:
        daemon = subprocess.Popen(command, cwd=folder, stdout=out, stderr=subprocess.STDOUT)
    try:
        yield daemon
    except Exception as error:
        error.add_note("\n".join([f"{command[0]} said:", *log.read_text().splitlines()[-5:]]))
        raise
    finally:
        daemon.terminate()
        daemon.wait(PATIENCE_SECONDS)
