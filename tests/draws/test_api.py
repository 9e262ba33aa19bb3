import hashlib

import pytest

from domains.rules.dice.published import PublishedDice, discrepancies
from domains.rules.dice.sources import SeededDice
from tests.support.cast import Table
from tests.support.draws import (
    FLOOD,
    TOLL,
    WINDFALL,
    add_draw,
    dilemmas,
    draws,
    set_die,
    use_rows,
)
from tests.support.random_campaign import arrive, download

UNDO = {"reason": "A slip", "confirm": True}


@pytest.fixture
def table(table):
    use_rows(table)
    return table


def address(table, draw):
    return f"{table.path}/draws/{draw['id']}"


def desk(table, kind):
    return table.gm.get(f"{table.path}/desk?kind={kind}")["items"]


def test_the_book_is_the_default_and_the_frontier_rolls_a_d6(web, table):
    def chosen(table):
        view = table.robin.get(f"{table.path}/house-rules")
        die = next(rule for rule in view["rules"] if rule["name"] == "event_die")
        return view["preset"], die["value"], die["pending"]

    assert chosen(table) == ("book", 0, None)
    assert chosen(Table(web, preset="frontier")) == ("frontier", 6, None)
    assert chosen(Table(web, preset="frontier", house_rules={"event_die": 8})) == (None, 8, None)
    table.close()
    table.gm.patch(f"{table.path}/house-rules", {"preset": "frontier"})
    assert chosen(table) == ("frontier", 0, 6)
    assert "preset" in table.host.post("/campaigns", {"name": "X", "preset": "grim"}, expect=422)["detail"]


def test_a_draw_is_the_gms_until_it_strikes(table):
    set_die(table, 1)
    first, second = draws(table)
    assert (first["domain_id"], second["domain_id"]) == (table.ashford, table.saltmarch)
    assert first["text"] == "A windfall. A chest is ploughed up near Ashford."
    table.robin.get(f"{table.path}/draws", expect=403)
    table.gm.delete(address(table, second))
    table.gm.delete(address(table, second), expect=404)
    table.close()
    assert first["text"] in table.report(table.ashford)
    assert [table.books(key)["treasury"] for key in (table.ashford, table.saltmarch)] == [5100, 5000]
    heard = " ".join(line["text"] for line in table.sam.get(f"{table.path}/events")["items"])
    assert "A chest is found in Ashford." in heard
    assert "windfall" not in heard
    assert "A chest is found in Ashford" in str(table.sam.get(f"{table.path}/gazettes/1"))
    # Only Saltmarch has not had it.
    assert [each["domain"] for each in draws(table)] == ["Saltmarch"]
    table.assert_ledgers_balance()


def test_a_new_domain_rolls_at_once_and_a_restored_one_next_month(table):
    table.gm.patch(f"/domains/{table.saltmarch}", {"status": "retired", "reason": "Away"})
    table.close()
    set_die(table, 1)
    assert draws(table) == []
    table.close()
    table.gm.patch(f"/domains/{table.saltmarch}", {"status": "active", "reason": "Back"})
    table.domain("Abbey")
    assert [each["domain"] for each in draws(table)] == ["Ashford", "Abbey"]
    table.close()
    assert [each["domain"] for each in draws(table)] == ["Saltmarch"]


def test_turning_events_off_in_month_1_takes_the_draws_away_but_not_a_gms_own(table):
    set_die(table, 1)
    add_draw(table, table.ashford, "flood")
    set_die(table, 0)
    assert [each["key"] for each in draws(table)] == ["flood"]


def test_only_gms_get_the_second_seed_and_it_gives_their_rolls(table):
    set_die(table, 6)
    promised, path = table.robin.get(table.path)["gm_dice_commitment"], f"{table.path}/months/1/dice"
    assert table.gm.get(path)["gm_seed"] is None
    table.close()
    theirs, ours = table.robin.get(path), table.gm.get(path)
    assert (theirs["gm_commitment"], theirs["gm_seed"], theirs["gm_rolls"]) == (promised, None, [])
    seed = bytes.fromhex(ours["gm_seed"])
    assert hashlib.sha256(seed).hexdigest() == promised != ours["commitment"]
    label = f"{table.ashford}/event/1"
    assert {"label": label, "sides": 6, "value": SeededDice(seed).roll(label, 6)} in ours["gm_rolls"]
    assert discrepancies(PublishedDice.model_validate(ours)) == []
    ours["gm_rolls"][0]["value"] += 1
    assert "the GMs' seed gives" in discrepancies(PublishedDice.model_validate(ours))[0]


