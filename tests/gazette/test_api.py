import re

import pytest
from markdown_it import MarkdownIt

from domains.services.notices.discord import article
from tests.guards.world import WEBHOOK
from tests.support.discord import would_post
from tests.support.gazette import correct, draft, edit, gazette, hold, note, undo, words
from tests.support.random_campaign import arrive, download


@pytest.fixture
def posts(table, server):
    """What the table's channel would get, but for its greeting."""
    table.gm.put(f"{table.path}/webhook", {"url": WEBHOOK})
    return lambda: would_post(server)[1:]


def test_everybody_reads_one_gazette_and_so_does_an_imported_copy(table):
    table.close()
    for siz in (6, 7, 8):
        correct(table, table.ashford, siz=siz)
        table.close()
    assert re.search("third month|three good months", words(table, 4))
    edit(table, "Ashford mourns.", 2)
    hold(table)
    table.close()
    every = table.gm.get(f"{table.path}/gazettes")["items"]
    assert [gazette(table, month) for month in (1, 2, 3, 4)] == [it | {"known_news": []} for it in every[:4]]
    gm, path = arrive(table.host, download(table))
    assert path != table.path and gm.get(path)["hold_gazettes"]
    for end in ("gazettes.md", "gazettes.csv"):
        assert gm.raw("GET", f"{path}/{end}").text == table.gm.raw("GET", f"{table.path}/{end}").text
    gm.patch(f"/domains/{gm.get(f'{path}/domains')['items'][0]['id']}", {"hidden": True, "reason": "Mists"})
    assert "Ashford" not in gm.raw("GET", f"{path}/gazettes.md").text
    table.sam.get(f"{table.path}/gazettes/6", expect=404)
    page = table.sam.get(f"{table.path}/gazettes?from_month=2&limit=2")
    assert ([it["month"] for it in page["items"]], page["next_cursor"]) == ([2, 3], 2)


def test_an_old_gazette_keeps_the_names_of_its_day(table):
    table.close()
    first = words(table)
    correct(table, table.ashford, name="Ashby")
    table.close()
    assert words(table) == first and "Ashford" in words(table, 2) and "Ashby" in words(table, 2)


def test_a_hidden_domains_news_is_apart_for_those_who_know_it(table):
    lair = table.domain("Lair", siz=9, hidden=True, known_to=[table.robin.id])
    table.close()
    assert "Lair" not in str([gazette(table, by=table.gm), gazette(table), words(table, by=table.robin)])
    assert gazette(table, by=table.robin)["known_news"] == ["Lair enters the campaign at SIZ 9."]
    correct(table, lair, hidden=False)
    table.close()
    assert "Lair" in gazette(table, 2)["headline"]


def test_a_domain_that_is_left_without_a_ruler_is_news(table):
    correct(table, table.ashford, ruler="Maud")
    table.close()
    correct(table, table.ashford, ruler="")
    table.close()
    assert "ruler" in gazette(table, 2)["headline"]


def test_a_gm_edits_and_goes_back_and_a_second_gm_is_told(table):
    table.close()
    before, shown = words(table), draft(table)
    edit(table, "One.\r\n\r\nTwo.", shown=shown)
    assert (gazette(table)["paragraphs"], gazette(table)["edited"]) == (["One.", "Two."], True)
    assert "GM saved it last" in edit(table, "Mine", shown=shown, expect=409)["detail"]
    edit(table, "x" * 20_001, expect=422)
    table.gm.delete(f"{table.path}/gazettes/1/draft")
    assert words(table) == before
    assert not edit(table, **shown["generated"])["edited"]


@pytest.mark.parametrize("cause", ["hidden: Ashford", "note"])
def test_an_edit_gives_way_when_what_it_tells_is_no_longer_public(table, cause):
    spoiler = note(table, "The queen is a spy")
    table.close()
    edit(table, "Of ASHFORD and its spy.")
    correct(table, table.saltmarch, hidden=True)
    assert gazette(table)["edited"]
    shown = draft(table)
    table.gm.delete(spoiler) if cause == "note" else correct(table, table.ashford, hidden=True)
    assert ("spy" if cause == "note" else "ashford") not in words(table).lower()
    assert cause in draft(table)["set_aside"] and "spy" in draft(table)["own"]["text"]
    edit(table, "Of ASHFORD and its spy, again.", shown=shown, expect=409)
    edit(table, "Of nothing.")
    assert words(table) == "Ravens\nOf nothing."


