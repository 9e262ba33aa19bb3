"""Servers of this version and of the release before it, side by side. That release is unpacked from git."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import unpack_archive

from tests.support.live import LiveServer, environment

RELEASE = "58d611d"


@contextmanager
def both_versions(bench):
    """For now and then: a server with a database of its own, and the environment for its commands."""
    here, released, archive = Path(__file__).parents[2], bench.folder(), bench.folder() / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=here, check=True)
    unpack_archive(archive, released)
    with ExitStack() as stack:
        yield [stack.enter_context(_serving(each, bench.folder())) for each in (here, released)]


@contextmanager
def _serving(source, folder):
    """With a safe path, the working folder cannot stand in for ``source``."""
    env = environment(
        f"sqlite:///{folder / 'margrave.db'}", folder, PYTHONPATH=str(source), PYTHONSAFEPATH="1"
    )
    with LiveServer(env, folder / "serve.log", "--no-scheduler") as live:
        yield live, env


def server_seconds(live):
    """The processor time that it has used, on Linux."""
    user, system = Path(f"/proc/{live.process.pid}/stat").read_bytes().rpartition(b")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
