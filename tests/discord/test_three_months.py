"""Three players and a GM play three months from Discord, and then the same months through the API.

No column is set aside and no id is mapped. Times are equal because the clock moves alike in both games, and
ids and dice because each deed draws them from the same seed. Only the server's own tables differ, which no
export holds: the bot's buttons, its queue, and the replies that are kept for idempotency.
"""

import random
import secrets
from contextlib import contextmanager

import pytest

from tests.guards.routes import operations
from tests.guards.walker import said as whole
from tests.guards.world import World
from tests.support.armies import enlist, march
from tests.support.cast import Table
from tests.support.discord_replies import follow, open_on_the_desk, said
from tests.support.draws import add_draw, use_rows
from tests.support.maps import give_map, place, reveal
from tests.support.sieges import give_wall
from tests.support.treaties import act, propose

# Its one lock keeps the bot's own writing from coming between a deed and its seed.
pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


class Frontier(Table):
    """All are rich and well guarded, and the dice draw only windfalls, so no roll can spoil a deed."""

    rows, restore = World.rows, World.restore

    def __init__(self, web):
        super().__init__(web, preset="frontier", schedule="0 18 * * 0")
        self.kit = self.player("Kit")
        self.fen, self.moor = self.domain("Fen", player_id=self.kit.id), self.domain("Moor")
        self.gm.patch(self.path, {"hold_gazettes": True})
        give_map(self)
        reveal(self, [f"{column:02}{row:02}" for column in range(1, 13) for row in range(1, 13)])
        for key, name in ((self.ashford, "0303"), (self.saltmarch, "0503"), (self.fen, "0305")):
            place(self, key, name)
            self.gm.post(f"/domains/{key}/grants", {"amount": 200_000, "reason": "Of old"})
            enlist(self, key, 3000, "Guard")
        place(self, self.moor, "0404")
        give_wall(self, self.moor)
        enlist(self, self.moor, 10, "Garrison")
        self.host_id = enlist(self, self.ashford, 400, "Host")
        self.riders = enlist(self, self.saltmarch, 50, "Riders")
        use_rows(self)
        add_draw(self, self.ashford, "toll")
        self.flood = add_draw(self, self.saltmarch, "flood")

    def first(self, listing):
        """The id of the first that the GM finds listed there."""
        return self.gm.get(f"{self.path}/{listing}")["items"][0]["id"]


def month_1(t, deed):
    robin, sam, kit, gm = t.robin, t.sam, t.kit, t.gm
    ashford, saltmarch, fen = (f"/domains/{key}" for key in (t.ashford, t.saltmarch, t.fen))
    deed(robin, ["order", "Taxation"], lambda: t.order(t.ashford, "taxation", robin))
    deed(
        robin,
        ["kit", ("Equip", "Host"), ("Its kit", "Spear", "Shield"), "Equip for"],
        lambda: robin.put(f"{ashford}/units/{t.host_id}/kit", {"kit": ["spear", "shield"]}),
    )
    deed(
        robin,
        ["march", ("Target", "Moor"), ("Aim", "Besiege"), ("Troops", "Host"), "Order the march"],
        lambda: march(robin, t.ashford, "besiege", t.moor, t.host_id, supplied=True),
    )
    deed(
        gm,
        ["desk march", "With a word", {"A word": "Go with care"}],
        lambda: gm.post(
            f"{ashford}/marches/{t.first('marches')}/answer", {"agree": True, "reason": "Go with care"}
        ),
    )
    deed(robin, ["ready"], lambda: robin.put(f"{t.path}/months/1/ready", {"ready": True}))

    deed(sam, ["order"], lambda: t.order(t.saltmarch, "conscription", sam), focus="conscription")

    def arm_the_levy():
        most = sam.get(f"{saltmarch}/options")["levy_limits"]
        levy = [
            {"name": f"{tier.title()}s of month 1", "tier": tier, "count": most[tier]}
            for tier in ("conscript", "soldier")
        ]
        t.order(t.saltmarch, "conscription", sam, levy=[levy[0] | {"kit": ["spear"]}, levy[1]])

    deed(sam, ["order", "Name and arm", ("Arm", "Conscripts"), ("Its kit", "Spear")], arm_the_levy)
    deed(
        sam,
        ["build", "Order the work"],
        lambda: sam.post(f"{saltmarch}/projects", {"structure": "hovel"}),
        structure="hovel",
    )
    deed(
        sam,
        ["letter", {"From": "Will you trade?"}],
        lambda: sam.post(
            f"{saltmarch}/letters", {"to": t.moor, "subject": "Salt", "text": "Will you trade?"}
        ),
        to="Moor",
        subject="Salt",
    )
    deed(
        gm,
        ["desk letter", "Reply", {"Reply": "At a price."}],
        lambda: gm.post(f"{t.path}/letters/{t.first('letters')}/reply", {"text": "At a price."}),
    )
    for name, key, bond, terms in (
        ("Fen", t.fen, "alliance", {"alliance": True}),
        ("Moor", t.moor, "peace", {"peace": True}),
    ):
        deed(
            sam,
            ["treaty"],
            lambda key=key, terms=terms: propose(sam, t.saltmarch, key, terms),
            to=name,
            bond=bond,
        )

    def answer(by, key, **answer):
        (proposal,) = by.get(f"/domains/{key}/treaties?status=proposed")["items"]
        act(by, key, proposal, "answer", **answer)

    deed(kit, ["status", "Treaty with Saltmarch", "Accept"], lambda: answer(kit, t.fen, agree=True))
    deed(
        gm,
        ["desk treaty", "Decline", {"Reason": "Not now"}],
        lambda: answer(gm, t.moor, agree=False, reason="Not now"),
    )

    def in_the_petition(by, verb, body):
        return lambda: by.post(f"{t.path}/petitions/{t.first('petitions')}/{verb}", body)

    deed(kit, ["steward", "Steward for wealth"], lambda: kit.put(f"{fen}/plan", {"steward": "wealth"}))
    deed(kit, ["petition", {"What": "Dwarves?"}], lambda: kit.post(f"{fen}/petitions", {"text": "Dwarves?"}))
    deed(
        gm,
        ["desk petition", "Ask back", {"Your": "How many?"}],
        in_the_petition(gm, "ask", {"text": "How many?"}),
    )
    deed(
        kit,
        ["status", "Petition", "Reply", {"Your": "Forty"}],
        in_the_petition(kit, "reply", {"text": "Forty"}),
    )
    outcomes = [{"money": -800}, {"troops": 40}]
    deed(
        gm,
        ["desk petition", "Answer", {"Your words": "They come.", "Money": "-8g", "Troops": "40"}],
        in_the_petition(gm, "answer", {"text": "They come.", "outcomes": outcomes}),
    )
    deed(gm, ["desk draws", "2. Saltmarch", "Veto"], lambda: gm.delete(t.flood))
    deed(gm, ["month extend", "Extend by 2 days"], lambda: gm.post(f"{t.path}/extend", {"days": 2}), days=2)


