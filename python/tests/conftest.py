import os
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True, scope="session")
def no_stored_tables(tmp_path_factory):
    os.environ["FOURMEN_DIR"] = str(tmp_path_factory.mktemp("tables"))
    os.environ.pop("SYZYGY_PATH", None)


@pytest.fixture
def script():
    """Starts Python on some source, with pipes for its output."""
    started = []

    def start(source, *arguments):
        line = [sys.executable, "-c", source, *arguments]
        started.append(subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
