"""Sieges over HTTP. Robin's Ashford besieges Sam's Saltmarch, and Kit looks on from Fen."""

import pytest

from tests.support.armies import army, enlist, march
from tests.support.cast import Client
from tests.support.discord import would_post
from tests.support.maps import give_map, place, reveal
from tests.support.post import WHY, shown
from tests.support.random_campaign import download
from tests.support.sieges import (
    choose,
    close_with_hunger,
    give_wall,
    lay_siege,
    order_siege,
    siege_of,
    sieges,
)
from tests.support.stances import draw_march, drawn_marches, give_stance, warlord
from tests.support.treaties import bind


@pytest.fixture
def t(table):
    table.kit = table.player("Kit")
    table.fen = table.domain("Fen", player_id=table.kit.id)
    return table


def read(t, member, siege, end="", **options):
    return member.get(f"{t.path}/sieges/{siege['id']}{end}", **options)


def course(t, member):
    return [(it["target_id"], it["status"], it["began"], it["ended"]) for it in sieges(t, member)]


def story(t, member, siege):
    return [line["text"] for line in read(t, member, siege)["story"]]


def fight(t, siege, kind, expect=None, **terms):
    return t.gm.post(f"{t.path}/sieges/{siege['id']}/battles", {"fight": kind, **terms}, expect=expect)


def test_a_players_siege_is_approved_laid_and_won_by_hunger(t):
    give_wall(t, t.saltmarch)
    enlist(t, t.saltmarch, 10)
    host = enlist(t, t.ashford, 100)
    asked = march(t.robin, t.ashford, "besiege", t.saltmarch, host, supplied=True)
    assert (asked["awaits"], asked["siege"]["terms"]) == ("gm", "conquest")
    t.gm.post(f"/domains/{t.ashford}/marches/{asked['id']}/answer", {"agree": True})
    t.close()
    assert course(t, t.kit) == [(t.saltmarch, "open", 1, None)]
    siege = read(t, t.sam, siege_of(t, t.saltmarch))
    assert (siege["standing"]["mean_closes"], siege["by_month"][2]["month"]) == (4.7, 4)
    assert siege["by_month"] == read(t, t.robin, siege)["by_month"]
    for _ in range(3):
        choose(t.sam, t.saltmarch, siege, "hold")
        close_with_hunger(t, t.saltmarch, inside=6)
    assert course(t, t.sam) == [(t.saltmarch, "taken", 1, 4)]
    books = t.robin.get(f"/domains/{t.saltmarch}")
    assert (books["troops"], t.books(t.ashford)["treasury"]) == (110, 4700)
    assert story(t, t.sam, siege)[-1].startswith("The siege by Ashford is over: the defenders are starved")
    assert story(t, t.robin, siege)[0].startswith("The siege of Saltmarch begins.")
    assert not any("Supplies" in line for line in story(t, t.kit, siege))
    assert t.kit.csv(f"{t.path}/sieges.csv")[0]["ending"] == "starved"
    assert not any("hunger" in it["label"] for it in t.sam.get(f"{t.path}/months/4/dice")["rolls"])
    t.assert_ledgers_balance()

    gazettes = [t.kit.get(f"{t.path}/gazettes/{month}") for month in (1, 2, 4)]
    told = [" ".join(each["paragraphs"]) for each in gazettes]
    assert all("Saltmarch" in text and "Ashford" in text for text in told)
    assert ("a month" in told[1], "After three months of siege" in told[2]) == (True, True)
    assert "conquer" not in told[2]


@pytest.mark.parametrize(
    ("aim", "terms", "refusal"),
    [
        ("raid", {"supplied": True}, "Only a march to besiege"),
        ("besiege", {"tribute": {"amount": 5}}, "Only the terms of fealty"),
        ("besiege", {"terms": "fealty", "tribute": {"amount": 5, "percent": 5}}, "not both"),
        ("besiege", {"terms": "ransom"}, "conquest"),
    ],
)
def test_terms_that_make_no_sense_are_refused(t, aim, terms, refusal):
    host = enlist(t, t.ashford, 100)
    assert refusal in march(t.robin, t.ashford, aim, t.saltmarch, host, expect=422, **terms)["detail"]


