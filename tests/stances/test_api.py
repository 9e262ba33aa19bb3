import json

import pytest

from domains.rules.dice.published import PublishedDice, discrepancies
from tests.support.armies import enlist
from tests.support.draws import add_draw, draws, set_die, use_rows
from tests.support.gazette import words
from tests.support.post import shown
from tests.support.random_campaign import arrive, download
from tests.support.stances import WHY, draw_march, drawn_marches, give_stance, load_the_dice, warlord

UNDO = {"confirm": True, **WHY}


def desk(table, kind):
    return table.gm.get(f"{table.path}/desk?kind={kind}")["items"]


def told(client, table):
    return " ".join(line["text"] for line in client.get(f"{table.path}/events?limit=1000")["items"])


@pytest.fixture
def conquest(table):
    """Redfang, and the address of its march to conquer Ashford."""
    redfang = warlord(table, stance="conqueror")
    give_stance(table, redfang, "conqueror", foes=[table.ashford])
    return redfang, draw_march(table, redfang)


def test_a_gm_gives_changes_and_takes_away_a_stance_that_no_player_sees(table):
    table.gm.patch(table.path, {"open_books": True})
    den = table.domain("Den")
    before = table.robin.get(f"/domains/{den}")
    books = give_stance(table, den, "raider", foes=[table.ashford] * 2, friends=[table.saltmarch])
    assert (books["stance"], books["foes"], books["friends"]) == (
        "raider",
        [table.ashford],
        [table.saltmarch],
    )
    assert give_stance(table, den, "conqueror")["foes"] == [table.ashford]
    assert table.robin.get(f"/domains/{den}") == before
    assert "Den is a raider. Foes: Ashford. Friends: Saltmarch." in told(table.gm, table)
    assert "aider" not in told(table.robin, table)
    (row,) = table.gm.csv(f"{table.path}/stances.csv")
    assert (row["stance"], row["foes"], row["host"]) == ("conqueror", "Ashford", "0")
    assert table.gm.patch(f"/domains/{den}", {"siz": 6, **WHY})["stance"] == "conqueror"
    for nothing in (None, "none"):
        give_stance(table, den, "still")
        assert "stance" not in give_stance(table, den, nothing)


def test_refusals_name_the_cause(table):
    den = table.domain("Den")

    def refusal(domain_id, stance, expect=422, **fields):
        return give_stance(table, domain_id, stance, expect, **fields)["detail"]

    assert "A player rules Ashford" in refusal(table.ashford, "raider")
    assert "A player rules Den" in refusal(den, "raider", player_id=table.sam.id)
    assert "stance" in refusal(den, "grumpy")
    assert "needs a stance" in refusal(den, None, foes=[table.ashford])
    assert "its own foe" in refusal(den, "raider", foes=[den])
    assert "Ashford cannot be both" in refusal(den, "raider", foes=[table.ashford], friends=[table.ashford])
    assert "no domain with the id" in refusal(den, "raider", 404, foes=["d0123456789abcdef"])
    new = {"name": "Keep", "siz": 1, "stance": "still", "player_id": table.sam.id}
    assert "A player rules Keep" in table.gm.post(f"{table.path}/domains", new, expect=422)["detail"]
    assert table.gm.get(f"{table.path}/stances")["items"] == []
    assert give_stance(table, table.ashford, "peaceful", player_id=None)["stance"] == "peaceful"


def test_many_get_a_stance_at_once_or_none_does(table):
    dens, path = [table.domain(name) for name in "AB"], f"{table.path}/stances"
    table.gm.put(path, {"domain_ids": [*dens, table.ashford], "stance": "still"}, expect=422)
    assert table.gm.get(path)["items"] == []
    assert table.gm.put(path, {"domain_ids": dens, "stance": "still"}) == {"domains": 2, "stance": "still"}
    table.gm.put(path, {"domain_ids": [dens[0], table.ashford], "stance": None})
    assert [each["domain"] for each in table.gm.get(path)["items"]] == ["B"]


def test_a_still_domain_has_no_events_and_its_history_and_forecast_say_so(table):
    use_rows(table)
    ruin = table.domain("Ruin", stance="still")
    set_die(table, 1)
    assert ruin not in [each["domain_id"] for each in draws(table)]
    add_draw(table, ruin, "flood")
    table.gm.put(f"/domains/{ruin}/plan", {"steward": "growth"})
    table.close()
    (row,) = table.gm.csv(f"/domains/{ruin}/history.csv")
    assert (row["focus"], row["unrest_roll"], row["treasury_end"]) == ("", "", "4960")
    assert "there is no focus this month" in table.report(ruin)
    forecast = table.gm.get(f"/domains/{ruin}/forecast?months=12")
    assert (forecast["mean_siz"], forecast["mean_income"], forecast["chance_lost"]) == (5, 0, 0)
    assert "no focus, unrest or events" in forecast["plan"]
    assert table.gm.get(f"/domains/{ruin}/forecast?months=1&focus=taxation")["mean_income"] == 3000


