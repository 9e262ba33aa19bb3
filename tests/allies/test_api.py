"""Ashford leads or hosts, and Saltmarch joins or stays."""

import pytest

from tests.support.armies import army, enlist, march
from tests.support.maps import place
from tests.support.post import WHY, conquer, letter, shown, undo
from tests.support.random_campaign import arrive, download
from tests.support.sieges import choose, give_wall
from tests.support.sites import RATS, add_site, settle
from tests.support.travel import on_the_road, sightings
from tests.support.treaties import ALLIANCE, bind


def marches(member, domain_id):
    return member.get(f"/domains/{domain_id}/marches")["items"]


def answer(member, domain_id, asked, agree=True, **options):
    return member.post(f"/domains/{domain_id}/marches/{asked['id']}/answer", {"agree": agree}, **options)


def joined(t, aim="raid", target=None, **order):
    led = march(t.gm, t.ashford, aim, target or t.fen, enlist(t, t.ashford, 400))
    return led, march(t.gm, t.saltmarch, "join", target or t.fen, enlist(t, t.saltmarch, 200), **order)


def quartered(t, heads=500):
    sent = march(t.sam, t.saltmarch, "aid", t.ashford, enlist(t, t.saltmarch, heads), stay=True)
    t.close()
    return sent


def of_march(domain_id, ordered, target):
    return {"attacker": {"domain_id": domain_id, "march_id": ordered["id"]}, "defender": target}


def exiles(t, member):
    return member.get(f"{t.path}/exiles")["items"]


def test_the_leader_agrees_and_then_the_gm_and_they_share_the_loot(t):
    led = march(t.gm, t.ashford, "raid", t.fen, enlist(t, t.ashford, 400))
    asked = march(t.sam, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200), join=led["id"])
    assert (asked["awaits"], asked["allied"]["army"], marches(t.kit, t.fen)) == ("leader", [], [])
    answer(t.sam, t.saltmarch, asked, expect=403)
    answer(t.kit, t.fen, asked, expect=404)
    answer(t.robin, t.ashford, asked)
    (seen,) = marches(t.sam, t.saltmarch)
    assert (seen["awaits"], [it["heads"] for it in seen["allied"]["army"]]) == ("gm", [400, 200])
    assert any("join an ally against Fen" in it["text"] for it in t.gm.get(f"{t.path}/desk")["items"])
    answer(t.gm, t.saltmarch, asked)
    assert [row["role"] for row in t.robin.csv(f"{t.path}/marches.csv")] == ["leader", "joiner"]
    t.close()
    assert [t.books(key)["treasury"] for key in (t.ashford, t.saltmarch, t.fen)] == [7000, 6000, 2000]
    assert t.sam.get(f"{t.path}/battles")["items"][0]["joiners"] == ["Saltmarch"]


@pytest.mark.parametrize("leads", [False, True])
def test_an_offer_to_join_tells_nothing_of_the_allys_marches(t, leads):
    if leads:
        march(t.gm, t.ashford, "raid", t.fen, enlist(t, t.ashford, 400), travel=3)
    asked = march(t.sam, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200))
    assert (asked["allied"]["aim"], asked["allied"]["fights"], asked["awaits"]) == (None, None, "leader")
    t.sam.post(f"{t.path}/odds/battle", of_march(t.saltmarch, asked, {"troops": [{"count": 5}]}), expect=422)
    answer(t.gm, t.saltmarch, asked)
    t.close()
    assert "the ally has not agreed to it by the close" in t.report(t.saltmarch)


def test_what_the_rules_forbid_is_refused_with_the_reason(t):
    spears, other = enlist(t, t.saltmarch, 200), t.domain("Other")
    bind(t, t.saltmarch, other)
    for aim, target, more, reason in (
        ("join", other, {}, "at peace"),
        ("join", t.ashford, {}, "not the ally itself"),
        ("join", t.fen, {"join": other}, "not allied with Other"),
        ("aid", t.fen, {"stay": True}, "not allied with Fen"),
        ("raid", t.fen, {"stay": True}, "Only aid"),
        ("raid", t.fen, {"join": t.ashford}, "the aim `join`"),
    ):
        assert reason in march(t.sam, t.saltmarch, aim, target, spears, expect=422, **more)["detail"]
    asked = march(t.sam, t.saltmarch, "join", t.fen, spears)
    assert "leads no march" in answer(t.robin, t.ashford, asked, expect=422)["detail"]