def test_wars_that_are_off_forbid_it_and_a_token_army_is_warned(t):
    few = enlist(t, t.ashford, 29)
    t.gm.patch(f"{t.path}/house-rules", {"rules": {"wars": "off"}})
    march(t.robin, t.ashford, "besiege", t.saltmarch, few, expect=422)
    assert "at least 30 heads" in march(t.gm, t.ashford, "besiege", t.saltmarch, few)["remarks"][0]


@pytest.mark.parametrize("open_books", [False, True])
def test_each_side_sees_only_its_own_choice_and_a_bystander_nothing(t, open_books):
    t.gm.patch(t.path, {"open_books": open_books})
    siege = lay_siege(t)
    choose(t.robin, t.ashford, siege, "assault")
    choose(t.sam, t.saltmarch, siege, "surrender")

    def choices(member):
        return [(it["role"], it["choice"]) for it in read(t, member, siege)["standing"]["sides"]]

    assert (choices(t.robin), choices(t.sam)) == ([("besieger", "assault")], [("defender", "surrender")])
    assert choices(t.gm) == choices(t.sam) + choices(t.robin)
    assert (read(t, t.kit, siege)["standing"], read(t, t.kit, siege)["by_month"]) == (None, [])
    read(t, t.kit, siege, "/odds", expect=403)
    for member, secret in ((t.robin, "to surrender"), (t.sam, "to assault"), (t.kit, "chooses")):
        assert secret not in member.raw("GET", f"{t.path}/events.csv").text


def test_a_choice_must_be_the_sides_own_and_seen_before_it_is_replaced(t):
    siege = lay_siege(t)
    assert "cannot assault" in choose(t.sam, t.saltmarch, siege, "assault", expect=422)["detail"]
    choose(t.kit, t.fen, siege, "hold", expect=404)
    choose(t.sam, t.ashford, siege, "withdraw", expect=403)
    choose(t.gm, t.saltmarch, siege, "sally")
    stale = choose(t.sam, t.saltmarch, siege, "surrender", expect=409, headers=shown(choice=None))
    assert "has since chosen to sally" in stale["detail"]
    choose(t.sam, t.saltmarch, siege, "surrender", expect=409, headers=shown(month=1))
    t.sam.delete(f"/domains/{t.saltmarch}/sieges/{siege['id']}/choice")
    choose(t.robin, t.ashford, siege, "withdraw")
    t.close()
    assert "ended in month 2" in choose(t.sam, t.saltmarch, siege, "hold", expect=409)["detail"]


def test_the_surrender_of_a_player_who_has_left_does_not_count(t):
    siege = lay_siege(t)
    choose(t.sam, t.saltmarch, siege, "surrender")
    t.gm.delete(f"{t.path}/players/{t.sam.id}")
    assert read(t, t.gm, siege)["standing"]["sides"][0]["choice"] is None
    t.close()
    assert course(t, t.gm) == [(t.saltmarch, "open", 1, None)]


def test_a_hidden_besieger_is_unknown_to_its_victim_and_its_siege_to_everybody_else(t):
    lair = t.domain("Wolfden", hidden=True, player_id=t.robin.id)
    siege = lay_siege(t, lair)
    assert (sieges(t, t.kit), sieges(t, t.sam)[0]["besieger"]) == ([], "an unknown domain")
    read(t, t.kit, siege, expect=404)
    gift = t.kit.post(f"/domains/{t.fen}/transfers", {"to": t.saltmarch, "amount": 5}, expect=422)
    assert gift["detail"] == "No money can reach Saltmarch just now."
    for end in ("", "/odds"):
        assert not any(secret in str(read(t, t.sam, siege, end)) for secret in ("Wolfden", lair))
    choose(t.sam, t.saltmarch, siege, "surrender")
    t.close()
    assert (course(t, t.sam), course(t, t.kit)) == ([(t.saltmarch, "taken", 1, 2)], [])
    assert "siege" not in t.kit.raw("GET", f"{t.path}/gazettes.md").text


