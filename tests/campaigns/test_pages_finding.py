"""What matters is not lost among many domains, and an archived campaign offers no change."""

from tests.support.armies import enlist, march, stir_up


def begin_battle(table):
    enlist(table, table.ashford, 90)
    enlist(table, table.saltmarch, 90)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
    return table.gm.post(f"{table.path}/battles", {**sides, "at_the_table": True})


def raise_revolts(table, count):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    table.close()
    for number in range(count):
        stir_up(table, table.domain(f"Holding {number}", siz=5))


def test_the_table_narrows_to_the_players_domains(table, gm):
    table.domain("Unktar")
    page = gm.open(f"{table.path}/domains").follow("Players’ only")
    assert "Ashford" in page.text and "Unktar" not in page.text
    assert "Unktar" in page.follow("All").text


def test_a_digest_marks_players_and_open_revolts_and_narrows_to_players(table, gm):
    raise_revolts(table, 1)
    page = gm.open(f"{table.path}/skips").submit("Skip ahead", {"months": "1"})
    assert "Holding 0 In revolt now" in page.text and page.text.count("A player’s") == 2
    page = page.follow("Players’ only")
    assert "Ashford" in page.text and "Holding 0" not in page.text.partition("What happened")[2]


def test_an_archived_campaign_offers_only_what_still_works(table, gm):
    stir_up(table, table.ashford)
    fen = table.domain("Fen", player_id=table.sam.id)
    march(table.sam, fen, "raid", table.ashford, enlist(table, fen, 50))
    battle = begin_battle(table)
    hero = gm.open(f"{table.path}/characters/new/itdr").submit(
        "Make the character", {"character.name": "Ada"}
    )
    npcs = {f"{side}s.0.who": "npc" for side in ("attacker", "defender")}
    npcs |= {f"{side}s.0.npc.kind": "soldier" for side in ("attacker", "defender")}
    fight = gm.open(f"{table.path}/encounters/new/itdr").submit("Begin the fight", npcs)
    assert hero.status == fight.status == 200
    gm.open(f"{table.path}/settings").submit("Archive the campaign")
    ends = ["", "/players", f"/players/{table.sam.id}", "/new-domain", "/import", "/settings", "/war-room"]
    ends += [
        "/marches",
        "/battles",
        f"/battles/{battle['id']}",
        "/skips",
        "/undo",
        "/house-rules",
        "/calendar",
    ]
    ends += ["/characters", "/characters/new/itdr", "/encounters", "/encounters/new/itdr"]
    ends += [f"/months/{table.month}/close"]
    ends += [f"/domains/{table.ashford}/{tab}" for tab in ("gm", "court", "marches")]
    works = (
        "Reopen",
        "See the odds",
        "Invite ",
        "View as",
        "New invitation",
        "Replace the",
        "Remove from the c",
    )
    for path in [table.path + end for end in ends] + [hero.path, f"{hero.path}/edit", fight.path]:
        page = gm.open(path)
        buttons = [text.strip() for form in page.forms for _, text in form["buttons"]]
        assert [each for each in buttons if not each.startswith((*works, "+", "Remove", "Show"))] == [], path
        links = {text.strip() for _, text in page.links}
        assert not links & {"New domain", "New character", "New encounter", "Play on", "Close the month"}, (
            path
        )
    assert "No order" not in gm.open(table.path).text


def test_the_settings_lead_to_discord(table, gm):
    assert gm.open(f"{table.path}/settings").follow("Reminders and Discord").path.endswith("/reminders")
