"""Whatever a GM can do in Discord is refused to a player, and to a GM who has since stepped down."""

import pytest

from api.discord.toolkit.commands import COMMANDS, name_of
from tests.desk.conftest import crowded, table  # noqa: F401
from tests.guards.discord_walker import GMS_ACTIONS, GMS_COMMANDS, DiscordWalker, game_at
from tests.support.coming import move_a_clock_that_is_gone
from tests.support.databases import moment, on_both_if_asked
from tests.support.discord import send_all
from tests.support.draws import BRIDGE, FLOOD, plant
from tests.support.maps import reveal
from tests.support.sieges import order_siege
from tests.support.sites import ask_for_hold, settle
from tests.support.stances import plant_conquest, warlord
from tests.support.treaties import propose

pytestmark = on_both_if_asked

ONLY_A_GM = "Only a GM can do this.", "Only the rulers of", "There is no such", "The books of"
#: It only repeats the question that its button was given.
ASKS = "api.discord.toolkit.confirming.ask"


@pytest.fixture
def everything(table, request):  # noqa: F811
    """One of each kind is on the desk."""
    table.gm.patch(table.path, {"hold_gazettes": True})
    move_a_clock_that_is_gone(table)
    plant(table, table.saltmarch, BRIDGE)
    order_siege(table, table.ashford, greywall := table.domain("Greywall"))
    request.getfixturevalue("crowded")
    plant(table, table.saltmarch, FLOOD)
    plant_conquest(table, warlord(table, stance="conqueror"), table.saltmarch)
    propose(table.sam, table.saltmarch, greywall)
    reveal(settle(table), ["0909"])
    ask_for_hold(table, table.robin, "Larkhold", "0909")
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-02-01T06:00:00Z"})
    return table


def gms_commands(guest):
    plain = [(name, {"user": guest} if name == "invite" else {}) for name in sorted(GMS_COMMANDS)]
    return [*plain, ("channel", {"use": "table"}), ("channel", {"reminder_hours": 3})]


def test_every_command_of_the_gms_says_so(backend):
    assert {name for name, it in COMMANDS.items() if name_of(it.handler) in GMS_ACTIONS} == GMS_COMMANDS


def test_only_a_gm_can_run_the_gms_commands_or_use_their_buttons(everything, bot, discord):
    table, walked = everything, set()  # noqa: F811
    kit = table.player("Kit", role="gm")
    gm, sam = bot.link(table, kit, "Kit"), bot.link(table, table.sam, "Sam")
    gm.run("channel", use="gm", where=gm.dm)
    gm.close_dms()
    send_all(bot.server)
    discord.take_refused()

    def refused(step, user):
        before = game_at(moment(bot.server))
        reply = step.take(user)
        assert reply.private and game_at(moment(bot.server)) == before, step.way
        return reply

    def check(steps):
        for step in steps:
            walked.add(step.action)
            step.before.restore()
            told = refused(step, sam)
            expected = "This was offered to somebody else." if step.pressed else ONLY_A_GM[0]
            assert told.text.startswith(expected) and set(told.buttons) <= {"Edit"}, (step.way, told)
            if step.action not in (None, ASKS):
                table.gm.patch(f"{table.path}/players/{kit.id}", {"role": "player"})
                told = refused(step, gm)
                assert told.text.startswith(ONLY_A_GM), (step.way, told)

    def most(action):
        return 40 if action.endswith(("open_item", ".ask", "listing.desk")) else 2

    walker = DiscordWalker(bot, gm, most)
    check(walker.run(gms_commands(discord.user("Guest"))))
    table.gm.post(f"{table.path}/pause")
    check(walker.run([("month resume", {})]))
    assert GMS_ACTIONS - walked == set()
    assert all(
        reply.choices == [] for _, reply in DiscordWalker(bot, sam, most).suggest([("invite", {})], ["Fen"])
    )


def test_a_player_can_act_for_no_domain_but_their_own(everything, bot):
    table = everything  # noqa: F811
    robin, sam = (bot.link(table, it, name) for it, name in ((table.robin, "Robin"), (table.sam, "Sam")))
    needed = {"order": {"focus": "growth"}, "steward": {"goal": "wealth"}, "letter": {"to": "Moor"}}
    needed |= {"treaty": {"to": "Moor", "bond": "peace"}}
    commands = [
        (name, needed.get(name, {}) | {"domain": "Ashford"}) for name, it in COMMANDS.items() if it.domain
    ]
    start = game_at(moment(bot.server))
    for step in DiscordWalker(bot, sam, lambda _: 3).run(commands):
        assert game_at(moment(bot.server)) == start, step.way
    for step in DiscordWalker(bot, robin, lambda _: 1).run([("status", {})]):
        if step.pressed:
            step.before.restore()
            assert step.take(sam).text.startswith("This was offered to somebody else."), step.way
            assert game_at(moment(bot.server)) == game_at(step.before), step.way
