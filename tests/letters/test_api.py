"""Letters between domains, and who reads them."""

import pytest

from domains.rules.base import limits
from domains.services.letters.reading import count_unread_letters
from tests.support.post import WHY, conquer, letter, shown, texts, undo


def unread(table, member):
    return count_unread_letters(table.web.server.caller(member.token), table.id)


def on_the_desk(table):
    return [each["text"] for each in table.gm.get(f"{table.path}/desk")["items"] if each["kind"] == "letter"]


def test_both_sides_and_the_gms_read_a_conversation_and_open_books_show_it_to_nobody_else(table):
    kit = table.player("Kit")
    table.gm.patch(table.path, {"open_books": True})
    events = table.gm.get(f"{table.path}/events")
    talk = letter(table, table.robin, table.ashford, table.saltmarch, subject="Peace")
    table.sam.post(f"{talk}/reply", {"text": "=Gladly"})
    for member, authors in (
        (table.robin, ["Robin", ""]),
        (table.sam, ["", "Sam"]),
        (table.gm, ["Robin", "Sam"]),
    ):
        assert [each["author"] for each in member.get(talk)["letters"]] == authors
        rows = [
            (it["from"], it["to"], it["text"], it["author"]) for it in member.csv(f"{table.path}/letters.csv")
        ]
        assert rows == [
            ("Ashford", "Saltmarch", "Shall we ally?", authors[0]),
            ("Saltmarch", "Ashford", "'=Gladly", authors[1]),
        ]
    kit.get(talk, expect=404)
    assert kit.get(f"{table.path}/letters?domain_id={table.ashford}")["items"] == []
    assert (kit.csv(f"{table.path}/letters.csv"), unread(table, kit)) == ([], 0)
    assert table.gm.get(f"{table.path}/events") == events


def test_each_member_has_their_own_marks_which_stop_at_what_they_saw(table):
    kit = table.player("Kit")
    table.gm.patch(f"/domains/{table.saltmarch}", {"player_ids": [table.sam.id, kit.id], **WHY})
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    table.robin.post(f"{talk}/reply", {"text": "Well?"})
    table.sam.post(f"{talk}/read", {"place": 1})
    assert [unread(table, each) for each in (table.robin, table.sam, kit, table.gm)] == [0, 1, 2, 0]
    assert [each["unread"] for each in table.sam.get(talk)["letters"]] == [False, True]
    table.sam.post(f"{talk}/read")
    table.sam.post(f"{talk}/read", {"place": 1})
    assert table.sam.get(f"{table.path}/letters?unread=true")["items"] == []
    kit.post(f"{table.path}/letters/read")
    assert (unread(table, kit), table.gm.get(talk)["unread"]) == (0, 2)


def test_the_latest_letter_brings_its_conversation_to_the_top(table):
    first, second = (letter(table, table.robin, table.ashford, table.saltmarch, text) for text in "AB")
    table.sam.post(f"{first}/reply", {"text": "C"})
    page = table.robin.get(f"{table.path}/letters?limit=1")
    assert [each["headline"] for each in page["items"]] == ["Saltmarch writes to Ashford: “C”"]
    (rest,) = table.robin.get(f"{table.path}/letters?cursor={page['next_cursor']}")["items"]
    assert second.endswith(rest["id"])


def test_a_letter_goes_from_a_domain_of_ones_own_to_another_that_one_knows(table):
    lair, write = table.domain("Wolfden", hidden=True), f"/domains/{table.ashford}/letters"
    table.robin.post(write, {"to": lair, "text": "Hello?"}, expect=404)
    assert "itself" in table.robin.post(write, {"to": table.ashford, "text": "Hello?"}, expect=422)["detail"]
    for other in (table.sam, table.gm):
        other.post(write, {"to": table.saltmarch, "text": "Forged"}, expect=403)
    long = {"to": table.saltmarch, "text": "x" * 20_001}
    assert "20" in table.robin.post(write, long, expect=422)["detail"]
    table.gm.patch(f"/domains/{lair}", {"known_to": [table.robin.id], **WHY})
    letter(table, table.robin, table.ashford, lair, "x" * 20_000)
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    assert "only they write" in table.gm.post(f"{talk}/reply", {"text": "Forged"}, expect=403)["detail"]
    table.robin.post(f"{talk}/reply", {"text": "Forged", "domain_id": table.saltmarch}, expect=403)