def month_2(t, deed):
    robin, sam, kit, gm = t.robin, t.sam, t.kit, t.gm
    ashford, saltmarch = f"/domains/{t.ashford}", f"/domains/{t.saltmarch}"

    def choose(by, key, choice):
        return lambda: by.put(f"/domains/{key}/sieges/{t.first('sieges')}/choice", {"choice": choice})

    deed(gm, ["desk gazette", "Publish"], lambda: gm.post(f"{t.path}/gazettes/publish", {}))
    deed(
        robin,
        ["order", "Funding", "Growth"],
        lambda: t.order(t.ashford, "funding", robin, extra_focus="growth"),
    )
    deed(
        robin,
        ["dilemma", "Pay it"],
        lambda: robin.put(f"{ashford}/dilemmas/{t.first('dilemmas')}/answer", {"option": 1}),
    )
    deed(robin, ["siege", "Hold"], choose(robin, t.ashford, "hold"))
    deed(gm, ["desk siege", "Surrender", "Surrender"], choose(gm, t.moor, "surrender"))
    deed(gm, ["desk hook", "Let it pass"], lambda: gm.delete(f"{t.path}/hooks/{t.first('hooks')}"))
    deed(gm, ["desk order", "Growth"], lambda: t.order(t.saltmarch, "growth"))
    deed(
        sam,
        ["kit", ("Buy", "Catapult"), {"How many": "2"}],
        lambda: sam.post(f"{saltmarch}/engines/buy", {"engine": "catapult", "count": 2}),
    )
    deed(
        sam,
        ["letters", ("Read", "New"), "Reply", {"Your": "Name it."}],
        lambda: sam.post(f"{t.path}/letters/{t.first('letters')}/reply", {"text": "Name it."}),
    )
    deed(
        gm, ["desk letter", "Set aside"], lambda: gm.post(f"{t.path}/letters/{t.first('letters')}/set-aside")
    )
    hold = {"name": "Larkhold", "hex": "1111"}
    deed(kit, ["hold"], lambda: kit.post(f"{t.path}/holds", hold), **hold)
    deed(
        gm,
        ["desk petition", "Found it", {"Treasury": "500"}],
        lambda: gm.post(f"{t.path}/petitions/{t.first('petitions')}/found", {"treasury": 500}),
    )
    deed(gm, ["month pause", "Pause"], lambda: gm.post(f"{t.path}/pause"))
    deed(gm, ["month resume", "Resume"], lambda: gm.post(f"{t.path}/resume"))


