"""Events that depend on the map, and the outcome that reveals it."""

import re

import pytest

from domains.rules.dice.sources import TypedDice
from domains.rules.realm.calendar import Calendar
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.conditions import Conditions, fits, moment_of
from domains.rules.realm.events.drawing import draw_events
from domains.rules.realm.events.hook_lairs import LairNames
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.wilds import Wilds
from domains.rules.realm.events.words import naming
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import STANDARD
from domains.rules.realm.sites.state import Site, SiteKind, SiteState
from domains.rules.realm.world import World
from seeds.events import stock_events
from tests.support.armies import enlist, march
from tests.support.coming import schedule, start_clock
from tests.support.draws import BRIDGE, add_draw, draws, pose, row, set_die, use_rows
from tests.support.event_worth import RULES
from tests.support.maps import known
from tests.support.sites import add_site, change_site, states, undo

FOREST = Grid.filled(20, 20, STANDARD["forest"])
HOME = Domain("d", "Ashford", 5, hex=Hex(3, 3))
RAID = {
    "key": "raid",
    "title": "Raiders",
    "text": "They come from {lair}.",
    "when": {"lair": True},
    "outcomes": [{"attack": {"name": "Men of {lair}", "count": 3}}],
}


def lair(place, name="Caves", kind=SiteKind.LAIR, state=SiteState.SECRET):
    return Site(name, name, kind, place, state)


@pytest.mark.parametrize(
    ("there", "fitting"),
    [
        (lair(Hex(3, 9)), True),
        (lair(Hex(3, 10)), False),
        (lair(Hex(3, 4), state=SiteState.CLEARED), False),
        (lair(Hex(3, 4), kind=SiteKind.DUNGEON), False),
        (lair(Hex(3, 0)), False),
    ],
)
def test_a_lair_counts_if_it_is_uncleared_on_the_map_and_within_6_hexes(there, fitting):
    now = moment_of(1, Calendar(), Wilds(FOREST, [there]))
    assert [fits(Conditions(lair=each), HOME, now) for each in (True, False)] == [fitting, not fitting]


def test_the_terrain_is_that_of_the_domains_own_hex():
    now, wanted = moment_of(1, Calendar(), Wilds(FOREST)), Conditions(terrains=["Hills", "Forest"])
    assert fits(wanted, HOME, now)
    assert not fits(Conditions(terrains=["hills"]), HOME, now)
    assert not fits(wanted, Domain("d", "Nowhere", 5), now)


def test_with_no_map_every_roll_draws_what_it_would_without_the_maps_events():
    whole, now = stock_events(), moment_of(7, Calendar())
    rest = EventTable(it for it in whole.rows if not (it.when.lair or it.when.terrains))
    sides = []
    rest.choose(HOME, now, lambda count: sides.append(count) or 1)
    whole.choose(HOME, now, lambda count: sides.append(count) or 1)
    assert sides[0] == sides[1]
    for face in range(1, sides[0] + 1):
        assert len({it.choose(HOME, now, lambda _, face=face: face).key for it in (whole, rest)}) == 1


def test_the_die_ties_a_raid_to_the_nearest_lair():
    rules = RULES.model_copy(update={"realm": RULES.realm.model_copy(update={"event_die": 6})})
    wilds = Wilds(FOREST, [lair(Hex(3, 8), "Far"), lair(Hex(3, 5), "Near")])
    world = draw_events(
        World({"d": HOME}), EventTable([row(RAID)]), Clerk(1, rules, TypedDice((1, 1))), wilds
    )
    assert [(each.key, each.lair_id) for each in world.draws] == [("raid", "Near")]


def test_no_lairs_name_makes_a_row_that_cannot_be_stored():
    named = naming(row(RAID, title="From {lair}"), lair(Hex(1, 1), "{odd} " + "x" * 114))
    assert row(named.model_dump(mode="json")).outcomes[0].attack.name.startswith("Men of (odd) x")


def test_a_raid_names_its_lair_which_the_players_then_hear_of(table):
    add_site(table, "Far Den", "0309")
    add_site(table)
    use_rows(table, RAID)
    add_draw(table, table.ashford, "raid")
    assert "They come from Black Caves." in draws(table)[0]["text"]
    table.close()
    assert "an attack by Men of Black Caves on Ashford" in table.report(table.ashford)
    assert states(table, table.sam) == {"Black Caves": "rumoured"}
    undo(table)
    assert states(table, table.sam) == {}