def test_a_hidden_domain_is_unknown_to_its_reader_who_can_reply_whatever_befalls_it(table):
    lair = table.domain("Wolfden", hidden=True, player_id=table.robin.id)
    talk = letter(table, table.robin, lair, table.saltmarch, "Pay up")
    assert table.sam.get(talk)["headline"] == "An unknown domain writes to Saltmarch: “Pay up”"
    table.sam.post(f"{talk}/reply", {"text": "Never"})
    assert table.robin.get(talk)["headline"] == "Saltmarch writes to Wolfden: “Never”"
    before = table.sam.get(talk)
    conquer(table, table.domain("Unktar"), lair)
    assert table.sam.get(talk) == before
    read = [table.sam.post(f"{talk}/reply", {"text": "Well?"}), table.sam.csv(f"{table.path}/letters.csv")]
    assert not [secret for secret in (lair, "Wolfden", "Robin", table.robin.id) if secret in str(read)]
    table.sam.get(f"{table.path}/letters?domain_id={lair}", expect=404)
    table.gm.patch(f"/domains/{lair}", {"known_to": [table.sam.id], **WHY})
    assert table.sam.get(talk)["sender"] == {"id": lair, "name": "Wolfden", "yours": False, "fallen": True}
    assert "Robin" not in str(table.sam.get(talk))


def test_a_domain_that_goes_into_hiding_keeps_its_old_name_in_old_conversations_only(table):
    old = letter(table, table.robin, table.ashford, table.saltmarch)
    table.gm.patch(f"/domains/{table.ashford}", {"hidden": True, "name": "Mistford", **WHY})
    new = letter(table, table.robin, table.ashford, table.saltmarch)
    senders = [table.sam.get(each)["sender"] for each in (old, new)]
    assert [(each["id"], each["name"]) for each in senders] == [
        (None, "Ashford"),
        (None, "an unknown domain"),
    ]


def test_a_letter_to_the_gms_waits_until_one_answers_it_or_sets_it_aside(table):
    ada, unktar = table.player("Ada", role="gm"), table.domain("Unktar")
    talk = letter(table, table.robin, table.ashford, unktar, "Tribute?")
    letter(table, table.gm, unktar, table.domain("Fen"))
    assert (on_the_desk(table), unread(table, ada)) == (["Ashford writes to Unktar: “Tribute?”"], 1)
    table.gm.post(f"{talk}/read")
    assert len(on_the_desk(table)) == 1
    table.gm.post(f"{talk}/reply", {"text": "Double it"}, headers=shown(length=1))
    ada.post(f"{talk}/reply", {"text": "None"}, headers=shown(length=1), expect=409)
    assert (on_the_desk(table), unread(table, ada)) == ([], 0)

    seen = table.robin.post(f"{talk}/reply", {"text": "Outrageous"})
    assert "Another letter" in ada.post(f"{talk}/set-aside", headers=shown(length=2), expect=409)["detail"]
    ada.post(f"{talk}/set-aside", headers=shown(length=3))
    ada.post(f"{talk}/set-aside", expect=409)
    assert (on_the_desk(table), table.robin.get(talk)) == ([], seen)


def test_only_what_a_removed_player_never_read_comes_to_the_desk(table):
    table.sam.post(letter(table, table.robin, table.ashford, table.saltmarch, "Old") + "/read")
    letter(table, table.robin, table.ashford, table.saltmarch, "New")
    table.gm.delete(f"{table.path}/players/{table.sam.id}")
    assert on_the_desk(table) == ["Ashford writes to Saltmarch: “New”"]