def test_the_forecast_of_a_raider_is_its_stewards(table):
    assert table.gm.get(f"/domains/{warlord(table)}/forecast?months=3")["mean_siz"] > 5


def test_marches_are_drawn_when_a_month_opens_on_dice_that_only_gms_can_check(table):
    redfang = warlord(table)
    table.close()
    table.close()
    dice = PublishedDice.model_validate(table.gm.get(f"{table.path}/months/2/dice"))
    assert (f"{redfang}/stance/1", 6) in [(each.label, each.sides) for each in dice.gm_rolls]
    assert discrepancies(dice) == []
    assert "/stance/" not in json.dumps(table.robin.get(f"{table.path}/months/2/dice"))


def test_a_raid_needs_no_answer_and_is_news(table):
    redfang = warlord(table)
    address = draw_march(table, redfang)
    (draw,) = drawn_marches(table)
    assert draw["text"].startswith("Redfang marches to raid Ashford, with all that it can spare at the close")
    assert (draw["played"], draw["march"]["needs_yes"], desk(table, "conquest")) == (True, False, [])
    (item,) = desk(table, "draws")
    assert (item["optional"], item["text"]) == (
        True,
        "Drawn for this close: a march from Redfang to raid Ashford.",
    )
    assert "unless it is vetoed" in table.gm.post(f"{address}/approve", expect=422)["detail"]
    assert "can only be vetoed" in table.gm.post(f"{address}/redraw", expect=422)["detail"]
    table.close()
    assert table.books(table.ashford)["treasury"] == 2000
    assert "Ashford is raided by Redfang." in told(table.sam, table)
    piece = words(table)
    assert "Redfang" in piece.split("\n")[1]
    assert "3,000s" not in piece + told(table.sam, table)
    table.assert_ledgers_balance()


def test_a_hidden_raider_stays_unknown_but_to_those_who_know_it(table):
    table.gm.patch(table.path, {"open_books": True})
    draw_march(table, warlord(table, hidden=True, known_to=[table.sam.id]))
    table.close()
    assert "Ashford is raided by an unknown domain." in told(table.robin, table)
    assert "an unknown domain" in words(table)
    assert "Ashford is raided by Redfang." in told(table.sam, table)
    for end in ("events", "gazettes", "story", "chronicle", "catch-up", "battles", "search?q=raided"):
        assert "Redfang" not in json.dumps(table.robin.get(f"{table.path}/{end}"))


def test_a_veto_stands_through_an_undo(table):
    address = draw_march(table, warlord(table))
    table.gm.delete(address)
    table.gm.delete(address, expect=404)
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000
    table.gm.post(f"{table.path}/months/1/undo", UNDO)
    assert drawn_marches(table) == []


def test_a_conquest_of_a_player_lapses_without_a_yes(table, conquest):
    (item,) = desk(table, "conquest")
    assert (item["optional"], item["domain_id"]) == (False, conquest[0])
    assert desk(table, "draws") == []
    table.close()
    assert [each["name"] for each in table.books(table.ashford)["players"]] == ["Robin"]
    assert "no GM said yes" in desk(table, "dropped")[0]["text"]
    assert "conquer" not in told(table.robin, table)


def test_with_a_yes_it_takes_the_domain_and_an_undo_gives_all_back(table, conquest):
    assert table.gm.post(f"{conquest[1]}/approve")["march"]["approved"]
    before = drawn_marches(table), table.gm.get(f"{table.path}/stances")
    assert desk(table, "conquest") == []
    table.close()
    books = table.books(table.ashford)
    assert (books["players"], books["stance"]) == ([], "peaceful")
    assert "Redfang" in words(table).split("\n")[2]
    assert "peaceful" not in told(table.robin, table)
    table.gm.post(f"{table.path}/months/1/undo", UNDO)
    assert (drawn_marches(table), table.gm.get(f"{table.path}/stances")) == before


def test_a_yes_is_for_the_players_who_were_shown(table, conquest):
    address = conquest[1]
    version = table.gm.post(f"{address}/approve")["version"]
    table.gm.patch(f"/domains/{table.ashford}", {"player_id": table.sam.id, **WHY})
    assert len(desk(table, "conquest")) == 1
    stale = table.gm.post(f"{address}/approve", expect=409, headers=shown(version=version))
    assert "played by Sam" in stale["detail"]
    table.close()
    assert [each["name"] for each in table.books(table.ashford)["players"]] == ["Sam"]


def test_a_target_that_is_given_to_a_player_after_the_draw_needs_a_yes(table):
    fen = table.domain("Fen")
    draw_march(table, warlord(table, stance="conqueror"))
    assert desk(table, "conquest") == []
    table.gm.patch(f"/domains/{fen}", {"player_id": table.sam.id, **WHY})
    assert "Fen" in desk(table, "conquest")[0]["text"]
    table.close()
    assert table.books(fen)["players"]