@pytest.mark.parametrize("secret", ["fog", "hidden", "unplayed", "a GM’s"])
def test_a_lair_is_not_named_to_those_who_would_not_hear_of_it(table, secret):
    table.gm.patch(table.path, {"open_books": True})
    if secret == "fog":
        table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    else:
        change = (
            {"hidden": True}
            if secret == "hidden"
            else {"player_id": None if secret == "unplayed" else table.gm.id}
        )
        table.gm.patch(f"/domains/{table.ashford}", {"reason": "So", **change})
    add_site(table)
    use_rows(table, RAID)
    add_draw(table, table.ashford, "raid")
    table.close()
    assert "They come from a lair in the wilds." in table.report(table.ashford)
    assert "Black Caves" not in str(table.sam.csv(f"{table.path}/events.csv"))
    assert (states(table, table.sam), bool(states(table, table.robin))) == ({}, secret in ("fog", "hidden"))


@pytest.mark.parametrize("by_an_army", [True, False])
def test_a_drawn_raid_is_dropped_once_its_own_lair_is_cleared(table, by_an_army):
    caves = add_site(table)
    add_site(table, "Far Den", "0309")
    use_rows(table, RAID)
    add_draw(table, table.ashford, None)
    if by_an_army:
        march(table.gm, table.ashford, "clear", caves, enlist(table, table.ashford, 50))
    else:
        change_site(table, caves, state="cleared")
        assert "is cleared" in draws(table)[0]["obstacle"]
    table.close()
    assert "They come from" not in table.report(table.ashford)
    assert "The draw “Raiders” is dropped" in str(table.gm.csv(f"{table.path}/events.csv"))


def test_a_dilemma_from_a_lair_lapses_with_it(table):
    caves = add_site(table)
    use_rows(table, BRIDGE | {"when": {"lair": True}})
    pose(table, table.ashford)
    change_site(table, caves, state="cleared")
    table.close()
    assert "has fallen silent" in table.report(table.ashford)


def test_the_sheet_carries_the_conditions_and_reveals_both_ways(table):
    set_die(table, 6)
    add_site(table)
    outcomes = 'reveal site "Black Caves", rumour; reveal hexes ["0101", "0102"], explored; reveal within 3'
    outcomes += '; reveal "Saltmarch", way'
    sheet = (
        'Title,Text,Lair,Terrains,Outcomes\nX,Y,yes,"Forest, hills","' + outcomes.replace('"', '""') + '"\n'
    )
    path = f"{table.path}/event-table"
    refused = table.gm.post(f"{path}/import", content=sheet.replace("hills", "moor"), expect=422)
    assert "no terrain called “moor”" in str(refused)
    table.gm.post(f"{path}/import", content=sheet)
    (written,) = table.gm.csv(f"{path}.csv")
    assert (written["Lair"], written["Terrains"], written["Outcomes"]) == ("yes", "forest, hills", outcomes)


def happen(table, terms, call="", expect=None):
    return table.gm.post(
        f"/domains/{table.ashford}/outcomes{call}", {"outcomes": [{"reveal": terms}]}, expect=expect
    )


def test_revealing_a_site_finds_it_and_an_undo_takes_that_back(table):
    terms = {"site_id": add_site(table, hex="1001")}
    table.close()
    told = "The way is found to Black Caves, a lair in hex 1001."
    assert [each["text"] for each in happen(table, terms, "/preview")["lines"]] == [told]
    assert states(table, table.robin) == {}
    assert happen(table, terms)["lines"] == [told]
    assert states(table, table.robin) == {"Black Caves": "found"}
    undo(table)
    assert (states(table, table.robin), "1001" in known(table, table.robin)) == ({}, False)


@pytest.mark.parametrize(("to", "sam_learns"), [("rulers", False), ("everybody", True)])
def test_under_own_fog_a_reveal_reaches_only_those_it_is_for(table, to, sam_learns):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    happen(table, {"hexes": ["1001"], "to": to})
    happen(table, {"site_id": add_site(table, hex="1005"), "rumour": True, "to": to})
    for player, learns in ((table.robin, True), (table.sam, sam_learns)):
        assert ("1001" in known(table, player), bool(states(table, player))) == (learns, learns)


