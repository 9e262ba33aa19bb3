"""The links that the command line prints."""

import re

import httpx

from tests.support.cast import Table
from tests.support.live import LiveServer, environment, margrave
from tests.support.reader import Reader


class Wire:
    """Lets a ``Reader`` reach a live server."""

    address = httpx.URL()

    def browser(self, _):
        return httpx.Client(trust_env=False, timeout=60, headers={"Connection": "close"})

    def send(self, client, method, path, **options):
        self.address = self.address.join(path)
        return client.request(method, self.address, **options)


def test_serve_prints_links_for_the_host_the_demos_gm_and_its_player(empty_url, tmp_path):
    with LiveServer(environment(empty_url, tmp_path), tmp_path / "serve.log", "--demo") as live:
        host, gm, player = (Reader(Wire()).open(link) for link in re.findall(r"\S+/join/\S+", live.output))
        assert "New campaign" in host.submit("Sign in").text
        assert "The desk" in gm.submit("Join the campaign").text
        seated = player.submit("Join the campaign").text
        assert "Red Hill" in seated
        assert "The desk" not in seated


def test_link_invites_a_member_or_signs_in_the_host(empty_url, tmp_path):
    env = environment(empty_url, tmp_path)
    with LiveServer(env, tmp_path / "serve.log") as live:
        Table(live)
        invited = margrave(env | {"MARGRAVE_PUBLIC_URL": live.address}, "link", "The Marches", "Robin")
        assert "Ashford" in Reader(Wire()).open(invited.stdout.strip()).submit("Join the campaign").text
        host = margrave(env, "link", "--port", httpx.URL(live.address).port)
        assert "New campaign" in Reader(Wire()).open(host.stdout.strip()).submit("Sign in").text
    assert "Name the member too" in margrave(env, "link", "The Marches").stderr