def test_redraw_swap_and_edit_keep_the_draw_and_leave_the_table_alone(table):
    use_rows(table, WINDFALL, FLOOD | {"when": {"min_siz": 6}}, FLOOD | {"key": "hail", "title": "Hail"})
    path = add_draw(table, table.ashford, "windfall")
    assert [table.gm.post(f"{path}/redraw")["key"] for _ in range(2)] == ["hail", "windfall"]
    swapped = table.gm.post(f"{path}/swap", {"key": "flood"})
    assert (swapped["obstacle"], swapped["results"][0]["lines"][0]["amount"]) == ("", -40)
    assert "no row with the key" in table.gm.post(f"{path}/swap", {"key": "fog"}, expect=422)["detail"]
    table.gm.put(path, swapped["event"] | {"text": "The sea comes in.", "outcomes": [{"money": -7}]})
    add_draw(table, table.saltmarch, "flood")
    table.close()
    assert "A flood. The sea comes in." in table.report(table.ashford)
    assert [table.books(key)["treasury"] for key in (table.ashford, table.saltmarch)] == [4993, 4960]


def test_what_cannot_be_done_to_a_draw_is_refused_with_its_cause(table):
    path = add_draw(table, table.ashford, "windfall")
    assert "No other row" in table.gm.post(f"{path}/redraw", expect=422)["detail"]
    gone = WINDFALL | {"outcomes": [{"reveal": "d0123456789abcdef"}]}
    assert "no domain with the id" in table.gm.put(path, gone, expect=422)["detail"]
    seen = {"Margrave-Shown": f'{{"version": "{table.gm.get(path)["version"]}"}}'}
    table.gm.post(f"{path}/swap", {"key": "flood"})
    assert "is “A flood”" in table.gm.delete(path, headers=seen, expect=409)["detail"]
    table.gm.patch(f"/domains/{table.ashford}", {"status": "razed", "reason": "Fire"})
    assert table.gm.get(path)["obstacle"] == "Ashford is razed."
    table.gm.post(f"{table.path}/draws", {"domain_id": table.ashford}, expect=422)


def test_signs_reach_only_the_rulers_even_with_open_books(table):
    table.gm.patch(table.path, {"open_books": True})
    add_draw(table, table.ashford, "windfall", signs=True)
    assert [(each["month"], each["signs"]) for each in draws(table)] == [(2, "Ploughs ring on iron.")]
    table.close()
    report = f"/domains/{table.ashford}/reports/1"
    assert ["Ploughs" in each.get(report)["text"] for each in (table.robin, table.sam)] == [True, False]
    table.close()
    assert "A windfall." in table.report(table.ashford)


def test_an_undo_keeps_vetoes_and_edits_and_new_dice_keep_only_a_gms_own_work(table):
    table.domain("Abbey")
    set_die(table, 1)
    ashford, saltmarch, _ = (address(table, each) for each in draws(table))
    table.gm.put(ashford, WINDFALL | {"title": "A hoard"})
    table.gm.delete(saltmarch)
    before, promised = draws(table), table.gm.get(table.path)["gm_dice_commitment"]
    table.close()
    assert table.gm.post(f"{table.path}/months/1/undo", UNDO)["gm_dice_commitment"] == promised
    assert draws(table) == before
    table.close()
    undone = table.gm.post(f"{table.path}/months/1/undo", UNDO | {"reroll": True})
    assert undone["gm_dice_commitment"] != promised
    assert [each["title"] for each in draws(table)] == ["A hoard", "A windfall", "A windfall"]
    table.close()
    dice = PublishedDice.model_validate(table.gm.get(f"{table.path}/months/1/dice"))
    assert (len(dice.gm_rolls), discrepancies(dice)) == (4, [])


