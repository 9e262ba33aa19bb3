"""Dilemmas, sieges, revolts and stewards."""

from tests.support.armies import enlist, stir_up
from tests.support.discord_replies import LONGEST_NAME, read_through, said
from tests.support.draws import BRIDGE, dilemmas, pose, use_rows
from tests.support.sieges import choose, lay_siege, siege_of


def answer(table):
    return dilemmas(table, table.ashford)[0]["answer"]


def choice(table, role):
    sides = siege_of(table, table.saltmarch)["standing"]["sides"]
    return next(it["choice"] for it in sides if it["role"] == role)


def plan(table):
    return table.gm.get(f"/domains/{table.ashford}/plan")["plan"]


def test_a_dilemma_is_answered_changed_and_withdrawn(table, robin):
    assert said(robin.run("dilemma")) == "No dilemma waits for an answer."
    use_rows(table)
    address = pose(table, table.ashford)
    card = robin.press(robin.run("status"), "Dilemma: The troll’s toll")
    assert "Pay it · Costs 1,500s\n- SIZ rises from 5 to 6." in said(card)
    robin.press(card, "Pay it · 1,500s")
    assert ("Robin chose Pay it, for 1,500s" in said(card), answer(table)) == (True, 1)
    robin.press(card, "Withdraw")
    assert answer(table) is None
    table.gm.put(address, {"option": 3})
    assert "GM has since answered" in said(robin.press(card, "Wait"))
    assert answer(table) == 3


def test_a_long_dilemma_is_read_page_by_page(table, robin):
    use_rows(table, BRIDGE | {"title": LONGEST_NAME, "text": "troll " * 300})
    pose(table, table.ashford)
    card = robin.run("dilemma")
    assert "".join(read_through(robin, card)).count("troll") == 300
    robin.press(card, "Wait")
    assert answer(table) == 2


def test_each_side_of_a_siege_sees_both_supplies_and_chooses(table, robin, sam):
    assert said(sam.run("siege")) == "This domain has no part in a siege."
    siege = lay_siege(table, supplied=True)
    card = sam.press(sam.run("status"), "Siege of Saltmarch")
    assert "Defenders’ Supplies 3 · Besiegers’ Supplies 3" in said(card)
    assert "hunger takes the place in 4.7 months" in said(card)
    assert "The odds of the sally" in said(card)
    question = sam.press(card, "Surrender")
    assert (said(question).startswith("Surrender Saltmarch"), choice(table, "defender")) == (True, None)
    card = sam.press(question, "Surrender")
    assert choice(table, "defender") == "surrender"
    camp = robin.run("siege")
    assert (camp.buttons, "will surrender" in said(camp)) == (["Hold", "Assault", "Withdraw"], False)
    choose(table.gm, table.ashford, siege, "hold")
    assert "GM has since chosen to hold" in said(robin.press(camp, "Assault"))
    sam.press(card, "Take it back")
    assert (choice(table, "defender"), choice(table, "besieger")) == (None, "hold")


def test_a_revolt_is_fought_only_with_the_troops_that_were_shown(table, robin):
    stir_up(table, table.ashford)
    enlist(table, table.ashford, 40_000)
    question = robin.press(robin.press(robin.run("status"), "Revolt"), "Fight now")
    enlist(table, table.ashford, 1, "Late")
    assert "so nothing was fought" in said(robin.press(question, "Fight now"))
    card = robin.press(robin.run("status"), "Revolt")
    assert "Chance of holding 100%" in said(card)
    assert "The field goes to Ashford" in said(robin.press(robin.press(card, "Fight now"), "Fight now"))
    assert table.books(table.ashford)["revolts"] == []


def test_a_steward_is_appointed_and_dismissed_and_takes_no_plan_unasked(table, robin):
    card = robin.press(robin.run("steward"), "Steward for wealth")
    assert plan(table)["steward"] == "wealth"
    robin.press(card, "Dismiss")
    assert plan(table) is None
    table.robin.put(f"/domains/{table.ashford}/plan", {"sequence": [{"focus": "growth"}]})
    question = robin.run("steward", goal="growth")
    assert ("Growth every month" in said(question), plan(table)["steward"]) == (True, None)
    robin.press(question, "Steward for growth")
    assert plan(table)["steward"] == "growth"