def test_stores_cost_a_months_tax_a_point_and_a_keep_counts_towards_the_five(t):
    home, stores = f"/domains/{t.saltmarch}", f"/domains/{t.saltmarch}/stores"
    assert t.sam.post(stores, {})["supplies"] == 4
    assert "That takes 3,000s" in t.sam.post(stores, {}, expect=422)["detail"]
    t.gm.post(f"{home}/structures", {"structure": "small keep", **WHY})
    assert [t.sam.get(stores)[name] for name in ("supplies", "usual", "price")] == [5, 4, 3000]
    assert "never exceed 5" in t.sam.post(stores, {}, expect=422)["detail"]
    assert lay_siege(t, supplied=True)["standing"]["mean_closes"] == 13.7
    assert "under siege" in t.sam.post(stores, {}, expect=422)["detail"]


def test_the_odds_use_no_more_than_the_viewer_knows(t):
    siege = lay_siege(t)

    def cases(member):
        return [(it["fight"], it["basis"]) for it in read(t, member, siege, "/odds")["cases"]]

    assert (cases(t.robin), cases(t.sam)) == ([("assault", "guess")] * 3, [("sally", "guess")] * 3)
    assert cases(t.gm) == [("assault", "known"), ("sally", "known")]
    before = read(t, t.robin, siege, "/odds")
    assert [it["odds"]["odds"]["draw"] for it in before["cases"]] == [1, 1, 1]
    enlist(t, t.saltmarch, 7, "Newcomers")
    assert read(t, t.robin, siege, "/odds") == before
    fight(t, siege, "assault")
    assert read(t, t.robin, siege, "/odds")["cases"][0]["against"].startswith("The 17 who were left")
    t.gm.patch(t.path, {"open_books": True})
    assert cases(t.sam) == [("sally", "last_battle"), ("sally", "books")]


def test_an_assault_that_is_fought_before_the_close_is_not_fought_again(t):
    siege = lay_siege(t)
    choose(t.robin, t.ashford, siege, "assault")
    assert fight(t, siege, "assault")["result"]["winner"] == "draw"
    assert "fought already" in choose(t.robin, t.ashford, siege, "assault", expect=422)["detail"]
    t.close()
    assert (len(read(t, t.sam, siege)["battles"]), read(t, t.kit, siege)["battles"]) == (1, [])
    choose(t.robin, t.ashford, siege, "assault")


@pytest.mark.parametrize(
    ("kind", "winner", "ending"),
    [
        ("sally", "attacker", "sallied"),
        ("sally", "defender", None),
        ("relief", "attacker", "relieved"),
        ("relief", "defender", None),
        ("assault", "attacker", "stormed"),
        ("assault", "defender", "repulsed"),
    ],
)
def test_any_battle_can_be_played_at_the_table(t, kind, winner, ending):
    siege = lay_siege(t)
    t.gm.put(f"/domains/{t.saltmarch}/wall", {"wall": None, **WHY})
    march(t.gm, t.fen, "aid", t.saltmarch, enlist(t, t.fen, 40))
    assert (read(t, t.sam, siege)["relief"], read(t, t.robin, siege)["relief"]) == (["Fen"], [])
    battle = fight(t, siege, kind, at_the_table=True)
    t.gm.post(f"{t.path}/battles/{battle['id']}/settle", {"winner": winner, **WHY})
    assert read(t, t.kit, siege)["ending"] == ending
    assert t.books(t.saltmarch).get("besieged", False) == (ending is None)
    assert bool(t.gm.get(f"/domains/{t.fen}/marches")["items"]) == (kind == "assault")
    t.close()
    assert sum(t.books(key)["troops"] for key in (t.ashford, t.saltmarch, t.fen)) == 150 - 10 * (
        ending == "stormed"
    )