def month_3(t, deed):
    robin, sam, kit = t.robin, t.sam, t.kit
    saltmarch = f"/domains/{t.saltmarch}"
    deed(robin, ["order", "Ashford"], lambda: t.order(t.ashford, "growth", robin), focus="growth")
    deed(robin, ["order"], lambda: t.order(t.moor, "prosperity", robin), focus="prosperity", domain="Moor")
    deed(kit, ["steward", "Fen", "Dismiss"], lambda: kit.delete(f"/domains/{t.fen}/plan"))
    deed(sam, ["order", "Taxation"], lambda: t.order(t.saltmarch, "taxation", sam))
    deed(sam, ["order", "Withdraw"], lambda: sam.delete(f"{saltmarch}/orders/3"))
    deed(
        sam,
        ["march", ("Troops", "Riders"), "Order the march"],
        lambda: march(sam, t.saltmarch, "aid", t.fen, t.riders),
        target="Fen",
        aim="aid",
    )
    deed(
        sam,
        ["marches", ("Open", "Saltmarch"), "Call off", "Call off"],
        lambda: sam.delete(f"{saltmarch}/marches/{sam.get(f'{saltmarch}/marches')['items'][0]['id']}"),
    )


class Game:
    """Plays the months, with each deed done in one way."""

    def __init__(self, table, clock, do):
        self.table, self.clock, self.do, self.deeds = table, clock, do, 0

    def deed(self, member, steps, call, **options):
        self.deeds += 1
        self.clock.advance(minutes=7)
        self.do(member, steps, call, options)

    def play(self):
        for number, month in enumerate((month_1, month_2, month_3), 1):
            month(self.table, self.deed)
            self.deed(self.table.gm, ["month close", f"Close month {number}"], self.table.close)


def exports(table):
    """Every file of the campaign and of its domains, as each member gets it."""
    ends, domains = (".csv", ".md", ".zip"), table.gm.get(f"{table.path}/domains")["items"]
    routes = [
        path for method, path in operations(table.web.app).values() if method == "GET" and path.endswith(ends)
    ]
    paths = {
        path.replace("{campaign_id}", table.id).replace("{domain_id}", domain["id"])
        for path in routes
        for domain in domains
    }
    members = {"GM": table.gm, "Robin": table.robin, "Sam": table.sam, "Kit": table.kit}
    replies = {
        (name, path): it.raw("GET", path) for path in paths if "{" not in path for name, it in members.items()
    }
    return {key: whole(reply) for key, reply in replies.items() if reply.is_success}


def test_three_months_from_discord_export_as_they_do_through_the_api(web, bot, discord, clock, monkeypatch):
    chance, writing = random.Random(1), web.server.database.writing
    monkeypatch.setattr(secrets, "token_bytes", lambda count=None: chance.randbytes(count or 32))
    table = Frontier(web)
    users = {table.gm: bot.link(table, table.gm, "Gwen")}
    for member, name in ((table.robin, "Robin"), (table.sam, "Sam"), (table.kit, "Kit")):
        users[member] = discord.user(name)
        users[table.gm].run("invite", user=users[member], seat=name)
        follow(users[member].run("join"), "Accept")
    start, began = table.rows(), clock.now

    @contextmanager
    def writing_with_the_deeds_seed():
        with writing() as db:
            chance.seed(game.deeds)
            yield db

    def from_discord(member, steps, _, options):
        command, *steps = steps
        user, kind = users[member], command.removeprefix("desk ")
        reply = follow(
            user.run(command, **options) if kind == command else open_on_the_desk(user, kind), *steps
        )
        told.append(said(reply))

    game, told = Game(table, clock, from_discord), []
    monkeypatch.setattr(web.server.database, "writing", writing_with_the_deeds_seed)
    with monkeypatch.context() as offline:
        offline.setattr(web, "send", lambda *asked, **_: pytest.fail(f"{asked} was opened."))
        game.play()
        sam = users[table.sam]
        assert said(sam.run("report")).startswith("Saltmarch, month 3")
        assert "Month 1" in said(sam.run("gazette", month=1))
        assert sam.run("map").files["map-4.png"].startswith(b"\x89PNG")
    played = exports(table)

    bot.stop()
    table.restore(start)
    game, clock.now = Game(table, clock, lambda _, __, call, ___: call()), began
    game.play()
    called = exports(table)
    assert played.keys() == called.keys()
    for key in sorted(played, key=lambda key: "events" not in key[1]):
        assert played[key].splitlines() == called[key].splitlines(), (key, told)

    assert table.month == 4
    assert {
        f"{table.path}/{name}" for name in ("archive.zip", "events.csv", "ledger.csv", "letters.csv")
    } <= {path for _, path in played}
    ruled = {it["name"]: it["players"][0]["name"] for it in table.gm.get(f"{table.path}/domains")["items"]}
    assert ruled == {"Ashford": "Robin", "Moor": "Robin", "Saltmarch": "Sam", "Fen": "Kit", "Larkhold": "Kit"}
    table.assert_ledgers_balance()
