"""A hidden domain that a GM makes known to some players."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import event, update

from domains.storage.queries.domains import ids_of, load_campaign_domains
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.members import Member
from domains.storage.queries.sight import Sight
from tests.support.armies import army, enlist, march
from tests.support.cast import Client, Table
from tests.support.discord import would_post
from tests.support.random_campaign import arrive, download

WHY = {"reason": "Scouts"}
NAMED, UNNAMED = "70s arrives from Wolfden.", "70s arrives from an unknown domain."


@pytest.fixture
def lair(table):
    """Hidden, and known to Robin."""
    return table.domain("Wolfden", hidden=True, known_to=[table.robin.id])


def make_known(table, domain_id, *players, **options):
    change = {"known_to": [each.id for each in players], **WHY}
    return table.gm.patch(f"/domains/{domain_id}", change, **options)


def names(table, member):
    return [each["name"] for each in member.get(f"{table.path}/domains")["items"]]


def texts(member, path):
    return [each["text"] for each in member.get(f"{path}?limit=1000")["items"]]


def send_gift(table, sender, receiver):
    table.gm.post(f"/domains/{sender}/transfers", {"to": receiver, "amount": 70})


def test_it_exists_only_for_those_to_whom_it_is_known(table, lair):
    assert table.robin.get(f"/domains/{lair}").keys() == table.robin.get(f"/domains/{table.saltmarch}").keys()
    assert names(table, table.robin) == ["Ashford", "Saltmarch", "Wolfden"]
    assert names(table, table.sam) == ["Ashford", "Saltmarch"]
    table.sam.get(f"/domains/{lair}", expect=404)
    table.robin.get(f"/domains/{lair}/ledger", expect=403)
    table.order(lair, "growth", by=table.robin, expect=403)

    make_known(table, lair, table.sam)
    table.sam.get(f"/domains/{lair}")
    table.robin.get(f"/domains/{lair}", expect=404)


def test_only_gms_set_and_read_the_list(table, lair):
    table.gm.patch(f"/domains/{lair}", {"player_id": table.sam.id, **WHY})
    table.gm.patch(table.path, {"open_books": True})
    assert table.books(lair)["known_to"] == [table.robin.id]
    assert "Wolfden is now known to Robin." in texts(table.gm, f"{table.path}/events")
    for player in (table.robin, table.sam):
        seen = player.get(f"/domains/{lair}")
        assert (seen["treasury"], "known_to" in seen) == (5000, False)
        assert "known to" not in " ".join(texts(player, f"{table.path}/events"))
        assert "Known to" not in player.csv(f"{table.path}/roster.csv")[0]
        player.patch(f"/domains/{lair}", {"known_to": [], **WHY}, expect=403)


def test_a_campaign_without_a_hidden_domain_shows_nothing_of_it(table):
    assert "known_to" not in table.books(table.ashford)
    assert "Known to" not in table.gm.csv(f"{table.path}/roster.csv")[0]


def test_the_list_takes_only_members_and_each_once(table, lair):
    stranger = Table(table.web).sam
    make_known(table, lair, stranger, expect=404)
    table.gm.post(f"{table.path}/domains", {"name": "Fen", "siz": 1, "known_to": [stranger.id]}, expect=404)
    table.gm.patch(f"/domains/{lair}", {"known_to": None, **WHY}, expect=422)
    assert make_known(table, lair, table.sam, table.sam)["known_to"] == [table.sam.id]
    assert make_known(table, lair)["known_to"] == []


def test_the_list_outlasts_a_revealing(table, lair):
    for hidden in (False, True):
        changed = table.gm.patch(f"/domains/{lair}", {"hidden": hidden, **WHY})
        assert changed["known_to"] == [table.robin.id]
        assert ("Wolfden" in names(table, table.sam)) is not hidden


def test_a_line_is_worded_for_its_reader(table, lair):
    home = f"/domains/{table.ashford}"
    table.gm.patch(home, {"player_ids": [table.robin.id, table.sam.id], **WHY})
    send_gift(table, lair, table.ashford)
    for reader, text in ((table.robin, NAMED), (table.sam, UNNAMED), (table.gm, UNNAMED)):
        assert text in reader.get(f"{home}/reports/1")["text"]
        for sheet in ("events", "ledger"):
            assert text in texts(reader, f"{home}/{sheet}")
            assert text in [row["text"] for row in reader.csv(f"{table.path}/{sheet}.csv")]
    assert table.robin.csv(f"{home}/events.csv")[0].keys() == table.sam.csv(f"{home}/events.csv")[0].keys()

    make_known(table, lair, table.sam)
    assert NAMED in texts(table.sam, f"{home}/events")
    assert UNNAMED in texts(table.robin, f"{home}/events")


def test_knowing_one_domain_names_no_other(table, lair):
    send_gift(table, table.domain("Crypt", hidden=True), table.ashford)
    assert UNNAMED in texts(table.robin, f"{table.path}/events")


def test_a_characters_log_is_worded_for_its_reader(table, characters, lair):
    ada = characters.make("Ada: the Bold", table.robin)
    table.gm.put(characters.path(ada, "/army"), {"domain_id": lair})
    for reader, name in ((table.robin, "Wolfden"), (table.gm, "an unknown domain")):
        latest = reader.get(characters.path(ada, "/log"))["items"][0]
        assert [line["text"] for line in latest["lines"]] == [f"Serves in the army of {name}."]


def test_a_player_who_becomes_a_gm_reads_the_stored_text(table, lair):
    send_gift(table, lair, table.ashford)
    table.gm.patch(f"{table.path}/players/{table.robin.id}", {"role": "gm"})
    assert UNNAMED in texts(table.robin, f"{table.path}/events")
    assert "Wolfden" not in table.robin.raw("GET", f"{table.path}/chronicle.md").text


@pytest.mark.parametrize("cells", [{"type": None, "facts": None}, {"type": "no.such"}, {"facts": "[]"}])
def test_a_line_without_sound_facts_keeps_its_text(table, lair, database, cells):
    send_gift(table, lair, table.ashford)
    with database.writing() as db:
        db.connection().execute(update(JOURNAL).values(**cells))
        db.commit()
    assert UNNAMED in texts(table.robin, f"{table.path}/events")


def test_its_news_reaches_those_who_know_it_and_not_discord(table, lair):
    table.gm.put(f"{table.path}/webhook", {"url": "https://discord.com/api/webhooks/1/ravenpost"})
    table.gm.patch(f"/domains/{lair}", {"name": "Wolfhall", "siz": 6, **WHY})
    table.close()
    news = ["Wolfden enters the campaign at SIZ 5.", "Wolfhall is the new name of Wolfden."]
    for path in ("events", "chronicle"):
        assert {*news, "Wolfhall grows to SIZ 6."} <= set(texts(table.robin, f"{table.path}/{path}"))
    assert news[1] in table.robin.raw("GET", f"{table.path}/chronicle.md").text
    assert "Wolf" not in table.sam.raw("GET", f"{table.path}/events").text
    for member in (table.sam, table.gm):
        assert "Wolf" not in member.raw("GET", f"{table.path}/chronicle.md").text
    posted = " ".join(would_post(table.web.server))
    assert "has closed" in posted and "Wolf" not in posted

    table.gm.patch(f"/domains/{lair}", {"hidden": False, **WHY})
    assert news[1] not in texts(table.sam, f"{table.path}/events")


def test_it_takes_gifts_from_those_who_know_it(table, lair):
    gift = {"to": lair, "amount": 70}
    table.robin.post(f"/domains/{table.ashford}/transfers", gift)
    table.sam.post(f"/domains/{table.saltmarch}/transfers", gift, expect=404)
    assert table.books(lair)["treasury"] == 5070
    offer = {"to": lair, "unit_id": enlist(table, table.ashford, 5)}
    offered = table.robin.post(f"/domains/{table.ashford}/offers", offer)["offers"][0]
    assert (offered["domain_id"], offered["domain"]) == (lair, "Wolfden")
    table.gm.patch(f"/domains/{lair}", {"status": "razed", **WHY})
    refused = table.robin.post(f"/domains/{table.ashford}/offers", offer, expect=422)
    assert "while Wolfden is razed" in refused["detail"]


def order_march(table, aim, lair):
    enlist(table, lair, 1, "Watch")
    ordered = march(table.robin, table.ashford, aim, lair, enlist(table, table.ashford, 500))
    table.gm.post(f"/domains/{table.ashford}/marches/{ordered['id']}/answer", {"agree": True})
    return ordered


def test_those_who_know_it_can_march_on_it_and_read_of_the_battle(table, lair):
    march(table.sam, table.saltmarch, "raid", lair, enlist(table, table.saltmarch, 9), expect=404)
    assert order_march(table, "conquer", lair)["target"] == "Wolfden"
    table.close()
    fought = [
        each for each in table.robin.get(f"{table.path}/battles")["items"] if each["stakes"] != "revolt"
    ]
    assert [(each["attacker"], each["defender"]) for each in fought] == [("Ashford", "Wolfden")]
    for path in ("events", "events.csv", "chronicle", "chronicle.md", "battles.csv"):
        read = table.robin.raw("GET", f"{table.path}/{path}").text
        assert "Wolfden" in read and "unknown domain" not in read, path
        assert "Wolfden" not in table.sam.raw("GET", f"{table.path}/{path}").text


def test_a_march_is_called_off_when_its_player_no_longer_knows_the_target(table, lair):
    order_march(table, "raid", lair)
    make_known(table, lair, table.sam)
    table.close()
    assert "its target is nowhere to be found" in table.report(table.ashford)
    assert army(table, lair)["units"][0]["count"] == 1


def test_undo_puts_the_list_back_but_for_a_removed_player(table, lair):
    kit = table.player("Kit")
    make_known(table, lair, table.robin, kit)
    table.close()
    table.gm.delete(f"{table.path}/players/{kit.id}")
    assert table.books(lair)["known_to"] == [table.robin.id]
    make_known(table, lair, table.sam)
    table.gm.post(f"{table.path}/months/1/undo", {"confirm": True, **WHY})
    assert table.books(lair)["known_to"] == [table.robin.id]
    table.sam.get(f"/domains/{lair}", expect=404)


def test_an_archive_carries_the_list_and_the_wording_under_new_ids(table, lair):
    send_gift(table, lair, table.ashford)
    gm, path = arrive(table.host, download(table))
    robin = next(each["id"] for each in gm.get(f"{path}/players")["items"] if each["name"] == "Robin")
    assert gm.get(f"{path}/domains")["items"][-1]["known_to"] == [robin] != [table.robin.id]
    token = gm.post(f"{path}/players/{robin}/token")["token"]
    assert NAMED in texts(Client(table.web, token), f"{path}/events")


def test_a_roster_carries_the_list_to_another_campaign(table, lair):
    make_known(table, lair, table.robin, table.player("=Kit"))
    roster = table.gm.raw("GET", f"{table.path}/roster.csv").content
    assert [row["Known to"] for row in table.gm.csv(f"{table.path}/roster.csv")] == ["", "", "'=Kit; Robin"]
    other = table.host.post("/campaigns", {"name": "Elsewhere"})
    gm, path = Client(table.web, other["gm_token"]), f"/campaigns/{other['id']}"
    made = gm.post(f"{path}/domains/import", content=roster)
    assert [each.get("known_to") for each in made["domains"]] == [None, None, ["=Kit", "Robin"]]
    assert gm.raw("GET", f"{path}/roster.csv").content == roster


def test_a_change_is_held_to_the_list_that_was_shown(table, lair):
    shown = {"Margrave-Shown": json.dumps({"known_to": []})}
    refused = make_known(table, lair, table.sam, headers=shown, expect=409)
    assert "Wolfden is now known to Robin." in refused["detail"]


def test_knowledge_costs_a_player_no_query(table, database):
    lair, statements = table.domain("Wolfden", hidden=True), []
    send_gift(table, lair, table.ashford)

    def count():
        statements.clear()
        for path in (f"/domains/{table.ashford}", f"{table.path}/events", f"{table.path}/chronicle"):
            table.robin.get(path)
        return len(statements)

    def record(*call):
        statements.append(call)

    event.listen(database.engine, "before_cursor_execute", record)
    before = count()
    make_known(table, lair, table.robin)
    after = count()
    event.remove(database.engine, "before_cursor_execute", record)
    assert after == before > 0


@pytest.mark.parametrize("open_books", [False, True])
def test_each_rule_gives_one_answer_for_a_domain_and_in_a_query(table, lair, database, open_books):
    own, crypt = table.domain("Eyrie", hidden=True), table.domain("Crypt", hidden=True)
    # More ids than a database takes as parameters.
    player = Member("m", "Robin", False, {table.ashford, own}, {lair, *map(str, range(70_000))})
    ruled = {table.ashford, own}
    seen = ruled | {table.saltmarch, lair}
    cases = [(player, ruled, seen), (replace(player, gm=True), seen | {crypt}, seen | {crypt})]
    cases.append((Member("m", "Kit", False), set(), {table.ashford, table.saltmarch}))
    with database.reading() as db:
        domains = load_campaign_domains(db, table.id).values()
        for member, ruled, seen in cases:
            sight = Sight(table.id, open_books, member)
            for rule, condition, expected in (
                (sight.rules_over, sight.ruled_domains(), ruled),
                (sight.sees, sight.seen_domains(), seen),
                (sight.reads_books, sight.readable_domains(), seen if open_books else ruled),
            ):
                assert {each.id for each in domains if rule(each)} == ids_of(db, condition) == expected


def test_open_books_name_a_hidden_domain_to_its_own_ruler(table):
    den = table.domain("Wolfden", hidden=True, player_id=table.sam.id)
    table.gm.patch(table.path, {"open_books": True})
    send_gift(table, den, table.ashford)
    ledger = f"/domains/{table.ashford}/ledger"
    assert (texts(table.sam, ledger)[-1], texts(table.robin, ledger)[-1]) == (NAMED, UNNAMED)


def test_open_books_do_not_count_a_hidden_domains_troops(table, lair):
    table.gm.patch(table.path, {"open_books": True})
    enlist(table, lair, 237)
    enlist(table, table.ashford, 5)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": lair}}
    table.gm.post(f"{table.path}/battles", sides)
    events = f"/domains/{table.ashford}/events"
    assert ["of 237" in " ".join(texts(each, events)) for each in (table.robin, table.sam)] == [True, False]