@pytest.mark.parametrize("change", ["player", "stance", "friend"])
def test_a_drawn_march_goes_with_the_stance_that_made_it(table, change):
    redfang = warlord(table)
    draw_march(table, redfang)
    fields = {"player": {"player_id": table.sam.id}, "stance": {"stance": "conqueror"}}
    books = table.gm.patch(f"/domains/{redfang}", fields.get(change, {"friends": [table.ashford]}) | WHY)
    assert (drawn_marches(table), "stance" in books) == ([], change != "player")


def test_a_stance_rests_under_rebels_and_ends_with_a_players_conquest(table):
    den = table.domain("Den", stance="raider")
    table.gm.patch(f"/domains/{den}", {"status": "usurped", **WHY})
    assert "rests" in table.gm.get(f"{table.path}/stances")["items"][0]["text"]
    enlist(table, table.ashford, 500)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": den}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})
    assert "stance" not in table.books(den)


def test_marches_and_events_share_the_pages_of_the_draws(table):
    use_rows(table)
    set_die(table, 1)
    homes = [warlord(table, name) for name in ("Redfang", "Greyfang")]
    load_the_dice(table.web.server, table.id, *homes)
    whole = draws(table)
    assert [each["kind"] for each in whole] == ["march"] * 2 + ["event"] * 4
    for limit in (1, 2, 4):
        pages = [table.gm.get(f"{table.path}/draws?limit={limit}&cursor={at}") for at in range(0, 6, limit)]
        assert [each for page in pages for each in page["items"]] == whole
        assert ({page["total"] for page in pages}, pages[-1]["next_cursor"]) == ({6}, None)
    assert [row["id"] for row in table.gm.csv(f"{table.path}/draws.csv")] == [each["id"] for each in whole]


def test_an_archive_carries_foes_and_a_yes_under_new_ids(table, conquest):
    table.gm.post(f"{conquest[1]}/approve")
    gm, path = arrive(table.host, download(table))
    (stance,) = gm.get(f"{path}/stances")["items"]
    ((ashford, name),) = stance["foes"].items()
    assert (name, ashford != table.ashford) == ("Ashford", True)
    gm.post(f"{path}/months/1/close")
    assert gm.get(f"/domains/{ashford}")["players"] == []


def test_a_skip_can_stop_for_a_yes(table, conquest):
    for _ in range(2):
        skip = table.gm.post(f"{table.path}/skips", {"months": 120, "stop_at_attack": True})
    assert "Redfang means to conquer" in json.dumps(table.gm.get(f"{table.path}/skips/{skip['id']}"))
    assert len(desk(table, "conquest")) == 1


def send(table, sheet, expect=None, query=""):
    return table.gm.post(f"{table.path}/domains/import{query}", content=sheet.encode(), expect=expect)


def test_the_roster_carries_stances_for_gms_alone(web, table):
    table.gm.patch(table.path, {"open_books": True})
    sheet = (
        "Name,SIZ,Stance,Foes,Friends,Liege\n"
        'Den,3,Raiders,"ashford; ""Salt, Stone""",Oak and Ash,\n"Salt, Stone",2,none,,,\n'
        "Oak and Ash,2,peaceful,,,Den\n"
    )
    assert send(table, sheet, query="?dry_run=true")["domains"][0]["foes"] == ["Ashford", "Salt, Stone"]
    send(table, sheet)
    den, oak = table.gm.get(f"{table.path}/stances")["items"]
    assert ([*den["friends"].values()], oak["liege"]) == (["Oak and Ash"], "Den")
    exported = table.gm.raw("GET", f"{table.path}/roster.csv").content
    assert "Stance" not in table.robin.csv(f"{table.path}/roster.csv")[0]
    copy = table.host.post("/campaigns", {"name": "A copy"})
    gm, path = type(table.gm)(web, copy["gm_token"]), f"/campaigns/{copy['id']}"
    gm.post(f"{path}/domains/import", content=exported)
    assert gm.raw("GET", f"{path}/roster.csv").content == exported


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("grumpy,,", "no stance called"),
        ("raider,Nowhere,", "D (Foes)"),
        ("raider,Den,", "its own foe"),
        (",Ashford,", "needs a stance"),
        ("raider,,Robin", "A player rules Den"),
    ],
)
def test_a_faulty_stance_in_a_roster_names_its_cell(table, cells, cause):
    assert cause in json.dumps(send(table, f"Name,SIZ,Stance,Foes,Player\nDen,3,{cells}\n", 422))


def test_a_roster_with_no_stances_leaves_out_its_own_notes_on_lieges_and_friends(table):
    imported = send(table, "Name,SIZ,Liege,Friends\nDen,3,The old king,Few\n")
    assert imported["created"] == 1
    assert "Columns left out: C (Liege)" in json.dumps(imported)
    assert table.gm.get(f"{table.path}/stances")["items"] == []
