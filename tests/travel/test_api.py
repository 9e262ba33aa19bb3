"""Routes, marches on the map and sightings over HTTP."""

import pytest

from tests.support.armies import enlist, march
from tests.support.maps import known, place, reveal
from tests.support.random_campaign import download
from tests.support.travel import down, on_the_road, paint, sightings


def route(table, member, start, goal, expect=None, **more):
    return member.get(f"{table.path}/map/route", params={"from": start, "to": goal, **more}, expect=expect)


def raid(table, by=None, heads=440, **more):
    return march(
        by or table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, heads), **more
    )


def marches(table, member):
    return member.get(f"{table.path}/marches")["items"]


def house(table, **rules):
    table.gm.patch(f"{table.path}/house-rules", {"rules": rules})
    table.close()


def test_a_route_has_its_hexes_and_days(mapped):
    found = route(mapped, mapped.robin, "0201", "0210", who="army")
    assert found == {"hexes": down(1, 10), "days": 3, "miles": 45, "closes": 0}
    found = route(mapped, mapped.robin, "0201", "0210", who="party", mounted="true", engines="false")
    assert (found["days"], found["closes"]) == (2, None)
    house(mapped, hex_miles=10, march_days=2)
    assert route(mapped, mapped.gm, "0201", "0210") == {
        "hexes": down(1, 10),
        "days": 6,
        "miles": 90,
        "closes": 2,
    }


def test_a_players_route_keeps_to_what_they_know_and_tells_nothing_else(mapped):
    paint(mapped, ["0210"], terrain="mountains")
    assert "0210" not in route(mapped, mapped.gm, "0201", "0221")["hexes"]
    assert route(mapped, mapped.robin, "0201", "0221")["hexes"] == down(1, 21)
    assert "without engines" in route(mapped, mapped.robin, "0201", "0221", 422, engines=True)["detail"]
    paint(mapped, ["0210"], terrain="water")
    assert (
        route(mapped, mapped.robin, "0201", "0221", 422)["detail"] == "No route is known from 0201 to 0221."
    )
    fogged, missing = (route(mapped, mapped.robin, "0201", it, 422)["detail"] for it in ("0940", "9940"))
    assert fogged.replace("0940", "9940") == missing


def test_a_route_needs_a_map_and_proper_hexes(table):
    route(table, table.gm, "0101", "0102", 404)
    on_the_road(table)
    assert "is not a hex" in route(table, table.gm, "here", "0102", 422)["detail"]
    route(table, table.gm, "0101", "0102", 422, who="fleet")


def test_a_traced_way_has_its_own_days(mapped):
    def measure(hexes, expect=None):
        return mapped.robin.post(
            f"{mapped.path}/map/measure", {"hexes": hexes, "who": "party"}, expect=expect
        )

    there_and_back = measure(["0201", "0209", "0201"])
    assert (there_and_back["hexes"], there_and_back["days"]) == (down(1, 9) + down(1, 8)[::-1], 4)
    assert "as far as you know it" in measure(["0201", "0909"], 422)["detail"]
    assert "2,000 hexes" in measure(["0201", "0221"] * 60, 422)["detail"]


def test_a_march_takes_its_time_from_the_map_and_is_seen_coming(mapped):
    t = mapped
    order = {"target_id": t.saltmarch, "aim": "raid", "unit_ids": []}
    shown = t.robin.post(f"/domains/{t.ashford}/marches/preview", order)
    assert (shown["route"], shown["days"], shown["travel"], shown["arrives"]) == (down(1, 21), 8, 1, 2)
    ordered = raid(t, t.robin)
    assert (ordered["route"], ordered["days"], ordered["day"], ordered["hex"]) == (down(1, 21), 8, 1, None)
    t.gm.post(f"/domains/{t.ashford}/marches/{ordered['id']}/answer", {"agree": True, "travel": 1})
    t.close()
    assert ([it["hex"] for it in marches(t, t.robin)], marches(t, t.sam)) == (["0219"], [])
    (seen,) = sightings(t, t.sam)
    assert (seen["hex"], seen["heads"], seen["standing"], seen["owner_id"]) == ("0219", 400, True, t.ashford)
    assert "An army of about 400 from Ashford stands in hex 0219." in t.report(t.saltmarch)
    assert [(it["hex"], it["owner"]) for it in t.sam.csv(f"{t.path}/sightings.csv")] == [("0219", "Ashford")]
    t.gm.patch(t.path, {"open_books": True})
    assert (sightings(t, t.robin), sightings(t, t.gm)) == ([], [seen])
    t.close()
    assert t.books(t.saltmarch)["treasury"] == 2000


