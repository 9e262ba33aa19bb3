import pytest

from domains.rules.dice.published import PublishedDice, discrepancies
from tests.support.characters import GIANT, WEAKLING, ranks


def test_a_domain_takes_its_rulers_name_and_passes_to_the_heir(table, characters):
    ada, bram = characters.make("Ada", table.robin), characters.make("Bram", table.robin)
    throne = f"/domains/{table.ashford}/throne"
    table.robin.put(throne, {"ruler_id": ada, "heir_id": bram})
    characters.edit(ada, name="Ada the Bold")
    assert table.sam.get(f"/domains/{table.ashford}")["ruler"] == "Ada the Bold"
    assert table.sam.get(characters.path(ada))["rules"] == [{"id": table.ashford, "name": "Ashford"}]
    table.sam.get(throne, expect=403)
    table.gm.post(characters.path(ada, "/death"), {"reason": "Old age"})
    assert table.books(table.ashford)["ruler"] == "Bram"
    reign = {"ruler": {"id": bram, "name": "Bram", "label": "Bram"}, "heir": None, "secret_heir": False}
    assert table.robin.get(throne) == reign
    table.gm.post(characters.path(bram, "/death"), {"reason": "Grief"})
    assert table.books(table.ashford)["ruler"] == ""
    assert "needs a new ruler" in table.gm.get(f"{table.path}/events?kind=decision")["items"][-1]["text"]


def test_a_player_can_change_the_ruler_and_keep_an_heir_whom_they_may_not_know(table, characters):
    ada, bram = characters.make("Ada", table.robin), characters.make("Bram", table.robin)
    changeling, throne = characters.make("Changeling", hidden=True), f"/domains/{table.ashford}/throne"
    table.gm.put(throne, {"ruler_id": ada, "heir_id": changeling})
    seen = table.robin.put(throne, {"ruler_id": bram, "keep_heir": True})
    assert (seen["ruler"]["id"], seen["heir"], seen["secret_heir"]) == (bram, None, True)
    assert table.gm.get(throne)["heir"]["id"] == changeling
    table.gm.put(throne, {"ruler_id": changeling, "keep_heir": True}, expect=422)
    assert table.robin.put(throne, {"ruler_id": None, "keep_heir": True})["secret_heir"] is False


def test_a_player_crowns_only_their_own_and_a_correction_ends_a_reign(table, characters):
    ada, throne = characters.make("Ada", table.sam), f"/domains/{table.ashford}/throne"
    table.robin.put(throne, {"ruler_id": ada}, expect=403)
    table.gm.put(throne, {"ruler_id": ada})
    table.gm.patch(f"/domains/{table.ashford}", {"ruler": "A regent", "reason": "A coup"})
    assert characters.get(ada)["rules"] == []
    table.gm.put(throne, {"ruler_id": ada})
    assert table.books(table.ashford)["ruler"] == "Ada"


def test_money_moves_through_the_ledger_once_the_gm_has_approved(table, characters):
    ada = table.robin.post(characters.all, {"name": "Ada", "sheet": {"purse": 15}})["id"]

    def move(amount, domain=table.ashford, expect=None):
        transfer = {"domain_id": domain, "amount": amount}
        return table.robin.post(characters.path(ada, "/transfers"), transfer, expect=expect)

    assert "approved" in move(15, expect=403)["detail"]
    characters.edit(ada, approved=True)
    move(16, expect=422)
    move(-5001, expect=422)
    move(-1, table.saltmarch, expect=403)
    assert move(15)["sheet"]["purse"] == 0
    assert move(-100)["sheet"]["purse"] == 100
    assert table.books(table.ashford)["treasury"] == 4915
    table.assert_ledgers_balance()