@pytest.mark.parametrize("source", ["dated", "clock", "clock by hand", "table", "edited draw", "dilemma"])
def test_whatever_names_a_site_can_reveal_it(table, source):
    outcomes = [{"reveal": {"site_id": add_site(table, kind="ruin")}}]
    aim = {"domain_id": table.ashford, "outcomes": outcomes}
    event = {"key": "guide", "title": "A guide", "text": "A guide comes.", "weight": 0}
    options = [{"label": "Follow", "outcomes": outcomes}, {"label": "Stay"}]
    match source:
        case "dated":
            schedule(table, **aim)
        case "clock" | "clock by hand":
            clock = start_clock(table, segments=2, filled=2, **aim)
        case "table":
            use_rows(table, event | {"outcomes": outcomes})
            add_draw(table, table.ashford, "guide")
        case "edited draw":
            use_rows(table, event | {"outcomes": [{"money": 1}]})
            table.gm.put(add_draw(table, table.ashford, "guide"), event | {"outcomes": outcomes})
        case "dilemma":
            use_rows(table, event | {"options": options, "default": 1})
            pose(table, table.ashford, "guide")
    assert states(table, table.robin) == {}
    table.gm.post(f"{table.path}/clocks/{clock['id']}/strike") if "hand" in source else table.close()
    assert states(table, table.robin) == {"Black Caves": "found"}


def test_a_dated_reveal_strikes_at_the_close_and_one_of_a_lost_site_is_dropped(table):
    caves = add_site(table)
    outcomes = [{"reveal": {"within": 5}}, {"reveal": {"site_id": caves}}]
    table.gm.post(f"{table.path}/scheduled", {"month": 1, "domain_id": table.ashford, "outcomes": outcomes})
    table.gm.delete(f"{table.path}/sites/{caves}")
    table.close()
    assert [name in known(table, table.robin) for name in ("0308", "0309")] == [True, False]
    assert "The site that it would reveal is gone" in str(table.gm.get(f"{table.path}/desk"))


@pytest.mark.parametrize(
    ("terms", "cause"),
    [({"hexes": ["2525"]}, "no hex 2525"), ({}, "one thing"), ({"within": 2, "rumour": True}, "only a site")],
)
def test_a_reveal_that_cannot_be_is_refused(table, terms, cause):
    assert cause in happen(table, terms, expect=422)["detail"]


@pytest.mark.parametrize("hidden", [False, True])
def test_the_way_to_a_domain_lets_players_march_on_it_until_an_undo(table, hidden):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    goal = table.domain("Greywatch", hex="0312", hidden=hidden)
    spears, terms = enlist(table, table.ashford, 9), {"domain_id": goal, "way": True}
    table.close()
    # Nine hexes of plains, at three a day.
    told = "Word comes that Greywatch stands in hex 0312. The way there is on the map: 3 days on foot."
    assert happen(table, terms, "/preview")["lines"][-1]["text"] == told
    assert "0312" not in known(table, table.robin)
    assert happen(table, terms)["lines"][-1] == told
    hexes = known(table, table.robin)
    assert [hexes[f"03{row:02}"]["state"] for row in range(6, 13)] == ["seen"] * 6 + ["explored"]
    assert "0312" not in known(table, table.sam)
    # As a word, since an id or a digest may hold the same digits.
    assert not re.search(r"\b0312\b", str(table.sam.csv(f"{table.path}/events.csv")))
    march(table.robin, table.ashford, "raid", goal, spears)
    undo(table)
    assert {"0309", "0312"}.isdisjoint(known(table, table.robin))


def test_a_dated_way_is_shown_at_the_close_and_to_everybody_from_each_domain(table):
    terms = {"domain_id": table.domain("Greywatch", hex="0317"), "way": True, "to": "everybody"}
    schedule(table, among="players", outcomes=[{"reveal": terms}])
    table.close()
    hexes = known(table, table.sam)
    assert {"0310", "0317"} <= hexes.keys()
    assert any(each.startswith("10") for each in hexes), "Saltmarch's way crosses column 10"