def test_a_gms_domain_answers_from_the_desk_with_one_yes(t):
    bind(t, t.saltmarch, other := t.domain("Other"), ALLIANCE)
    march(t.gm, other, "raid", t.fen, enlist(t, other, 10))
    asked = march(t.sam, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200), join=other)
    assert asked["awaits"] == "gm"
    answer(t.gm, t.saltmarch, asked)
    assert marches(t.sam, t.saltmarch)[0]["awaits"] is None


def test_if_the_leader_turns_back_all_do_at_once(t):
    led, _ = joined(t, travel=2)
    t.close()
    t.robin.delete(f"/domains/{t.ashford}/marches/{led['id']}")
    assert [it["stage"] for it in marches(t.sam, t.saltmarch)] == ["returning"]


def test_a_joined_march_is_played_at_the_table_once_the_last_has_come(t):
    _, part = joined(t, travel=1)
    enlist(t, t.fen, 1)
    battle = of_march(t.saltmarch, part, {"domain_id": t.fen}) | {"at_the_table": True}
    assert "month 2" in t.gm.post(f"{t.path}/battles", battle, expect=422)["detail"]
    t.close()
    begun = t.gm.post(f"{t.path}/battles", battle)
    answer(t.robin, t.ashford, part, agree=False, expect=409)
    t.gm.post(f"{t.path}/battles/{begun['id']}/finish")
    assert [t.books(key)["treasury"] for key in (t.ashford, t.saltmarch)] == [7000, 6000]
    assert [it["stage"] for it in marches(t.sam, t.saltmarch)] == ["returning"]


def test_a_joiner_sees_how_the_siege_stands_and_is_in_the_assault(t):
    give_wall(t, t.fen)
    enlist(t, t.fen, 500)
    joined(t, "besiege")
    t.close()
    (siege,) = t.sam.get(f"{t.path}/sieges")["items"]
    assert (siege["standing"]["supplies"], siege["standing"]["sides"]) == (3, [])
    choose(t.sam, t.saltmarch, siege, "withdraw", expect=404)
    assert t.gm.post(f"{t.path}/sieges/{siege['id']}/battles", {"fight": "assault"})["joiners"] == [
        "Saltmarch"
    ]
    bind(t, t.ashford, t.fen)
    assert [it["stage"] for it in marches(t.sam, t.saltmarch)] == ["returning"]


@pytest.mark.parametrize("how", ["recalled", "sent away", "annulled", "usurped", "conquered"])
def test_guests_go_home_at_once(t, how):
    sent = quartered(t, 1)
    assert [(it["stage"], it["units"][0]["count"]) for it in marches(t.robin, t.ashford)] == [("staying", 1)]
    {
        "recalled": lambda: t.sam.delete(f"/domains/{t.saltmarch}/marches/{sent['id']}"),
        "sent away": lambda: answer(t.robin, t.ashford, sent, agree=False),
        "annulled": lambda: t.gm.post(f"{t.path}/treaties/{t.alliance['id']}/annul", WHY),
        "usurped": lambda: t.gm.patch(f"/domains/{t.ashford}", {"status": "usurped", **WHY}),
        "conquered": lambda: conquer(t, t.fen, t.ashford),
    }[how]()
    assert [it["stage"] for it in marches(t.sam, t.saltmarch)] == ["returning"]
    lines = [row["text"] for row in t.robin.csv(f"{t.path}/events.csv")]
    assert lines.count("The guests from Saltmarch are no longer in the garrison.") == 1


def test_guests_fight_an_events_raid_and_share_their_owners_losses(t):
    quartered(t)
    t.gm.post(f"/domains/{t.ashford}/outcomes", {"outcomes": [{"attack": 1}]})
    assert t.sam.get(f"{t.path}/battles")["items"][0]["result"]["winner"] == "defender"
    t.gm.post(f"/domains/{t.saltmarch}/outcomes", {"outcomes": [{"troops": -0.1}]})
    assert army(t, t.saltmarch)["troops"] == 450


def test_only_host_and_owner_count_the_guests_even_with_open_books(t):
    quartered(t)
    t.gm.patch(t.path, {"open_books": True})
    raid = {"attacker": {"troops": [{"count": 1}]}, "defender": {"domain_id": t.ashford}, "trials": 5}
    odds = [it.post(f"{t.path}/odds/battle", raid)["odds"]["attacker"] for it in (t.robin, t.sam, t.kit)]
    assert odds == [0, 0, 1]
    del raid["trials"]
    t.gm.post(f"{t.path}/battles", raid, expect=409, headers=shown(guests=0))


