"""The demo campaign."""

import random
import secrets

from seeds.demo import load_demo
from tests.support.cast import Client


def test_red_hill_and_unktar_stand_as_in_the_book_after_two_years_of_play(server, web):
    demo = load_demo(server)
    gm, path = Client(web, demo.gm_token), f"/campaigns/{demo.campaign_id}"
    domains = {each["name"]: each for each in gm.get(f"{path}/domains")["items"]}
    figures = [
        (domains[name]["siz"], domains[name]["troops"], domains[name]["wall"])
        for name in ("Red Hill", "Unktar")
    ]
    assert figures == [(5, 630, "stone"), (14, 17_800, "clay")]
    assert (demo.month, demo.domain_id) == (25, domains["Red Hill"]["id"])
    assert len(gm.csv(f"{path}/history.csv")) == 24 * len(domains)


def test_the_newcomer_finds_a_dilemma_a_clock_and_a_raider_at_large(server, web, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(1).randbytes)
    demo = load_demo(server)
    player, path = Client(web, demo.player_token), f"/campaigns/{demo.campaign_id}"
    assert player.get(f"{path}/house-rules")["preset"] == "frontier"
    (dilemma,) = player.get(f"/domains/{demo.domain_id}/dilemmas")["items"]
    assert all(option["affordable"] for option in dilemma["options"])
    (clock,) = player.get(f"{path}/clocks")["items"]
    assert 0 < clock["filled"] < clock["segments"]
    assert "is raided by Crowfell" in player.raw("GET", f"{path}/chronicle.md").text


def test_the_map_is_part_explored_with_sites_an_expedition_and_an_army_on_the_road(server, web):
    demo = load_demo(server)
    gm, player = Client(web, demo.gm_token), Client(web, demo.player_token)
    path = f"/campaigns/{demo.campaign_id}"
    whole, known = gm.get(f"{path}/map"), player.get(f"{path}/map")
    assert len(whole["hexes"]) == 26 * 17 and len(whole["domains"]) == 7
    assert {each["state"] for each in known["hexes"]} == {"seen", "explored"}
    assert len(known["hexes"]) < len(whole["hexes"]) * 0.6
    sites = {each["name"]: each["state"] for each in player.get(f"{path}/sites")["items"]}
    assert (sites["Troll Hole"], sites["The Sunken Stair"]) == ("cleared", "found")
    assert "The Wick-Cutters' Camp" not in sites
    assert len(player.get(f"{path}/expeditions")["items"]) == 1
    # The GM sees where it stands, and Red Hill saw it pass.
    assert all(">Army<" in each.raw("GET", f"{path}/map.svg").text for each in (gm, player))


def test_loading_it_again_makes_no_second_campaign_and_lets_the_newcomer_back_in(server, web):
    first, second = load_demo(server), load_demo(server)
    assert second.campaign_id == first.campaign_id
    assert Client(web, second.player_token).get(f"/campaigns/{first.campaign_id}")["you"]["name"] == "Robin"
