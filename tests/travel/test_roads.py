"""Roads that are built along a route."""

import pytest

from tests.support.maps import known
from tests.support.travel import down, paint


def build(table, route, expect=None, call="", **more):
    project = {"structure": "road", "route": route, "crews": 5, **more}
    return table.robin.post(f"/domains/{table.ashford}/projects{call}", project, expect=expect)


def roads(table):
    return [name for name, each in known(table, table.gm).items() if each["road"]]


def test_a_road_is_priced_by_the_mile_and_the_ground_entered(mapped):
    paint(mapped, ["0204"], terrain="forest")
    quote = build(mapped, ["0201", "0204"], call="/quote")
    assert (quote["route"], quote["size"], quote["material"]) == (down(1, 4), 15, "clear and rugged")
    assert (quote["price"], quote["work"], quote["wages"]) == (10_000, 140, 1000)
    paint(mapped, down(1, 2), road=True)
    assert build(mapped, down(1, 4), call="/quote")["price"] == 7500


@pytest.mark.parametrize(
    ("route", "more", "why"),
    [
        (["0201"], {}, "needs two hexes"),
        (["0205", "0206"], {}, "already"),
        (["0201", "0202", "0201"], {}, "twice"),
        (["0208", "0210"], {}, "0209, for nobody can enter it"),
        (["0201", "0909"], {}, "as far as you know"),
        (["0201", "0202"], {"size": 3}, "Leave both out"),
        (["0201", "0202"], {"structure": "moat"}, "Only a road"),
    ],
)
def test_a_route_that_cannot_be_built_is_refused(mapped, route, more, why):
    paint(mapped, ["0205", "0206"], road=True)
    paint(mapped, ["0209"], terrain="water")
    assert why in build(mapped, route, 422, **more)["detail"]


def test_the_csv_has_a_roads_route_and_keeps_no_connection(mapped, database):
    build(mapped, ["0201", "0203"])
    [row] = mapped.robin.csv(f"{mapped.path}/projects.csv")
    assert row["route"].split() == down(1, 3)
    assert database.engine.pool.checkedout() == 0


def test_a_route_needs_a_map(table):
    assert "no map" in build(table, ["0201", "0202"], 422)["detail"]


def test_a_finished_road_is_on_the_map_until_its_close_is_undone(mapped):
    build(mapped, down(1, 2))
    assert roads(mapped) == []
    mapped.close()
    assert roads(mapped) == down(1, 2)
    mapped.close()
    mapped.gm.post(f"{mapped.path}/months/2/undo", {"reason": "A slip"})
    assert roads(mapped) == down(1, 2)
    mapped.gm.post(f"{mapped.path}/months/1/undo", {"reason": "Another"})
    assert roads(mapped) == []


def test_a_road_is_left_out_of_a_hex_that_has_become_water(mapped):
    build(mapped, down(1, 2))
    paint(mapped, ["0202"], terrain="water")
    mapped.close()
    assert roads(mapped) == ["0201"]
    assert "The map has changed" in mapped.report(mapped.ashford)


def test_a_granted_road_is_there_at_once_and_open_books_do_not_show_its_route(mapped):
    grant = {"structure": "road", "route": down(1, 3), "reason": "The old kings"}
    mapped.gm.post(f"/domains/{mapped.ashford}/structures", grant)
    mapped.gm.patch(mapped.path, {"open_books": True})
    assert roads(mapped) == down(1, 3)
    listed = (it.get(f"/domains/{mapped.ashford}/projects")["items"] for it in (mapped.robin, mapped.sam))
    assert [it[0]["route"] for it in listed] == [down(1, 3), []]
