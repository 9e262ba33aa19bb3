"""Odds that nobody waits for are not worked out."""

from contextlib import suppress
from dataclasses import replace

import httpx
import pytest

from domains.services.characters.odds import Duel, of_duel
from domains.services.core.problems import Problem
from tests.support.cast import HOST_TOKEN, Client
from tests.support.live import LiveServer, environment, wait_for

#: Nobody can win, so each of the trials lasts 100 rounds.
TIRELESS = [{"count": 10 + number, "traits": {"hp": 1000 - number, "armour": 3}} for number in range(10)]
ENDLESS = {"attacker": TIRELESS, "defender": TIRELESS, "trials": 250_000}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_odds_stop_when_their_caller_hangs_up(empty_url, tmp_path):
    with LiveServer(environment(empty_url, tmp_path), tmp_path / "log") as live:
        host = Client(live, HOST_TOKEN)
        # These two take all the slow work that a token may have.
        for _ in range(2):
            with suppress(httpx.ReadTimeout):
                host.raw("POST", "/odds/battle", ENDLESS, timeout=1)
        # They stop at the end of a batch. Left to run, they would take several times this wait.
        brief = ENDLESS | {"trials": 1}
        wait_for(lambda: host.raw("POST", "/odds/battle", brief).status_code != 429, seconds=10)
        assert host.post("/odds/battle", brief)["odds"]["draw"] == 1
        assert "Traceback" not in live.output


def test_the_odds_of_a_duel_stop_midway(web):
    has_left = iter([False, False, True])
    caller = replace(web.server.caller(HOST_TOKEN), has_left=lambda: next(has_left))
    side = [{"sheet": {"hp": 3}}]
    with pytest.raises(Problem, match="connection was closed"):
        of_duel(caller, Duel.model_validate({"attackers": side, "defenders": side, "trials": 20_000}))
