from tests.support.armies import enlist
from tests.support.gazette import correct, hold, note, undo
from tests.support.post import conquer, letter, petition


def missed(table, by=None):
    return (by or table.robin).get(f"{table.path}/catch-up")


def kinds(table, by=None):
    return [each["kind"] for each in missed(table, by)["items"]]


def visit(table, by=None, expect=None, **fields):
    (by or table.robin).post(f"{table.path}/visits", fields, expect=expect)


def leave(table, clock, by=None):
    visit(table, by)
    clock.advance(hours=2)


def test_what_was_missed_stays_for_the_whole_visit_and_no_longer(table, clock):
    visit(table)
    assert missed(table)["first_visit"]
    clock.advance(hours=2)
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 20})
    table.close()
    first = missed(table)
    assert first["summary"] == "2 months have closed, and it is now March, year 1."
    assert first["items"][0]["text"] == "Ashford stayed at SIZ 5, and the treasury rose by 3,000s to 8,000s."
    for _ in range(3):
        visit(table)
        clock.advance(minutes=119)
        assert missed(table) == first
    clock.advance(minutes=1)
    assert (missed(table)["first_visit"], kinds(table)) == (False, [])


def test_a_close_during_a_first_visit_is_caught_up_on(table):
    visit(table)
    table.close()
    for _ in range(2):
        assert (missed(table)["first_visit"], missed(table)["months_closed"]) == (False, 1)
        visit(table)


def test_own_affairs_come_first_and_the_list_stays_short(table, clock):
    fens = [table.domain(f"Fen {number}") for number in range(6)]
    table.close()
    asked = petition(table)
    leave(table, clock)
    table.gm.post(f"{asked}/answer", {"text": "Yes"})
    letter(table, table.sam, table.saltmarch, table.ashford)
    note(table, "A plot", visibility="domain", domain_id=table.ashford)
    note(table, "SPOILER", visibility="domain", domain_id=table.saltmarch)
    correct(table, table.ashford, siz=7, treasury=4999)
    for fen in fens:
        correct(table, fen, status="razed")
        table.close()
    assert kinds(table) == ["fortune", "answer", "letter", "event", "news", "news", "news", "gazette"]
    assert (
        missed(table)["items"][0]["text"]
        == "Ashford grew from SIZ 5 to 7, and the treasury fell by 1s to 4,999s."
    )
    assert "GM writes: A plot" in str(missed(table)) and "SPOILER" not in str(missed(table))
    visit(table, caught_up=True)
    assert kinds(table) == ["answer", "letter"]


def test_a_conquered_player_hears_of_the_fall_and_of_nothing_after_it(table, clock):
    leave(table, clock, table.sam)
    conquer(table, table.ashford, table.saltmarch)
    table.gm.post(f"/domains/{table.saltmarch}/grants", {"amount": 4321, "reason": "Tolls"})
    table.close()
    told = missed(table, table.sam)["items"]
    assert told[0]["text"] == "Saltmarch fell to Ashford." and "4,321" not in str(told)


def test_an_undone_month_and_a_held_gazette_are_not_told(table, clock):
    table.close()
    leave(table, clock)
    table.close()
    undo(table)
    assert (missed(table)["months_closed"], kinds(table)) == (0, [])
    visit(table)
    hold(table)
    correct(table, table.saltmarch, status="razed")
    table.close()
    assert kinds(table) == ["fortune"]
    table.gm.post(f"{table.path}/archive")
    visit(table, expect=409)


def events(table, by=None):
    return [each["text"] for each in missed(table, by)["items"] if each["kind"] == "event"]


def test_a_rising_is_told_in_the_past_and_not_after_its_end(table, clock):
    enlist(table, table.ashford, 5000)
    leave(table, clock)
    table.gm.post(f"/domains/{table.ashford}/outcomes", {"outcomes": [{"revolt": 1}]})
    table.close()
    assert events(table) == ["1 rebel rose in Ashford."]
    table.close()
    (told,) = events(table)
    assert told.startswith("Ashford beat off 1 rebel")


def test_a_hidden_conqueror_is_named_only_once_it_is_known(table, clock):
    lair = table.domain("Wolfden", hidden=True)
    leave(table, clock)
    conquer(table, lair, table.ashford)
    assert events(table) == ["Ashford fell to an unknown domain."]
    correct(table, lair, known_to=[table.robin.id])
    assert events(table) == ["Ashford fell to Wolfden."]