def test_an_army_follows_its_commanders_wounds_and_death(table, characters):
    ada = characters.make("Ada", table.robin, sheet={"hp": 6, "willpower": 15, "kit": ["sword"]})
    table.robin.put(characters.path(ada, "/army"), {"domain_id": table.saltmarch}, expect=403)
    table.robin.put(characters.path(ada, "/army"), {"domain_id": table.ashford, "commander": True})
    (unit,) = ranks(table)
    assert (unit.id, unit.traits.hp, unit.traits.wil, unit.traits.commander) == (ada, 6, 15, True)
    characters.edit(ada, sheet={"hp_lost": 4})
    assert ranks(table)[0].traits.hp == 2
    characters.edit(ada, sheet={"critical": True})
    assert ranks(table) == ()
    table.close()
    assert ranks(table)[0].traits.hp == 6
    table.gm.post(characters.path(ada, "/advances"), {"advance": {"no_feature": True}, "dice": [3, 1, 1, 20]})
    assert (ranks(table)[0].traits.hp, ranks(table)[0].traits.wil) == (9, 16)
    assert table.gm.post(characters.path(ada, "/death"), {"reason": "Plague"})["army"] is None
    assert ranks(table) == ()


def test_another_systems_character_is_a_champion_unless_the_gm_says_otherwise(table, characters):
    army = characters.path(characters.make("Ada", table.robin, system="solas"), "/army")
    table.robin.put(army, {"domain_id": table.ashford})
    assert (ranks(table)[0].tier, ranks(table)[0].traits.hp) == ("champion", None)
    terms = {"domain_id": table.ashford, "profile": {"traits": {"hp": 20}}}
    table.robin.put(army, terms, expect=403)
    table.gm.put(army, {**terms, "profile": {"kit": ["ray gun"]}}, expect=422)
    table.gm.put(army, terms)
    table.robin.put(army, {"domain_id": table.ashford, "commander": True})
    assert ranks(table)[0].traits.hp == 20
    table.sam.delete(army, expect=403)
    table.robin.delete(army)
    assert ranks(table) == ()


def test_a_month_heals_with_its_own_dice_and_the_same_after_an_undo(table, characters):
    ada = characters.make(
        "Ada", table.robin, system="opend6", sheet={"might": "8D", "wound": "incapacitated"}
    )
    bram = characters.make("Bram", system="solas", sheet={"heart_lost": 5})
    table.close()
    healed, dice = characters.sheet(ada), table.gm.get(f"{table.path}/months/1/dice")
    assert (healed["wound"], characters.sheet(bram)["heart_lost"]) == ("unharmed", 0)
    assert any(roll["label"].startswith(f"{ada}/healing/") for roll in dice["rolls"])
    assert discrepancies(PublishedDice(**dice)) == []
    assert table.robin.get(characters.path(ada, "/log"))["items"][0]["kind"] == "healing"
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon"})
    assert characters.sheet(ada)["wound"] == "incapacitated"
    table.close()
    assert (characters.sheet(ada), table.gm.get(f"{table.path}/months/1/dice")) == (healed, dice)


def test_a_wound_after_a_quiet_month_still_heals(table, characters):
    ada = characters.make("Ada", sheet={})
    table.close()
    characters.edit(ada, sheet={"hp_lost": 2})
    table.close()
    assert characters.sheet(ada)["hp_lost"] == 0


@pytest.mark.parametrize(
    ("rebel", "loyal", "status"), [(WEAKLING, GIANT, "active"), (GIANT, WEAKLING, "usurped")]
)
def test_a_duel_of_champions_decides_a_revolt(table, characters, rebel, loyal, status):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    (revolt,) = table.books(table.ashford)["revolts"]
    stake = {"domain_id": table.ashford, "revolt_id": revolt["id"]}
    champion = characters.make("Ada", table.robin, sheet=loyal)
    characters.start({"sheet": rebel, "count": 2}, champion, stake=stake, expect=422)
    fight = characters.start({"sheet": rebel}, champion, stake=stake, run_to_end=True)
    assert table.sam.get(characters.at(fight))["stake"] is None
    assert table.books(table.ashford)["revolts"]
    table.gm.post(characters.at(fight, "/apply"))
    books = table.books(table.ashford)
    assert (books["status"], books["revolts"]) == (status, [])
    assert characters.start({"sheet": rebel}, {"sheet": loyal}, stake=stake, expect=409)["detail"]