def test_a_later_enemy_meets_the_besieger_first_at_the_table_too(t):
    siege = lay_siege(t)
    raid = march(t.kit, t.fen, "raid", t.saltmarch, enlist(t, t.fen, 20_000))
    direct = {
        "attacker": {"domain_id": t.fen, "march_id": raid["id"]},
        "defender": {"domain_id": t.saltmarch},
    }
    assert "besieger first" in t.gm.post(f"{t.path}/battles", direct, expect=422)["detail"]
    fight(t, siege, "challenge", expect=422)
    fight(t, siege, "relief", expect=422)
    fight(t, siege, "challenge", march_id=raid["id"])
    t.close()
    assert (read(t, t.sam, siege)["ending"], t.books(t.saltmarch)["treasury"]) == ("ousted", 2000)


@pytest.mark.parametrize("deed", ["recall", "peace", "raze", "usurp the home", "remove the army"])
def test_a_siege_that_cannot_stand_is_lifted_at_once(t, deed):
    lay_siege(t)
    home = f"/domains/{t.ashford}"
    if deed == "recall":
        t.robin.delete(f"{home}/marches/{t.gm.get(f'{home}/marches')['items'][0]['id']}")
    elif deed == "peace":
        bind(t, t.ashford, t.saltmarch)
    elif deed == "raze":
        t.gm.patch(f"/domains/{t.saltmarch}", {"status": "razed", **WHY})
    elif deed == "usurp the home":
        t.gm.patch(home, {"status": "usurped", **WHY})
    else:
        t.gm.post(f"{home}/units/{army(t, t.ashford)['units'][0]['id']}/remove", WHY)
    assert (course(t, t.kit), "besieged" in t.books(t.saltmarch)) == ([(t.saltmarch, "lifted", 1, 2)], False)
    t.close()
    assert t.gm.get(f"{home}/marches")["items"] == []


def test_a_gm_sets_supplies_and_both_sides_read_why(t):
    siege = lay_siege(t)
    path = f"{t.path}/sieges/{siege['id']}"
    t.gm.patch(path, {"supplies": 6, **WHY}, expect=422)
    now = t.gm.patch(path, {"supplies": 5, "reason": "A barge gets through"})["standing"]
    assert (now["supplies"], now["besieger_supplies"]) == (5, 3)
    assert read(t, t.robin, siege)["story"][-1]["reason"] == "A barge gets through"


def test_undo_reopens_a_siege_with_its_choices_and_then_unlays_it(t):
    siege = lay_siege(t, terms="fealty", tribute={"percent": 10})
    choose(t.sam, t.saltmarch, siege, "surrender")
    t.close()
    assert t.books(t.saltmarch)["liege"]["id"] == t.ashford
    t.gm.post(f"{t.path}/months/2/undo", WHY)
    assert course(t, t.kit) == [(t.saltmarch, "open", 1, None)]
    assert read(t, t.sam, siege)["standing"]["sides"][0]["choice"] == "surrender"
    assert len(story(t, t.sam, siege)) == 1
    choose(t.sam, t.saltmarch, siege, "hold", expect=409)
    t.gm.post(f"{t.path}/months/1/undo", WHY | {"confirm": True})
    assert (course(t, t.gm), "besieged" in t.books(t.saltmarch)) == ([], False)


def test_an_archive_carries_sieges_under_new_ids(t):
    first = lay_siege(t, t.fen)
    choose(t.kit, t.fen, first, "withdraw")
    t.close()
    march(t.gm, t.ashford, "besiege", t.saltmarch, enlist(t, t.ashford, 100), terms="fealty")
    t.close()
    choose(t.sam, t.saltmarch, siege_of(t, t.saltmarch), "surrender")
    copy = t.host.post("/campaigns/import", content=download(t))
    gm, path = Client(t.web, copy["gm_token"]), f"/campaigns/{copy['id']}"
    assert gm.csv(f"{path}/sieges.csv") == t.gm.csv(f"{t.path}/sieges.csv")
    assert len(gm.get(f"{path}/sieges/{first['id']}")["story"]) == 2
    gm.post(f"{path}/months/4/close")
    assert [it["sworn"] for it in gm.get(f"{path}/sieges")["items"]] == [True, False]
    assert gm.get(f"{path}/sieges?limit=1&cursor=1")["items"][0]["id"] == first["id"]


