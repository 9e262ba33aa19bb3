"""Who knows which hexes. At SIZ 5 a domain watches the 19 hexes within two of it."""

import pytest

from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import PLAINS
from domains.services.core.transactions import writing
from domains.services.map.strokes import take_back_change
from domains.services.map.watches import reveal_by_play, reveal_with_receipt
from domains.storage.queries.fog import store_built_roads
from tests.support.maps import give_map, known, place, reveal
from tests.support.post import conquer, undo

WHY = {"reason": "At the table"}


def around(name, reach=2):
    return {each.name for each in Orientation.FLAT.within(Hex.named(name), reach)}


WEST, EAST = around("0505"), around("1515")


@pytest.fixture
def settled(table, atlas):
    place(table, table.ashford, "0505")
    place(table, table.saltmarch, "1515")


def set_fog(table, fog):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": fog}})


def names(table, member):
    return set(known(table, member))


def found(table, *discoveries):
    with writing(table.web.server.operator(), table.id) as seat:
        reveal_by_play(seat, discoveries)


def test_players_begin_with_nothing_and_the_gm_with_all(table, atlas):
    assert (len(known(table, table.robin)), len(known(table, table.gm))) == (0, 400)


def test_each_state_gives_its_part_of_a_hex(table, atlas):
    table.gm.post(f"{atlas}/paint", {"hexes": ["0303"], "terrain": "hills", "road": True})
    words = {"name": "Barrow", "text": "Mounds", "gm_text": "Wights", "rumour": "Gold"}
    table.gm.patch(f"{atlas}/hexes/0303", words)
    place(table, (unktar := table.domain("Unktar")), "0303")

    def told(state):
        reveal(table, ["0303"], state)
        it = table.robin.get(f"{atlas}/hexes/0303")
        stands = table.robin.get(f"/domains/{unktar}").get("hex")
        return [it[part] for part in ("terrain", "road", *words, "lands_of")] + [stands]

    assert told("explored") == ["hills", True, "Barrow", "Mounds", "", "Gold", unktar, "0303"]
    assert told("seen") == ["hills", True, "", "", "", "Gold", None, None]
    assert told("unknown") == [None, False, "", "", "", "Gold", None, None]
    assert table.robin.get(atlas)["rumours"] == [{"hex": "0303", "text": "Gold"}]
    assert [(row["Hex"], row["Terrain"], row["Rumour"]) for row in table.robin.csv(f"{atlas}.csv")] == [
        ("0303", "", "Gold")
    ]


def test_an_unknown_hex_is_like_one_off_the_map(table, atlas):
    fogged, off = (table.robin.get(f"{atlas}/hexes/{name}") | {"hex": ""} for name in ("1010", "5050"))
    assert fogged == off


def test_a_placed_domain_sees_its_watch_and_explores_the_hexes_of_known_domains(table, settled):
    table.domain("Unktar", hex="0507")
    table.domain("Wolfden", hex="0503", hidden=True)
    table.domain("Grotto", hex="0504", hidden=True, known_to=[table.robin.id])

    def explored(member):
        return {name for name, it in known(table, member).items() if it["state"] == "explored"}

    assert names(table, table.sam) == WEST | EAST
    assert explored(table.sam) == {"0505", "0507", "1515"}
    assert explored(table.robin) == {"0505", "0507", "1515", "0504"}


def test_the_gms_own_domains_reveal_nothing_until_a_player_takes_one(table, atlas):
    unktar = table.domain("Unktar", hex="0505")
    table.domain("Mistkeep", hex="1515", player_id=table.player("Bea", role="gm").id)
    table.close()
    assert names(table, table.robin) == set()

    table.gm.patch(f"/domains/{unktar}", {"player_id": table.sam.id, **WHY})
    assert names(table, table.robin) == WEST


def test_a_hidden_domains_watch_is_its_rulers_alone(table, atlas):
    eyrie = table.domain("Eyrie", hex="0505", hidden=True, player_id=table.robin.id)
    assert (names(table, table.robin), names(table, table.sam)) == (WEST, set())

    table.gm.patch(f"/domains/{eyrie}", {"hidden": False, **WHY})
    assert names(table, table.sam) == WEST


def test_a_change_of_fog_holds_at_once_and_loses_nothing(table, settled):
    kit = table.player("Kit")
    reveal(table, ["1001"])
    table.gm.patch(f"{table.path}/map/hexes/2020", {"name": "Edge", "gm_text": "Wights"})
    table.domain("Wolfden", hex="2020", hidden=True)
    table.close()

    set_fog(table, "own")
    assert [names(table, it) - {"1001"} for it in (table.robin, table.sam)] == [WEST, EAST]
    assert names(table, kit) == {"1001"}

    set_fog(table, "off")
    edge = kit.get(f"{table.path}/map/hexes/2020")
    assert (len(known(table, kit)), edge["name"], edge["gm_text"], edge["domain_ids"]) == (
        400,
        "Edge",
        "",
        [],
    )

    set_fog(table, "shared")
    assert names(table, kit) == WEST | EAST | {"1001"}


def test_an_undo_does_not_lift_the_fog(table, atlas):
    set_fog(table, "off")
    table.close()
    set_fog(table, "shared")
    undo(table)
    assert known(table, table.robin) == {}
    table.close()
    assert known(table, table.robin) == {}


