"""A PostgreSQL server of a test's own, which it may stop and start."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


class Cluster:
    """It listens only on a socket in its own folder. PostgreSQL's programs must be on the PATH."""

    def __init__(self, folder):
        self.folder = folder
        self.url = f"postgresql://postgres@/postgres?host={folder}"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-k {self.folder} -c listen_addresses="
        self._run("pg_ctl", "--wait", "--log", self.folder / "log", "--options", options, "start")

    def crash(self, check=True):
        """Stop without a checkpoint, as in a power cut."""
        self._run("pg_ctl", "--wait", "--mode=immediate", "stop", check=check)

    def _run(self, program, *arguments, check=True):
        command = [program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=check, capture_output=True)


@contextmanager
def own_cluster():
    if sys.platform == "win32":
        pytest.skip("needs Unix's sockets")
    with tempfile.TemporaryDirectory() as name:
        cluster = Cluster(Path(name))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash(check=False)