def test_a_frozen_month_takes_letters_and_an_archived_campaign_does_not(table):
    table.close()
    undo(table)
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    table.sam.post(f"{talk}/reply", {"text": "Yes"})
    table.gm.post(f"{table.path}/archive")
    assert "archived" in table.sam.post(f"{talk}/reply", {"text": "No"}, expect=409)["detail"]
    assert (table.robin.get(talk)["length"], unread(table, table.robin)) == (2, 0)


def test_a_full_conversation_is_refused_by_its_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "THREAD_LENGTH", 2)
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    table.sam.post(f"{talk}/reply", {"text": "Yes"})
    assert "at most 2 letters" in table.sam.post(f"{talk}/reply", {"text": "No"}, expect=422)["detail"]


@pytest.mark.parametrize("played", [True, False], ids=["a player's", "the GMs'"])
def test_a_conqueror_reads_no_earlier_letter_and_an_undo_gives_none_of_theirs_away(table, played):
    kit, path = table.player("Kit"), f"{table.path}/letters.csv"
    fen = table.domain("Fen", player_id=kit.id)
    loser, target = (table.sam, table.saltmarch) if played else (table.gm, table.domain("Unktar"))
    old = letter(table, kit, fen, target, "Before")
    table.close()
    conquer(table, table.ashford, target)
    new = letter(table, table.robin, target, fen, "After")
    assert "no longer in the same hands" in kit.post(f"{old}/reply", {"text": "Hello?"}, expect=409)["detail"]
    assert (texts(table.robin, path), on_the_desk(table)) == (["After"], [])
    assert texts(table.sam, path) == ["Before"] * played

    undo(table)
    assert (texts(table.robin, path), texts(table.sam, path)) == (["After"], ["Before"] * played)
    loser.post(f"{old}/reply", {"text": "A bad dream"})
    table.robin.post(f"{new}/reply", {"text": "Mine"}, expect=409)


def test_letters_go_with_a_domain_that_is_handed_over_but_not_after_it_was_usurped(table):
    kit, lee, home = table.player("Kit"), table.player("Lee"), f"/domains/{table.saltmarch}"
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    table.gm.patch(home, {"player_id": kit.id, **WHY})
    table.sam.get(talk, expect=404)
    table.gm.patch(home, {"status": "usurped", **WHY})
    kit.post(f"{talk}/reply", {"text": "Help me back"})
    table.gm.patch(home, {"status": "active", "player_id": lee.id, **WHY})
    lee.get(talk, expect=404)
    assert kit.get(talk)["length"] == 2


def test_the_letters_of_a_domain_that_an_undo_takes_away_stay_with_both_sides(table):
    table.close()
    kit = table.player("Kit")
    talk = letter(table, kit, table.domain("Fen", player_id=kit.id), table.ashford)
    undo(table)
    for member in (kit, table.robin, table.gm):
        assert member.get(talk)["headline"] == "Fen writes to Ashford: “Shall we ally?”"
    kit.post(f"{talk}/reply", {"text": "From nowhere"}, expect=409)


def test_search_says_between_whom_a_letter_went_and_names_no_hidden_domain(table):
    talk = letter(table, table.gm, table.domain("Wolfden", hidden=True), table.ashford, "Beware the mine")
    table.robin.post(f"{talk}/reply", {"text": "The mine is ours"})
    found = table.robin.csv(f"{table.path}/search.csv?q=mine&among=letters")
    assert [row["remark"] for row in found] == [
        "From Ashford to an unknown domain",
        "From an unknown domain to Ashford",
    ]


def test_old_letters_are_new_to_a_player_who_has_read_later_ones_and_is_then_given_their_domain(table):
    fen = table.domain("Fen")
    letter(table, table.sam, table.saltmarch, fen)
    talk = letter(table, table.sam, table.saltmarch, table.ashford)
    table.robin.post(f"{talk}/read")
    assert unread(table, table.robin) == 0
    table.sam.post(f"{talk}/reply", {"text": "Well?"})
    table.gm.patch(f"/domains/{fen}", {"player_ids": [table.robin.id], **WHY})
    assert unread(table, table.robin) == 2
    table.robin.post(f"{talk}/read")
    assert unread(table, table.robin) == 1