def test_riders_are_quicker_and_a_form_that_showed_otherwise_is_refused(mapped):
    riders = enlist(mapped, mapped.ashford, 9, kit=("spear", "horse"))
    path, order = (
        f"/domains/{mapped.ashford}/marches",
        {"target_id": mapped.saltmarch, "aim": "raid", "unit_ids": [riders]},
    )
    stale = mapped.robin.post(path, order, headers={"Margrave-Shown": '{"travel": 1}'}, expect=409)
    assert "month 1, after 5 days" in stale["detail"]
    assert mapped.robin.post(path, order, headers={"Margrave-Shown": '{"travel": 0}'})["days"] == 5


@pytest.mark.parametrize(
    ("hexes", "state", "why"),
    [(["0210"], "unknown", "No route is known"), (["0221"], "seen", "do not know where")],
)
def test_a_player_with_no_route_is_told_what_to_ask_for(mapped, hexes, state, why):
    reveal(mapped, hexes, state)
    refusal = raid(mapped, mapped.robin, expect=422)["detail"]
    assert why in refusal
    assert "ask a GM" in refusal


def test_a_gm_sets_a_travel_time_by_hand_where_there_is_no_route(mapped):
    paint(mapped, [f"{column:02}10" for column in range(1, 13)], terrain="water")
    troops = enlist(mapped, mapped.ashford, 50)
    order = mapped.ashford, "raid", mapped.saltmarch, troops
    assert "by hand" in march(mapped.gm, *order, expect=422)["detail"]
    march(mapped.robin, *order, travel=0, expect=422)
    march(mapped.robin, *order, travel=2, expect=403)
    shipped = march(mapped.gm, *order, travel=0)
    assert (shipped["route"], shipped["days"], shipped["arrives"]) == ([], None, 1)
    mapped.close()
    assert (mapped.books(mapped.saltmarch)["treasury"], sightings(mapped, mapped.gm)) == (2000, [])


def test_an_answer_with_other_months_takes_the_march_off_the_map(mapped):
    ordered = raid(mapped, mapped.robin)
    mapped.gm.post(f"/domains/{mapped.ashford}/marches/{ordered['id']}/answer", {"agree": True, "travel": 3})
    assert [(it["travel"], it["route"]) for it in marches(mapped, mapped.robin)] == [(3, [])]


def test_a_march_on_a_domain_with_no_hex_is_as_without_a_map(mapped):
    ordered = march(
        mapped.robin, mapped.ashford, "raid", mapped.domain("Unktar"), enlist(mapped, mapped.ashford, 9)
    )
    assert (ordered["travel"], ordered["route"], ordered["days"]) == (0, [], None)


def test_a_gms_order_shows_a_player_only_what_the_army_has_seen_and_undo_takes_that_back(mapped):
    t = mapped
    reveal(t, down(4, 18), "unknown")
    raid(t)
    assert [(it["route"], it["days"]) for it in marches(t, t.robin)] == [(["0201"], None)]
    t.close()
    assert {*down(4, 18)} <= known(t, t.robin).keys()
    assert sightings(t, t.sam)
    assert "An army of about" not in str(t.gm.csv(f"{t.path}/digest.csv"))
    t.gm.post(f"{t.path}/months/1/undo", {"reason": "A slip"})
    assert not {*down(4, 18)} & known(t, t.robin).keys()
    assert (sightings(t, t.sam), marches(t, t.gm)[0]["route"]) == ([], down(1, 21))


def test_a_players_barred_march_finds_no_way_through_the_fog(mapped):
    house(mapped, wars="free")
    raid(mapped, mapped.robin)
    paint(mapped, ["0210"], terrain="water")
    mapped.close()
    assert "is called off: no way there is known" in mapped.report(mapped.ashford)


def test_a_hidden_owner_is_named_only_to_those_who_know_it(mapped):
    t = mapped
    lair = t.domain("Wolfden", hidden=True)
    place(t, lair, "0241")
    march(t.gm, lair, "conquer", t.saltmarch, enlist(t, lair, 75))
    t.close()
    assert [(it["owner"], it["owner_id"]) for it in sightings(t, t.sam)] == [("an unknown domain", None)]
    for path in ("sightings", "sightings.csv", "events?limit=1000", "map.svg"):
        text = t.sam.raw("GET", f"{t.path}/{path}").text
        assert not [word for word in ("Wolfden", lair, "conquer") if word in text]
    t.gm.patch(f"/domains/{lair}", {"known_to": [t.sam.id], "reason": "Scouts"})
    assert [(it["owner"], it["owner_id"]) for it in sightings(t, t.sam)] == [("Wolfden", lair)]


def test_an_archive_carries_routes_and_sightings_under_new_ids(mapped):
    raid(mapped)
    mapped.close()
    copy = mapped.host.post("/campaigns/import", content=download(mapped))
    gm, path = type(mapped.gm)(mapped.web, copy["gm_token"]), f"/campaigns/{copy['id']}"
    (army,), (seen,) = gm.get(f"{path}/marches")["items"], gm.get(f"{path}/sightings")["items"]
    assert (army["route"], army["hex"], seen["hex"]) == (down(1, 21), "0219", "0219")
    assert seen["owner_id"] == army["domain_id"] != mapped.ashford
