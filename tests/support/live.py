"""The ``margrave`` command as a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import time

import httpx

from tests.support.cast import HOST_TOKEN

MARGRAVE = [sys.executable, "-c", "from api.cli import app; app(prog_name='margrave')"]


def environment(url, folder, **settings):
    """Keeps all the data that the command writes inside ``folder``."""
    # An installed Margrave has its bytecode, and does not compile itself at each start.
    dropped = ("MARGRAVE_", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    own = {"MARGRAVE_DATABASE_URL": url, "MARGRAVE_HOST_TOKEN": HOST_TOKEN, "XDG_DATA_HOME": str(folder)}
    return inherited | own | {"MARGRAVE_BACKUP_FOLDER": str(folder / "backups")} | settings


def margrave(env, *arguments, **options):
    return subprocess.run(
        [*MARGRAVE, *map(str, arguments)], env=env, capture_output=True, encoding="utf-8", **options
    )


def wait_for(condition, seconds=60):
    """The condition's first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "waited too long"
        time.sleep(0.05)
    return value


class LiveServer:
    """``margrave serve`` on a free port. It can stand in for ``Web`` in ``Client`` and ``Table``."""

    def __init__(self, env, log, *arguments, launcher=(), margrave=MARGRAVE):
        self._log = log
        with log.open("wb") as output:
            command = [*launcher, *margrave, "serve", "--port", "0", *arguments]
            self.process = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT)
        try:
            # A new installation has all its libraries to compile.
            self.address = wait_for(self._address, 300)
        except BaseException:
            self.process.kill()
            raise
        self.http = httpx.Client(base_url=self.address, timeout=120, trust_env=False)
        self.request = self.http.request
        self.request("GET", "/healthz").raise_for_status()

    def _address(self):
        assert self.process.poll() is None, self.output
        found = re.search(r"Margrave is at (\S+)\n", self.output)
        return found and found[1]

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(30)
