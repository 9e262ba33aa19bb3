import hashlib

import pytest
from sqlalchemy import update

from domains.rules.dice.published import PublishedDice, discrepancies
from domains.storage.queries.journal import JOURNAL
from domains.storage.tables.campaigns import MonthRow


@pytest.fixture
def closed(table):
    for domain_id in (table.ashford, table.saltmarch):
        table.order(domain_id, "taxation")
    table.close({f"{table.ashford}/unrest/1": 17})


def test_an_open_month_shows_its_commitment_and_never_its_seed(table, gm, database):
    with database.reading() as db:
        seed = db.get_one(MonthRow, (table.id, 1)).seed
    for path in ("/dice", "/months/1/dice.json"):
        html = gm.open(table.path + path).html
        assert seed not in html
        assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() in html
    gm.open(f"{table.path}/dice?month=2", expect=404)


def test_a_player_checks_only_the_rolls_that_they_may_see(table, robin, gm, closed):
    page = robin.open(f"{table.path}/dice")
    assert "These dice check out" in page.text
    assert f"Ashford Unrest d20 {table.ashford}/unrest/1 17" in page.text
    assert table.saltmarch not in page.html
    saved = PublishedDice.model_validate_json(page.follow("Download the dice").html)
    assert (len(saved.rolls), discrepancies(saved)) == (1, [])
    assert "all 2 rolls" in gm.open(page.path).text


def test_a_noted_commitment_is_compared(table, robin, closed):
    noted = table.robin.get(f"{table.path}/months/1/dice")["commitment"]
    assert "commitment that you noted, and" in robin.open(f"{table.path}/dice?noted={noted.upper()}").text
    table.close()
    page = robin.open(f"{table.path}/dice?month=2&noted={noted}")
    assert "not the one that you noted" in page.text
    assert "noted=" not in next(href for href, text in page.links if "Month 1" in text)


def test_a_roll_that_the_seed_does_not_give_is_named(table, robin, closed, database):
    label = f"{table.ashford}/unrest/1"
    with database.writing() as db:
        changed = update(JOURNAL).values(rolls=f'[["{label}", 20, 3]]')
        db.connection().execute(changed.where(JOURNAL.c.rolls.contains(label)))
        db.commit()
    assert (
        f"do not check out. {label} shows 3, but the seed gives 17." in robin.open(f"{table.path}/dice").text
    )


def test_what_is_no_commitment_is_a_mistake_and_no_verdict_on_the_dice(table, robin, closed):
    table.close()
    page = robin.open(f"{table.path}/dice?month=1&noted=abc", expect=422)
    assert "The dice of month 1" in page.text
    assert "beforehand A commitment is 64 characters" in page.text
    assert (page.value("noted"), "check out" in page.text) == ("abc", False)
