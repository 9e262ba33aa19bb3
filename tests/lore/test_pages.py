import pytest

from tests.support.lore import add_page, write

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


def test_a_ruler_previews_and_saves_a_text_that_others_then_find(table, robin, sam, ashford):
    form = robin.open(f"{ashford}/lore").follow("Write")
    preview = form.submit("Preview", {"text": "A *ford* near [[Saltmarch]] <b>"})
    assert "<em>ford</em>" in preview.html and "ford near" not in sam.open(ashford).text
    assert "The text is saved." in preview.submit("Save").text
    read = sam.open(ashford).follow("Read on")
    assert "A ford near Saltmarch <b>" in read.text and "For its rulers" not in read.text
    assert "Mentioned in Ashford" in read.follow("Saltmarch").text


def test_two_editors_of_one_text_see_both_before_one_is_replaced(table, gm, robin):
    address = f"{table.path}/lore/{table.ashford}/texts/public"
    mine = robin.open(address)
    gm.open(address).submit("Save", {"text": "The GM's words"})
    # Neither a preview nor another refusal counts as having been told.
    mine = mine.submit("Preview", {"text": "Mine"}).submit("Save", {"text": "a" * 20_001})
    assert (mine.status, len(mine.value("text"))) == (422, 20_001)
    clash = mine.submit("Save", {"text": "Robin's words"})
    assert (clash.status, clash.value("text")) == (409, "Robin's words")
    assert "As it now stands The GM's words" in clash.text
    assert "Robin's words" in clash.submit("Save").text


def test_a_ruler_who_has_lost_the_domain_keeps_the_typing(table, robin):
    form = robin.open(f"{table.path}/lore/{table.ashford}/texts/rulers")
    table.gm.patch(f"/domains/{table.ashford}", {"player_ids": [], "reason": "Away"})
    refused = form.submit("Save", {"text": "A long tale"})
    assert refused.status == 403 and "A long tale" in refused.html


def test_a_gm_makes_a_page_from_a_link_and_later_reveals_it(table, gm, sam, ashford):
    write(table, table.gm, table.ashford, "Sworn to [[Thor]]")
    form = gm.open(f"{ashford}/lore").follow("Thor")
    made = form.submit("Add the page", {"kind": "god", "secret": "true", "public": "Loud"})
    assert (
        "Nothing is written" not in (listed := sam.open(f"{table.path}/lore")).text
        and "Gods" not in listed.text
    )
    made.submit("Save", {"secret": "false"}).submit("Save", {"name": "Donar"})
    assert "Loud" in sam.open(f"{ashford}/lore").follow("Thor").text
    assert "Gods Donar Loud" in sam.open(f"{table.path}/lore").text


def test_a_page_is_not_removed_over_words_that_the_gm_has_not_seen(table, gm):
    key = add_page(table, "Thor")
    shown = gm.open(f"{table.path}/lore/{key}")
    write(table, table.gm, key, "New", "gm")
    refused = shown.submit("Remove the page")
    assert refused.status == 409
    assert "Nothing is written yet" in refused.submit("Remove the page").text


def test_a_characters_page_leads_to_its_lore(table, characters, robin, sam):
    ada = characters.make("Ada", table.robin)
    lore = f"{table.path}/lore/{ada}"
    assert [lore, "Lore"] in robin.open(characters.path(ada)).links
    robin.open(lore).follow("Write").submit("Save", {"text": "Born at sea"})
    assert "Born at sea" in sam.open(characters.path(ada)).text


def test_a_gm_who_views_as_a_player_gets_their_lore_and_their_search(table, gm, ashford):
    add_page(table, "Cult", secret=True, public="Under [[Ashford]]")
    assert "Cult" in gm.open(f"{ashford}/lore").text
    token = gm.open("/account").value("_token")
    gm.send("POST", f"{table.path}/players/{table.robin.id}/view-as", data={"_token": token})
    assert "Cult" not in gm.open(f"{ashford}/lore").text + gm.open(f"{table.path}/search?q=under").text