def test_with_their_own_fog_a_successor_inherits_and_the_leaver_remembers(table, settled):
    set_fog(table, "own")
    found(table, Discovery((Hex(1, 1),), State.SEEN, table.ashford))
    table.gm.patch(f"/domains/{table.ashford}", {"player_id": table.sam.id, **WHY})
    found(table, Discovery((Hex(2, 1),), State.SEEN, table.ashford))

    assert names(table, table.robin) == WEST | {"0101"}
    assert names(table, table.sam) == WEST | EAST | {"0101", "0201"}


def test_a_conqueror_keeps_watch_from_the_new_domain(table, atlas):
    conquer(table, table.ashford, table.domain("Unktar", hex="1515"))
    assert names(table, table.robin) >= around("1515", 1)


def test_a_gm_reveals_to_one_player_and_hides_from_one(table, settled):
    reveal(table, ["1001"], player_ids=[table.robin.id])
    assert names(table, table.robin) - names(table, table.sam) == {"1001"}

    set_fog(table, "own")
    reveal(table, ["1001", "0504", "1515"], "unknown", player_ids=[table.robin.id])
    assert (names(table, table.robin), names(table, table.sam)) == (WEST - {"0504"}, EAST)


def test_a_hidden_hex_stays_hidden_until_play_finds_it_again(table, settled):
    stroke = reveal(table, ["0504", "1514"], "unknown")
    table.domain("Unktar", hex="0507")
    assert (stroke["changed"], names(table, table.robin)) == (2, (WEST | EAST) - {"0504", "1514"})

    table.close()
    assert names(table, table.robin) == WEST | EAST


def test_undo_takes_back_what_play_revealed_and_keeps_what_the_gm_did(table, settled):
    far = [Hex(10, row) for row in range(1, 6)]
    found(table, Discovery((far[0], far[1]), State.SEEN, table.ashford))
    table.close()
    found(table, Discovery(tuple(far), State.EXPLORED, member_ids=(table.sam.id,)))
    reveal(table, ["1003"], "seen")
    stroke = reveal(table, ["1002"], "unknown")
    place(table, table.ashford, "0515")

    undo(table)

    now = known(table, table.robin)
    assert {name: now[name]["state"] for name in now.keys() - WEST - EAST} == {"1001": "seen", "1003": "seen"}
    assert table.books(table.ashford)["hex"] == "0505"
    table.gm.delete(f"{table.path}/map/strokes/{stroke['id']}", expect=404)


def test_undo_takes_back_what_the_close_itself_revealed(table, settled):
    table.gm.patch(f"/domains/{table.ashford}", {"siz": 6, **WHY})
    table.order(table.ashford, "growth")
    table.close({f"{table.ashford}/growth/1": 20})
    assert names(table, table.robin) == around("0505", 3) | EAST

    undo(table)
    assert names(table, table.robin) == WEST | EAST


def test_a_receipt_hides_only_what_was_new(table, settled):
    with writing(table.web.server.operator(), table.id) as seat:
        party = Discovery((Hex(5, 4), Hex(1, 1)), State.EXPLORED, member_ids=(table.robin.id,))
        assert take_back_change(seat, reveal_with_receipt(seat, [party])) == 2
    assert names(table, table.sam) == WEST | EAST
    assert known(table, table.sam)["0504"]["state"] == "seen"


def test_a_built_road_outlasts_an_import_and_not_an_undo_or_the_gms_eraser(table, atlas):
    def roads():
        return {name for name, it in known(table, table.gm).items() if it["road"]}

    table.close()
    with writing(table.web.server.operator(), table.id) as seat:
        store_built_roads(seat.db, seat.campaign, [Hex(1, 1), Hex(1, 2), Hex(1, 3)])
    give_map(table)
    table.gm.post(f"{atlas}/paint", {"hexes": ["0101"], "road": False})
    table.gm.post(f"{atlas}/paint", {"hexes": ["0102"], "road": True})
    assert roads() == {"0102", "0103"}

    undo(table)
    assert roads() == {"0102"}


def test_another_map_keeps_domains_and_knowledge_by_their_hexes(table, settled):
    reveal(table, ["2020"])
    give_map(table, Grid.filled(8, 8, PLAINS))
    assert (names(table, table.sam), "hex" in table.books(table.saltmarch)) == (WEST, False)
    table.close()

    give_map(table, Grid.filled(40, 40, PLAINS))
    assert names(table, table.sam) >= WEST | EAST | {"2020"}
    assert table.books(table.saltmarch)["hex"] == "1515"


def test_open_books_do_not_tell_where_a_domain_stands(table, atlas):
    unktar = table.domain("Unktar", hex="1717")
    place(table, unktar, "1818")
    table.gm.patch(table.path, {"open_books": True})

    assert "hex" not in table.robin.get(f"/domains/{unktar}")
    assert "Hex" not in table.robin.csv(f"{table.path}/roster.csv")[0]
    assert not any("hex" in row["text"] for row in table.robin.csv(f"{table.path}/events.csv"))


def test_of_two_equal_claims_the_older_domain_has_the_hex(table, atlas):
    place(table, table.domain("Aaronby"), "0507")
    place(table, table.saltmarch, "0505")
    assert known(table, table.gm)["0506"]["lands_of"] == table.saltmarch
