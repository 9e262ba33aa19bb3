"""No form of the war room, a revolt or a battle acts on a fight that has moved on."""

import json
import re

import pytest

from tests.battles.test_pages import BANDS
from tests.support.armies import enlist, stir_up

WHY = {"reason": "Meanwhile"}
#: Nobody wins in a few rounds.
TOUGH = BANDS | {
    f"{side}.units.0.traits.{name}": value
    for side in ("attacker", "defender")
    for name, value in (("_on", "true"), ("hp", "500"))
}


@pytest.fixture
def battle(table, gm):
    """Its page after the approach."""
    return gm.open(f"{table.path}/war-room").submit("Play round by round", TOUGH).submit("Play the round")


def rounds(table, page):
    return table.gm.get(f"{page.path}/report")["standing"]["rounds"]


def battles(table):
    return table.gm.get(f"{table.path}/battles")["items"]


@pytest.mark.parametrize(
    ("button", "typed"),
    [
        ("Play the round", {}),
        ("Use our own dice", {}),
        ("Fight to the end", {}),
        ("Retreat: <b>Bandits</b>", {}),
        ("Settle the battle", {"winner": "defender", **WHY}),
        ("Abandon", {}),
    ],
)
def test_a_tab_that_shows_an_earlier_round_does_nothing(table, gm, battle, button, typed):
    gm.open(battle.path).submit("Play the round")
    page = battle.submit(button, typed)
    assert page.status == 409 and "That round has been played" in page.text
    assert rounds(table, battle) == 2 and [each["finished"] for each in battles(table)] == [False]
    assert page.submit(button, typed).status == 200


def test_typed_dice_and_overrides_are_never_used_for_a_further_round(table, battle):
    prompt = battle.submit("Use our own dice", {"overrides.0.impaired": "true"})
    assert "d4 showed 3" in prompt.submit("Enter the die", {"faces": "3 5"}).text
    page = prompt.submit("Enter the die", {"faces": "3 6"})
    assert "That round has been played" in page.text and rounds(table, battle) == 2
    assert page.value("overrides.0.impaired") == ""


def test_a_program_is_held_to_the_round_that_it_names(table, battle):
    def play(shown, expect=None):
        headers = {"Margrave-Shown": json.dumps({"rounds": shown})}
        return table.gm.post(f"{battle.path}/rounds", {}, expect, headers=headers)

    play(1)
    assert "That round has been played" in play(1, 409)["detail"]
    assert "A round has been undone" in play(3, 409)["detail"]
    assert rounds(table, battle) == 2


def test_the_gms_page_follows_the_battle_and_leaves_a_dice_prompt_alone(table, gm, battle):
    prompt = gm.open(f"{battle.path}?from_round=1").submit("Use our own dice")
    address, headers = re.search(r"hx-get=\"(.*?)\" hx-headers='(.*?)'", prompt.html).groups()
    assert gm.send("GET", address, headers=json.loads(headers)).status == 204
    table.gm.post(f"{battle.path}/rounds", {})
    assert "2 rounds so far" in gm.send("GET", address, headers=json.loads(headers)).text


@pytest.mark.parametrize("button", ["Fight at once", "Play round by round"])
@pytest.mark.parametrize(
    ("domain", "method", "call", "change"),
    [
        ("saltmarch", "POST", "units", {"name": "Relief", "count": 900}),
        ("saltmarch", "PUT", "engines", {"engine": "cannon", "count": 2}),
        ("saltmarch", "PUT", "wall", {"wall": {"material": "wood", "damage": 6}}),
        ("ashford", "POST", "units", {"name": "Recruits", "count": 5}),
    ],
)
def test_the_war_room_fights_only_the_forces_that_it_showed(table, gm, button, domain, method, call, change):
    enlist(table, table.ashford, 90)
    enlist(table, table.saltmarch, 60)
    page = gm.open(f"{table.path}/war-room?attacker_id={table.ashford}&defender_id={table.saltmarch}")
    table.gm.call(method, f"/domains/{getattr(table, domain)}/{call}", change | WHY)
    page = page.submit(button, {"stakes": "raid"})
    assert f"The forces of {domain.title()} have changed" in page.text and battles(table) == []
    page.submit(button)
    assert [each["stakes"] for each in battles(table)] == ["raid"]


@pytest.mark.parametrize("who", ["robin", "gm"])
@pytest.mark.parametrize("in_full", [False, True])
def test_a_revolt_is_fought_only_with_the_troops_that_its_odds_counted(table, request, who, in_full):
    stir_up(table, table.ashford)
    enlist(table, table.ashford, 10, "Watch")
    host = enlist(table, table.ashford, 40_000)
    page = request.getfixturevalue(who).open(f"{table.path}/domains/{table.ashford}")
    page = page.follow("The odds in full") if in_full else page
    table.gm.post(f"/domains/{table.ashford}/units/{host}/disband", {"count": 40_000})
    page = page.submit("Fight now")
    assert "The troops at home now number 10" in page.text and battles(table) == []
    page.submit("Fight now")
    assert len(battles(table)) == 1
