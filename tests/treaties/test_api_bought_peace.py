"""A peace whose tribute has turned back an army."""

import pytest

from tests.support.armies import enlist, march
from tests.support.sieges import lay_siege
from tests.support.treaties import PEACE, act, bind, paying, propose

PRICE = PEACE | paying(amount=100)


def seen(table, member, treaty):
    return member.get(f"{table.path}/treaties/{treaty['id']}")


def test_who_buys_off_a_siege_pays_for_twelve_closes(table):
    lay_siege(table)
    treaty, kit = bind(table, table.saltmarch, table.ashford, PRICE), table.player("Kit")
    refusal = act(table.sam, table.saltmarch, treaty, "break", 422)["detail"]
    assert "the payer is held to it until month 13 has closed" in refusal
    assert [seen(table, it, treaty)["held"] for it in (table.sam, kit)] == ["proposer", None]
    assert "army" not in seen(table, kit, treaty)["standing"]
    table.gm.post(f"{table.path}/skips", {"months": 11})
    act(table.sam, table.saltmarch, treaty, "break", 422)
    table.close()
    assert act(table.sam, table.saltmarch, treaty, "break")["broken_by"] == "proposer"


def test_the_payee_can_break_it_and_an_older_tribute_to_a_friend_does_not_come_first(table):
    friend = table.domain("Friend")
    bind(table, table.saltmarch, friend, paying(amount=4000))
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 50), travel=3)
    table.close()
    treaty = bind(table, table.saltmarch, table.ashford, PRICE)
    assert act(table.robin, table.ashford, treaty, "break")["held"] == "proposer"
    table.close()
    assert [table.books(it)["treasury"] for it in (table.ashford, friend)] == [5100, 9900]


@pytest.mark.parametrize("payer_marches", [False, True])
def test_with_no_army_of_the_payees_abroad_the_payer_is_free(table, payer_marches):
    if payer_marches:
        lay_siege(table, table.saltmarch, table.ashford)
    treaty = bind(table, table.saltmarch, table.ashford, PRICE)
    assert act(table.sam, table.saltmarch, treaty, "break")["broken_by"] == "proposer"


def test_the_proposal_warns_of_it(table):
    proposal = propose(table.sam, table.saltmarch, table.ashford, PRICE)
    assert "the payer cannot break it for 12 closes" in proposal["standing"]