def test_the_choice_counts_on_the_desk_and_in_the_reminder(t):
    t.gm.put(f"{t.path}/webhook", {"url": "https://discord.com/api/webhooks/1/siege"})
    siege = lay_siege(t, t.domain("Redfang"))

    def desk():
        items = t.gm.get(f"{t.path}/desk")["items"]
        return sorted(
            (it["kind"], it["optional"]) for it in items if it["domain_id"] not in (t.ashford, t.fen)
        )

    assert desk() == [("besieger", False), ("siege", True)]
    for domain_id in (t.ashford, t.fen):
        t.order(domain_id, "prosperity")
    t.gm.patch(f"{t.path}/schedule", {"deadline": "2027-01-04T16:00:00Z"})
    t.web.server.clock.advance(hours=3)
    reminder = would_post(t.web.server)[-1]
    assert ("to choose in a siege" in reminder, "Sam" in reminder, "Robin" in reminder) == (True, True, False)
    choose(t.sam, t.saltmarch, siege, "hold")
    assert (desk(), "yet to" in would_post(t.web.server)[-1]) == ([("besieger", False)], False)


def test_a_skip_stops_when_a_siege_begins_and_at_each_month_of_it(t):
    order_siege(t, t.domain("Redfang"), t.saltmarch)
    for cause in ("The siege by Redfang begins.", "the defenders’ Supplies"):
        skip = t.gm.post(f"{t.path}/skips", {"months": 6, "stop_at_trouble": False, "stop_at_attack": True})
        assert (skip["closed"], cause in skip["cause"]) == (1, True)


def test_a_siege_that_begins_or_ends_with_no_battle_is_trouble_to_a_skip(t):
    def skip():
        done = t.gm.post(f"{t.path}/skips", {"months": 6, "stop_at_trouble": True})
        return done["closed"], done["cause"]

    order_siege(t, t.ashford, t.saltmarch)
    closed, cause = skip()
    assert (closed, "begins" in cause) == (1, True)
    choose(t.robin, t.ashford, siege_of(t, t.saltmarch), "withdraw")
    closed, cause = skip()
    assert (closed, "the besiegers withdraw" in cause) == (1, True)


@pytest.mark.parametrize("approved", [False, True])
def test_a_conqueror_besieges_a_wall_and_a_players_only_with_a_yes(t, approved):
    give_wall(t, t.saltmarch)
    enlist(t, t.saltmarch, 100)
    ogres = warlord(t, stance="conqueror", treasury=500_000)
    t.order(ogres, "prosperity")
    give_stance(t, ogres, "conqueror", friends=[t.ashford, t.fen])
    drawn = draw_march(t, ogres)
    assert [(it["march"]["aim"], it["march"]["needs_yes"]) for it in drawn_marches(t)] == [("besiege", True)]
    if approved:
        t.gm.post(f"{drawn}/approve")
    t.close()
    assert [it["standing"]["supplied"] for it in sieges(t, t.sam)] == [True] * approved


def test_the_army_camps_on_the_map_and_the_siege_is_marked(t, sam):
    give_map(t)
    place(t, t.ashford, "0303")
    place(t, t.saltmarch, "0503")
    reveal(t, ["0303", "0403", "0503"])
    siege = lay_siege(t)
    t.close()
    assert t.robin.get(f"/domains/{t.ashford}/marches")["items"][0]["hex"] == "0503"
    assert "Siege of Saltmarch" in sam.open(f"{t.path}/map/chart.json").html
    assert "Ashford has besieged Saltmarch" in sam.open(f"{t.path}/map?hex=0503").text
    choose(t.robin, t.ashford, siege, "withdraw")
    t.close()
    assert t.robin.get(f"/domains/{t.ashford}/marches")["items"] == []