def test_words_about_an_undone_close_are_kept_and_pass_for_no_other(table, posts):
    table.close()
    edit(table, "Of January")
    table.close()
    shown = edit(table, "Of February", 2)
    undo(table)
    table.sam.get(f"{table.path}/gazettes/2", expect=404)
    table.close()
    assert "Of January" in words(table) and "Of February" not in words(table, 2) + str(posts())
    assert draft(table, 2)["undone"]["text"] == "Of February"
    edit(table, "Too late", 2, shown=shown, expect=409)
    assert ["**" in text.partition("\n")[2] for text in posts()] == [True, False, False, True]


def test_a_held_gazette_waits_on_the_desk_and_is_posted_once(table, posts):
    hold(table)
    note(table, "A comet")
    table.close()
    edit(table, "Two comets")
    assert (words(table), gazette(table)["held"]) == ("", True)
    for end in ("gazettes", "gazettes.md", "gazettes.csv", "story"):
        assert "comet" not in table.sam.raw("GET", f"{table.path}/{end}").text

    def on_the_desk():
        return [it["text"] for it in table.gm.get(f"{table.path}/desk")["items"] if it["kind"] == "gazette"]

    assert on_the_desk() == ["The gazette of January, year 1 waits to be published."]
    assert table.gm.post(f"{table.path}/gazettes/publish")["months"] == [1]
    table.gm.post(f"{table.path}/gazettes/publish", {}, expect=409)
    assert (words(table), on_the_desk()) == ("Ravens\nTwo comets", [])
    closed, published = posts()
    assert "comet" not in closed and published.endswith("is out.\n**Ravens**\n\nTwo comets")


def test_a_held_skip_is_published_in_few_messages_and_an_undo_holds_nothing(table, posts):
    hold(table)
    table.gm.post(f"{table.path}/skips", {"months": 7})
    undo(table)
    edit(table, "Of April", 4)
    assert table.gm.post(f"{table.path}/gazettes/publish", {"to_month": 9})["months"] == [1, 2, 3, 4, 5, 6]
    told = [re.findall(r"month (\d)\)", text) for text in posts() if " out." in text]
    assert told == [["1", "3"], ["4"], ["5", "6"]]


def test_a_gms_words_stay_text_in_every_file_and_fit_discord(table):
    table.close()
    edit(table, "# no heading <script>\n\n- [a](http://x.test)", headline="=1+1 *bold*")
    html = MarkdownIt().render(table.sam.raw("GET", f"{table.path}/gazettes.md").text)
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "p", "em"} and "=1+1 *bold*" in html
    assert table.sam.csv(f"{table.path}/gazettes.csv")[0]["headline"] == "'=1+1 *bold*"
    assert len(article("Ravens", ["🐉*" * 10_000]).encode("utf-16-le")) // 2 <= 4096


def test_the_story_has_the_turning_points_and_nothing_hidden(table):
    assert table.sam.get(f"{table.path}/story")["chapters"] == []
    lair = table.domain("Lair", siz=9, hidden=True, known_to=[table.sam.id])
    table.gm.post(f"{table.path}/skips", {"months": 13})
    correct(table, table.saltmarch, status="razed")
    correct(table, lair, status="razed")
    table.close()
    correct(table, table.ashford, siz=8, ruler="Maud")
    table.close()
    story = table.sam.get(f"{table.path}/story")
    assert story["beginning"] == "The story began in January, year 1, with Ashford and Saltmarch."
    assert [each["title"] for each in story["chapters"]] == ["Year 1", "Year 2"]
    assert story["chapters"][1]["summary"] == "Ashford grew from SIZ 5 to 8."
    assert [each["month"] for each in story["chapters"][1]["moments"]] == [14, 15]
    assert "Ashford (SIZ 8, under Maud). Only ruins remain of Saltmarch." in story["present"]
    assert "Lair" not in str(story) and story == table.gm.get(f"{table.path}/story")


def test_a_ruler_who_is_renamed_begins_no_reign(table):
    ada = table.gm.post(f"{table.path}/characters", {"name": "Ada", "sheet": {}})["id"]
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ada})
    table.close()
    table.gm.patch(f"{table.path}/characters/{ada}", {"name": "Adela", "reason": "A slip"})
    table.close()
    told = gazette(table, 2)
    assert told["paragraphs"] == ["From Ashford: Ada now rules under the name Adela."]
    assert table.sam.get(f"/domains/{table.ashford}")["ruler"] == "Adela"


def test_the_rules_with_which_a_campaign_begins_are_no_news(table):
    for month, wars in enumerate(("off", "free"), 1):
        table.gm.patch(f"{table.path}/house-rules", {"rules": {"wars": wars}})
        table.close()
        assert ("House rule" in words(table, month)) == (month == 2)
