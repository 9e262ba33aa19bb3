"""Listening for requests, and telling the host how to begin."""

import gc
import socket
import sys
import threading
from collections.abc import Iterator

import uvicorn

from api.app import create_app
from domains.services.accounts.links import host_link, invite
from domains.services.accounts.tokens import first_host_token
from domains.services.campaigns.settings import get_campaign
from domains.services.core.server import Server
from domains.services.hosting.outages import OUTAGES, report_outage
from seeds.demo import Demo, load_demo

#: How long the requests under way may go on, once the server is asked to stop.
GRACE_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a token shown only once is never lost to a start that fails."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise OSError(f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port.") from None


def run_server(server: Server, listener: socket.socket) -> None:
    """Serve until the database's ``closing`` is set."""
    # No access log: a sign-in link is an address, and secrets reach no log.
    config = uvicorn.Config(create_app(server), access_log=False, log_level="warning")
    # What is loaded by now lives as long as the process. Searching it for garbage stalls every request.
    gc.freeze()
    # A request gives up the interpreter at each step of a query, and waits this long to get it back from
    # a thread that is working out odds. Python's 5 ms would add up to a quarter of a second.
    sys.setswitchinterval(0.0002)
    web = uvicorn.Server(config)
    # Outside the main thread, uvicorn leaves signals to ``api.stopping``.
    serving = threading.Thread(target=web.run, args=([listener],), daemon=True)
    serving.start()
    while not server.database.closing.is_set():
        if not serving.is_alive():
            raise OSError("The web server has failed. The lines above say why.")
        serving.join(0.1)
    web.should_exit = True
    # A request that outlasts this ends with the process. Uvicorn's own time limit would log its traceback.
    serving.join(GRACE_SECONDS)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def welcome(server: Server, listener: socket.socket, *, demo: bool) -> Iterator[str]:
    address = address_of(listener)
    yield from (f"Margrave is at {address}", f"Database: {server.database}")
    origin = server.public_url or address
    try:
        yield f"Sign in (once, within an hour): {origin}{host_link(server).path}"
        if token := first_host_token(server):
            yield f"Host token (shown once; `margrave token` replaces it): {token}"
        if demo and (loaded := load_demo(server)):
            yield from ("", *_demo_links(server, origin, loaded))
            yield from ("", *_first_steps(f"{address}/api/v1", loaded))
    except OUTAGES as error:
        # Those who are signed in can still read.
        yield f"Could not make a sign-in link. {report_outage(error)} Later, `margrave link` makes one."


def _demo_links(server: Server, origin: str, demo: Demo) -> list[str]:
    lines = ["The demo campaign is loaded. A browser holds one seat, so open the second in a private window:"]
    for role, token in (("the GM", demo.gm_token), ("a player", demo.player_token)):
        seat = get_campaign(server.caller(token), demo.campaign_id).you
        link = invite(server.operator(), demo.campaign_id, seat.id or "")
        lines.append(f"  As {role}: {origin}{link.path}")
    return lines


def _first_steps(api: str, demo: Demo) -> list[str]:
    player, gm = (f"-H 'Authorization: Bearer {token}'" for token in (demo.player_token, demo.gm_token))
    domain, campaign = f"{api}/domains/{demo.domain_id}", f"{api}/campaigns/{demo.campaign_id}"
    return [
        "Or use the API. Give Red Hill an order, as its player:",
        f"  curl -X PUT {player} -H 'Content-Type: application/json' "
        f"""-d '{{"focus": "taxation"}}' {domain}/orders/{demo.month}""",
        "Say that you are ready, and the scheduler closes the month:",
        f"  curl -X PUT {player} -H 'Content-Type: application/json' "
        f"""-d '{{"ready": true}}' {campaign}/months/{demo.month}/ready""",
        "Read what happened:",
        f"  curl {player} {domain}/reports/{demo.month}",
        "Export the history, as the GM:",
        f"  curl {gm} {campaign}/history.csv",
    ]
