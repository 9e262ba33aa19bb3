"""All that the bot tells Sam, for the test by difference."""

from api.discord.toolkit.commands import ACTIONS
from domains.services.discord.invitations import NewInvitation, invite_user
from domains.services.discord.links import User
from domains.storage.queries.matching import all_matching
from domains.storage.tables.notices import WebhookRow
from tests.guards.discord_walker import GMS_ACTIONS, GMS_COMMANDS, DiscordWalker, shown
from tests.guards.world import WHY
from tests.support.armies import enlist, march
from tests.support.databases import moment
from tests.support.discord import send_all
from tests.support.post import letter, petition
from tests.support.sieges import give_wall, plant_siege
from tests.support.treaties import bind

#: Hidden from Sam, by the names that they have on either side. Barrow is there on one side only.
UNKNOWN = "Wolfden", "Adderpit", "Barrow"
#: The beginnings of those, and of a secret site, unit and member. "e" finds nearly everything.
TYPED = "", "e", "Wolf", "Barr", "Soon", "Newcomer"
#: Only a button that turns a page names these. ``revolts.fight`` and /march call them directly.
UNREACHED = {"api.discord.revolts.report", "api.discord.march_orders.show"}


def commands(w, guest):
    """Every command must be here. Each that takes a domain is also aimed at those of others."""
    home = {"domain": w.saltmarch}
    others = [{"domain": each} for each in (w.ashford, w.lair, *UNKNOWN)]
    targets = w.unktar, w.fen, w.mistkeep, w.lair, *UNKNOWN, w.ids["site_id"], w.tower, w.pit

    def anywhere(*own, **needed):
        return [*(home | needed | each for each in own or [{}]), *(needed | each for each in others)]

    return {
        **{name: [{}] for name in GMS_COMMANDS},
        "invite": [{"user": guest, "domain": each} for each in UNKNOWN],
        "status": [{}],
        "ready": [{}],
        "order": [*anywhere({}, {"focus": "conscription"}), {}],
        "report": [*anywhere({}, {"month": w.month}), {"domain": "High Eyrie"}],
        "gazette": [{}, {"month": 1}],
        "dilemma": anywhere(),
        "siege": [*anywhere(), {"domain": "High Eyrie"}, {"domain": w.greywall}],
        "steward": anywhere(),
        "kit": anywhere({}, {"unit": w.foot}),
        "build": anywhere(
            {"structure": "wall"},
            {"structure": "hovel"},
            {},
            *({"structure": "road", "route": each} for each in ("0603 0703", "0603 1203")),
        ),
        "march": anywhere(
            {"target": w.ashford, "aim": "besiege"},
            {"target": w.ashford, "aim": "raid"},
            {"target": w.ashford, "aim": "join"},
            {},
            *({"target": each} for each in targets),
        ),
        "marches": anywhere(),
        "letter": anywhere(*({"to": each} for each in (w.ashford, w.lair, *UNKNOWN)), to=w.fen),
        "letters": [{}],
        "petition": anywhere(),
        "petitions": [{}],
        "hold": [{"name": name, "hex": "0108"} for name in ("Wrenhold", *UNKNOWN)]
        + [{"name": "Newhold", "hex": each} for each in ("0703", "1414", "2222")],
        "treaty": anywhere(*({"to": each} for each in (w.unktar, w.lair, *UNKNOWN)), to=w.fen, bond="liege"),
        "treaties": [{}],
        "map": [{}, *({"around": each} for each in ("1414", "2222"))],
        "notify": [{}],
        "players": [{}],
        "unlink": [{}, {"seat": "Robin"}],
        "link": [{"code": "ABCD-EFGH"}],
        "join": [{}],
        "campaign": [{}],
        "pages": [{}],
    }


def _most(action):
    """Each thing in a list of letters, treaties and the like is opened."""
    lists = "letters.pick", "petitions.pick", "treaties.pick", "marches.pick", "march_orders.change", ".ask"
    return 12 if action.endswith(lists) else 3


class SamOnDiscord:
    def __init__(self, world, bot, chance):
        self.world, self.bot, self.chance = world, bot, chance
        self.user, self.guest = bot.link(world, world.sam, "Sam"), bot.discord.user("Guest")
        self.user.press(self.user.run("notify"), "Send me everything")
        self.walked, self.suggested = set(), set()

    @property
    def unwalked(self):
        """The GMs' own are walked by test_discord_roles.py."""
        return ACTIONS.keys() - GMS_ACTIONS - UNREACHED - self.walked

    def look(self, deep):
        """By the way that leads to each reply. It leaves the world as it was."""
        start, seen = moment(self.bot.server), {}
        self.chance.seed("Sam's affairs")
        if deep:
            self._give_sam_something_of_everything()
        messages = self._direct_messages()
        seen["direct messages"] = "\n".join(str(each.body) for each in messages)
        walker = DiscordWalker(self.bot, self.user, _most, lambda: self.chance.seed("look"))
        typed = [(name, it) for name, each in commands(self.world, self.guest).items() for it in each]
        for steps in (walker.run(typed, deep), walker.follow("A direct message", messages * deep)):
            for number, step in enumerate(steps):
                self.walked.add(step.action)
                seen[f"{number} {step.way}"] = shown(step.reply)
        own = [
            (name, it)
            for name, it in typed
            if it.get("domain") in (None, self.world.saltmarch, self.world.ashford)
        ]
        seen |= {way: shown(reply) for way, reply in walker.suggest(own, TYPED if deep else TYPED[:2])}
        start.restore()
        return seen

    def _give_sam_something_of_everything(self):
        """The hidden domain besieges Sam's second one and offers aid, and rebels rise in the first."""
        w = self.world
        eyrie = next(it["id"] for it in w.sam.get(f"{w.path}/domains")["items"] if it["name"] == "High Eyrie")
        w.gm.post(f"/domains/{w.saltmarch}/grants", {"amount": 90_000, **WHY})
        w.gm.put(f"/domains/{w.saltmarch}/engines", {"engine": "catapult", "count": 2, **WHY})
        enlist(w, w.saltmarch, 500, "Pikes")
        give_wall(w, eyrie)
        enlist(w, eyrie, 5, "Eaglets")
        assert plant_siege(w, w.lair, eyrie, enlist(w, w.lair, 200, "Sappers"))
        march(w.stranger, w.lair, "aid", w.saltmarch, enlist(w, w.lair, 9, "False friends"))
        w.stranger.post(
            f"/domains/{w.lair}/offers", {"to": w.saltmarch, "unit_id": enlist(w, w.lair, 3, "Spies")}
        )
        w.gm.post(f"/domains/{w.saltmarch}/outcomes", {"outcomes": [{"revolt": 2}], **WHY})
        letter(w, w.stranger, w.lair, w.saltmarch, "Open the gates")
        bind(w, w.fen, w.saltmarch, {"alliance": True})
        w.gm.post(petition(w, by=w.sam, domain_id=w.saltmarch) + "/ask", {"text": "Why?"})
        account = User(str(self.user.id), "sam")
        outsider = w.web.server.caller(w.outsider.token)
        invite_user(outsider, w.elsewhere, account, NewInvitation(seat="Sam", only_new=True))

    def _direct_messages(self):
        """The world's webhook is an address of Discord's own, so it goes before anything is sent."""
        self.world.gm.delete(f"{self.world.path}/webhook")
        with self.bot.server.database.reading() as db:
            assert not any("/" in hook.url for hook in all_matching(db, WebhookRow))
        self.user.dm.messages = []
        send_all(self.bot.server)
        return self.user.dm.messages
