"""A domain's hex in the GM's forms."""

from tests.support.maps import give_map


def test_the_forms_ask_for_a_hex_only_once_there_is_a_map(table, gm, ashford):
    def asked():
        screens = gm.open(f"{table.path}/new-domain"), gm.open(f"{ashford}/gm")
        return [any(name == "hex" for form in it.forms for name, _ in form["fields"]) for it in screens]

    assert asked() == [False, False]
    give_map(table)
    assert asked() == [True, True]


def test_a_gm_places_a_domain_and_takes_it_off(table, atlas, gm, robin, ashford):
    refused = gm.open(f"{ashford}/gm").submit("Save the hex", {"hex": "5050"})
    assert ("no hex 5050" in refused.text, refused.value("hex")) == (True, "5050")

    assert "Ashford now stands in hex 0305" in refused.submit("Save the hex", {"hex": "0305"}).text
    assert "Hex 0305" in robin.open(ashford).text

    gm.open(f"{ashford}/gm").submit("Save the hex", {"hex": ""})
    assert "hex" not in table.books(table.ashford)


def test_a_new_domain_is_placed_as_it_is_founded(table, atlas, gm):
    gm.open(f"{table.path}/new-domain").submit(
        "Add the domain", {"name": "Unktar", "siz": "3", "hex": "0707"}
    )
    assert [(it["name"], it["hex"]) for it in table.gm.get(atlas)["domains"]] == [("Unktar", "0707")]
