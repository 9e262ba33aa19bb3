import itertools
import random
import signal
import socket
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.faults import victim
from tests.support.cast import Client
from tests.support.random_campaign import everything


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


@pytest.fixture
def doomed(server, chance):
    """A server of its own on the test's database. The block calls it until it is killed.

    With ``traceless``, a call that is killed in mid-write must leave every row as the last reply left it.
    """

    def rows():
        return {name: sorted(map(repr, found)) for name, found in everything(server).items()}

    @contextmanager
    def run(token, fatal, traceless=True):
        url = server.database.url.render_as_string(hide_password=False)
        listener = socket.create_server(("127.0.0.1", 0))
        http = httpx.Client(
            base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=60, trust_env=False
        )
        acknowledged = rows() if fatal and traceless else None
        with http, victim.running(victim.serve, url, server.backups, listener, fatal) as process:
            listener.close()
            if not fatal:
                # It runs from the first reply, so that there is something to lose however slow the machine.
                timer, replies = threading.Timer(chance.uniform(0, 0.3), process.kill), itertools.count()
                http.event_hooks["response"] = [lambda _: next(replies) or timer.start()]
            elif traceless:
                http.event_hooks["response"] = [lambda _: acknowledged.update(rows())]
            client = Client(http, token)
            client.kill = process.kill
            with suppress(httpx.NetworkError, httpx.RemoteProtocolError):
                yield client
            process.join(60)
            assert process.exitcode == -signal.SIGKILL
        victim.wait_until_gone(server.database)
        if acknowledged:
            assert [name for name, found in rows().items() if found != acknowledged[name]] == []

    return run