def test_an_archive_carries_it_all_under_new_ids_but_not_the_open_months_seed(table):
    lair = table.domain("Lair", hidden=True)
    add_draw(table, table.ashford, "toll")
    set_die(table, 1)
    table.close()
    (open_one,) = dilemmas(table, table.ashford)
    table.robin.put(f"/domains/{table.ashford}/dilemmas/{open_one['id']}/answer", {"option": 1})
    table.gm.put(add_draw(table, table.saltmarch, "flood"), FLOOD | {"outcomes": [{"reveal": lair}]})
    gm, path = arrive(table.host, download(table))
    assert gm.get(path)["gm_dice_commitment"] != table.gm.get(table.path)["gm_dice_commitment"]
    assert gm.get(f"{path}/months/1/dice") == table.gm.get(f"{table.path}/months/1/dice")
    assert [each["answered_by"] for each in gm.get(f"{path}/dilemmas")["items"]] == ["Robin"]
    assert len(gm.get(f"{path}/hooks")["items"]) == 1
    gm.post(f"{path}/months/2/close")
    told = " ".join(line["text"] for line in gm.get(f"{path}/events?from_month=2")["items"])
    assert "Lair becomes known to Sam" in told
    assert "The answer is “Pay it”" in told
    assert gm.get(f"{path}/draws")["items"] == []
    assert discrepancies(PublishedDice.model_validate(gm.get(f"{path}/months/2/dice"))) == []


def test_the_desk_has_one_item_for_all_the_draws_and_needs_no_answer(table):
    for name in "ABC":
        table.domain(name)
    needed = table.gm.get(f"{table.path}/desk")["needed"]
    set_die(table, 1)
    (item,) = desk(table, "draws")
    assert item["text"].startswith("Drawn for this close: “A windfall” for Ashford, ")
    assert item["text"].endswith(" and 2 more.")
    assert table.gm.get(f"{table.path}/desk")["needed"] == needed
    page = table.gm.get(f"{table.path}/draws?limit=2&cursor=2")
    assert ([each["domain"] for each in page["items"]], page["total"]) == (["A", "B"], 5)
    assert len(draws(table, "?players_only=true")) == 2
    assert [each["domain"] for each in table.gm.csv(f"{table.path}/draws.csv")][:2] == [
        "Ashford",
        "Saltmarch",
    ]


def test_a_hook_is_settled_at_the_table_or_let_pass(table):
    for domain_id in (table.ashford, table.saltmarch):
        add_draw(table, domain_id, "toll")
    table.close()
    assert [each["optional"] for each in desk(table, "hook")] == [True, True]
    ours, theirs = table.gm.get(f"{table.path}/hooks")["items"]
    assert ours["idea"] == TOLL["hook"]
    assert TOLL["hook"] not in table.robin.raw("GET", f"{table.path}/events.csv").text
    won = {"text": "The troll is out-riddled.", "outcomes": [{"money": 25}]}
    table.gm.post(f"{table.path}/hooks/{ours['id']}/settle", won)
    table.gm.post(f"{table.path}/hooks/{ours['id']}/settle", won, expect=404)
    table.gm.delete(f"{table.path}/hooks/{theirs['id']}")
    assert won["text"] in table.robin.get(f"/domains/{table.ashford}/reports/2")["text"]
    assert table.books(table.ashford)["treasury"] == 5025
    assert [len(dilemmas(table, key)) for key in (table.ashford, table.saltmarch)] == [0, 1]
    assert desk(table, "hook") == []


def test_a_skip_stops_at_an_attack_on_a_player_and_not_at_one_on_the_gms(table):
    use_rows(table, FLOOD | {"outcomes": [{"attack": 50}]})
    add_draw(table, table.domain("Abbey"), "flood")
    add_draw(table, table.ashford, "flood", signs=True)
    skip = table.gm.post(f"{table.path}/skips", {"months": 6, "stop_at_attack": True})
    assert skip["closed"] == 2
    assert skip["cause"].startswith("Month 2, Ashford: Battle: an attack by Raiders")
    assert table.robin.get(f"{table.path}/skips/{skip['id']}")["stop_at_attack"] is None