def test_everybody_is_told_once_of_what_one_event_reveals_from_each_domain(table):
    table.domain("Vault", hex="1003", hidden=True)
    way = {"domain_id": table.domain("Greywatch", hex="0317"), "way": True}
    outcomes = [{"reveal": terms | {"to": "everybody"}} for terms in (way, {"within": 2})]
    schedule(table, among="all", outcomes=outcomes)
    schedule(table, domain_id=table.ashford, outcomes=outcomes[:1])
    table.close()
    log = str(table.sam.csv(f"{table.path}/events.csv"))
    assert (log.count("Greywatch stands in hex 0317"), log.count("for 2 hexes around")) == (2, 1)
    assert "1003" not in known(table, table.sam)


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("reveal", ["way", "within"])
def test_a_reveal_to_everybody_does_not_show_where_a_hidden_domain_stands(table, hidden, reveal):
    way = {"domain_id": table.domain("Greywatch", hex="0312"), "way": True}
    table.gm.patch(f"/domains/{table.ashford}", {"hidden": hidden, "reason": "A mist"})
    happened = happen(table, (way if reveal == "way" else {"within": 5}) | {"to": "everybody"})
    # Five hexes south of Ashford, beyond its watch of two.
    assert ("0308" in known(table, table.robin), "0308" in known(table, table.sam)) == (True, not hidden)
    if reveal == "way":
        assert "0312" in known(table, table.sam)
        assert ("only its rulers" if hidden else "on every player’s map") in happened["for_gms"][-1]


def test_with_no_way_only_the_place_is_shown_and_with_no_place_it_is_refused(table):
    terms = {"domain_id": table.domain("Greywatch", hex="0312"), "way": True}
    moat = [f"{column:02}09" for column in range(1, 21)]
    table.gm.post(f"{table.path}/map/paint", {"hexes": moat, "terrain": "water"})
    happened = happen(table, terms)
    assert happened["lines"] == ["Word comes that Greywatch stands in hex 0312."]
    assert "No army can reach Greywatch" in happened["for_gms"][-1]
    assert {"0311", "0312"} & known(table, table.robin).keys() == {"0312"}
    lost = {"domain_id": table.domain("Nowhere"), "way": True}
    assert "Nowhere is not on the map" in str(happen(table, lost, expect=422))
    assert "only the way to a domain" in str(happen(table, {"within": 2, "way": True}, expect=422))


OPEN_HOOK = "A party could take up “Raiders” in Ashford."


def raided(table, hook="Clear {lair}, and these raids end."):
    use_rows(table, RAID | {"hook": hook})
    add_draw(table, table.ashford, "raid")
    table.close()


def hook_on_the_desk(table):
    (text,) = (it["text"] for it in table.gm.get(f"{table.path}/desk")["items"] if it["kind"] == "hook")
    return text


def settleable(name):
    return f"The lair of {name} is cleared, so “Raiders” in Ashford can be settled."


@pytest.mark.parametrize(
    ("name", "place", "state"), [("Caves", "0306", "cleared"), ("Black Caves", "1818", "secret")]
)
def test_the_desk_says_when_the_lair_of_a_hook_is_cleared_whatever_its_namesakes(table, name, place, state):
    caves = add_site(table)
    add_site(table, name, place, state=state)
    raided(table)
    assert hook_on_the_desk(table) == OPEN_HOOK
    change_site(table, caves, state="cleared")
    assert hook_on_the_desk(table) == settleable("Black Caves")


@pytest.mark.parametrize(
    ("name", "place", "called"),
    [
        ("Caves", "0306", "Wolf Hole"),
        ("Black Caves", "1818", "Wolf Hole"),
        ("Black Caves", "0306", "Black Caves"),
    ],
)
def test_a_hook_follows_its_lair_through_a_rename(table, name, place, called):
    caves = add_site(table)
    add_site(table, name, place, state="cleared")
    raided(table)
    change_site(table, caves, name="Wolf Hole")
    assert hook_on_the_desk(table) == OPEN_HOOK
    change_site(table, caves, state="cleared")
    assert hook_on_the_desk(table) == settleable(called)


def test_a_hook_that_names_two_lairs_waits_for_both(table):
    add_site(table)
    add_site(table, "Old Mine of Kings", "0306", state="cleared")
    raided(table, "They fled the Old Mine of Kings for {lair}.")
    assert hook_on_the_desk(table) == OPEN_HOOK


def test_part_of_the_domains_name_is_not_taken_for_a_lair():
    ford = lair(Hex(3, 4), "Ford", state=SiteState.CLEARED)
    names = LairNames({ford.id: ford}, [], FOREST.orientation)
    assert names.cleared("Wolves trouble Black Ford.", "Black Ford", HOME.hex) is None
    assert names.cleared("Wolves from Ford trouble Black Ford.", "Black Ford", HOME.hex) == ford