def fallen(t):
    """Kit holds Saltmarch with one head, and its 500 guests are due at the close of month 3."""
    quartered(t)
    march(t.gm, t.fen, "conquer", t.saltmarch, enlist(t, t.fen, 1))
    t.close()


def test_exiles_are_their_players_secret_and_retake_their_home_in_a_new_reign(t):
    fallen(t)
    assert [[it["heads"] for it in exiles(t, each)] for each in (t.sam, t.gm, t.kit)] == [[500], [500], []]
    assert not any("retake" in row["text"] for row in t.kit.csv(f"{t.path}/events.csv"))
    papers = letter(t, t.kit, t.saltmarch, t.ashford)
    t.close()
    assert t.sam.get(f"/domains/{t.saltmarch}/army")["troops"] == 500
    assert t.sam.get(f"{t.path}/battles")["items"][0]["attacker"] == "The old army of Saltmarch"
    assert "Saltmarch is retaken by its old army." in [
        it["text"] for it in t.robin.csv(f"{t.path}/events.csv")
    ]
    assert "Saltmarch" in t.robin.get(f"{t.path}/gazettes/3")["headline"]
    assert not any("Defeat" in row["happened"] for row in t.gm.csv(f"{t.path}/digest.csv"))
    t.sam.get(papers, expect=404)
    t.kit.get(papers)
    undo(t)
    t.sam.get(f"/domains/{t.saltmarch}/army", expect=403)
    assert len(exiles(t, t.sam)) == 1


def test_exiles_of_a_removed_player_retake_their_home_for_the_gms(t):
    fallen(t)
    t.gm.delete(f"{t.path}/players/{t.sam.id}")
    t.close()
    assert (army(t, t.saltmarch)["troops"], t.books(t.saltmarch)["players"]) == (500, [])


def test_exiles_rejoin_a_home_that_a_gm_has_restored(t):
    quartered(t)
    for status in ("usurped", "active"):
        t.gm.patch(f"/domains/{t.saltmarch}", {"status": status, **WHY})
    t.close()
    t.close()
    assert (army(t, t.saltmarch)["troops"], t.gm.get(f"{t.path}/battles")["items"]) == (500, [])


def test_joiners_and_exiles_arrive_whole_under_new_ids(t):
    fallen(t)
    bind(t, t.ashford, other := t.domain("Other"), ALLIANCE)
    march(t.gm, t.ashford, "raid", t.fen, enlist(t, t.ashford, 400))
    march(t.gm, other, "join", t.fen, enlist(t, other, 200))
    gm, path = arrive(t.host, download(t))
    gm.post(f"{path}/months/3/close")
    battles = gm.get(f"{path}/battles")["items"]
    assert sorted(it.get("joiners", []) for it in battles) == [[], [], ["Other"]]
    domains = {it["name"]: it for it in gm.get(f"{path}/domains")["items"]}
    assert [it["name"] for it in domains["Saltmarch"]["players"]] == ["Sam"]


def test_a_hoard_is_shared_by_heads(t):
    settle(t)
    caves = add_site(t, state="rumoured", garrison=[RATS], hoard=900)
    joined(t, "clear", caves, travel=0)
    t.close()
    assert [t.books(key)["treasury"] for key in (t.ashford, t.saltmarch)] == [5600, 5300]


def test_guests_show_on_their_hosts_map_and_only_a_neighbours_watch_sees_them_come(t, robin):
    on_the_road(t, apart=6)
    place(t, t.fen, "0301")
    quartered(t)
    t.close()
    assert (sightings(t, t.robin), [it["month"] for it in sightings(t, t.kit)]) == ([], [1])
    assert "Saltmarch has troops in the garrison" in robin.open(f"{t.path}/map?hex=0201").text


def test_those_who_march_together_are_no_news_to_each_other_but_are_to_their_target(t):
    """Each army sets out within the other's watch."""
    on_the_road(t, apart=2)
    place(t, t.fen, "0206")
    joined(t)
    t.close()
    assert sightings(t, t.robin) == sightings(t, t.sam) == []
    assert sorted(it["owner"] for it in sightings(t, t.kit)) == ["Ashford", "Saltmarch"]
