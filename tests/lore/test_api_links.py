"""Where links lead, and what they must not give away."""

import pytest

from tests.support.lore import add_page, backlinks, found, links, page, write

WHY = {"reason": "At the table"}


@pytest.fixture(params=["free page", "domain", "character"])
def thing(request, table, characters):
    """Vecna's id, and a way for the GM to change its name or secrecy."""
    path, secret, more = {
        "free page": lambda: (f"{table.path}/lore/{add_page(table, 'Vecna')}", "secret", {}),
        "domain": lambda: (f"/domains/{table.domain('Vecna')}", "hidden", WHY),
        "character": lambda: (characters.path(characters.make("Vecna", hidden=False)), "hidden", WHY),
    }[request.param]()

    def change(**fields):
        table.gm.patch(path, {secret if key == "secret" else key: to for key, to in fields.items()} | more)

    return path.rpartition("/")[2], change


def test_a_link_to_a_secret_is_a_link_to_nothing(table, thing):
    key, change = thing
    change(secret=True)
    seen = []
    for name in ("Nobody", "Vecna"):
        write(table, table.gm, table.ashford, f"Beware [[{name}|the stranger]]")
        seen.append([page(table, by, table.ashford) for by in (table.sam, table.robin)])
    assert seen[0] == seen[1]
    assert seen[1][0]["public"]["html"] == "<p>Beware the stranger</p>\n"
    assert found(table, table.robin, "vecna") == {}

    write(table, table.robin, table.ashford, seen[1][1]["public"]["text"] + " at night")
    change(secret=False)
    assert links(table, table.sam, table.ashford) == {"the stranger": key}


def test_links_outlast_renames_in_their_own_words(table, thing):
    key, change = thing
    write(table, table.robin, table.ashford, "[[VECNA]]")
    change(name="The Lich")
    change(name="The Maimed Lord")
    assert links(table, table.player("Newcomer"), table.ashford) == {"VECNA": key}
    assert backlinks(table, table.sam, key) == ["Ashford"]
    heir = add_page(table, "Vecna")
    assert links(table, table.sam, table.ashford) == {"VECNA": heir}
    assert backlinks(table, table.sam, key) == []


def test_a_name_that_was_borne_only_in_secret_leads_no_player_to_the_page(table, thing):
    key, change = thing
    change(name="Orcus", secret=True)
    change(name="The Pedlar", secret=False)
    write(table, table.robin, table.ashford, "[[Orcus]]")
    assert (links(table, table.robin, table.ashford), backlinks(table, table.robin, key)) == ({}, [])
    assert links(table, table.gm, table.ashford) == {"Orcus": key}
    assert 'class="secret"' in page(table, table.gm, table.ashford)["public"]["html"]


def test_a_link_outlasts_the_undo_of_a_rename(table):
    table.close()
    table.gm.patch(f"/domains/{table.saltmarch}", {"name": "Brine", **WHY})
    write(table, table.robin, table.ashford, "[[Brine]] [[Saltmarch]]")
    table.gm.post(f"{table.path}/months/1/undo", {"confirm": True, **WHY})
    assert links(table, table.sam, table.ashford) == dict.fromkeys(("Brine", "Saltmarch"), table.saltmarch)


def test_a_backlink_counts_only_from_a_text_that_its_reader_may_read(table):
    write(table, table.robin, table.ashford, "[[Saltmarch]]", "rulers")
    add_page(table, "Cult", secret=True, public="[[Saltmarch]]")
    add_page(table, "Guild", gm="[[Saltmarch]]", public="`[[Saltmarch]]`")
    write(table, table.gm, table.domain("Lair", hidden=True, known_to=[table.robin.id]), "[[Saltmarch]]")
    assert [backlinks(table, by, table.saltmarch) for by in (table.sam, table.robin, table.gm)] == [
        [],
        ["Ashford", "Lair"],
        ["Ashford", "Cult", "Guild", "Lair"],
    ]


def test_a_secret_namesake_neither_bars_a_name_nor_draws_a_players_link(table, characters):
    add_page(table, "Ada", secret=True)
    robins = table.robin.post(characters.all, {"name": "Ada"})["id"]
    write(table, table.sam, table.saltmarch, "[[Ada]] [[Ada (Sam)]]")
    assert links(table, table.sam, table.saltmarch) == {"Ada": robins}
    sams = table.sam.post(characters.all, {"name": "Ada"})["id"]
    assert links(table, table.sam, table.saltmarch) == {"Ada": robins, "Ada (Sam)": sams}
    assert backlinks(table, table.sam, sams) == ["Saltmarch"]
