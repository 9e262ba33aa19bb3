"""A campaign with one of everything, so that a call to any route reaches a real object."""

from urllib.parse import urlsplit

from domains.rules.realm.map.grid import HexText
from domains.rules.realm.map.hexes import Hex
from tests.guards.routes import operations
from tests.support.armies import army, enlist, march, stir_up
from tests.support.bot import link_directly
from tests.support.cast import Client, Table
from tests.support.characters import GIANT, Characters
from tests.support.coming import schedule, start_clock
from tests.support.databases import all_rows, put_back
from tests.support.draws import BRIDGE, FLOOD, dilemmas, plant
from tests.support.lore import add_page, write
from tests.support.map_pictures import give_picture, plain
from tests.support.maps import give_map, place, reveal
from tests.support.reader import invitation
from tests.support.sieges import order_siege, siege_of
from tests.support.sites import add_site, ask_for_hold, outing
from tests.support.treaties import bind, propose

BAND = [{"name": "Band", "count": 20, "kit": ["spear"]}]
HERO = {"hp": 500, "kit": ["sword"], "purse": 900}
MILL = {"name": "Mill", "crewed": {"prices": {"wood": 9}}}
PLAN = {"conditions": [{"focus": "growth", "treasury_below": 31_415_926}]}
WHY = {"reason": "At the table"}
#: Only a worker posts to a webhook, and a suite that runs one takes this away first.
WEBHOOK = "https://discord.com/api/webhooks/1/ravenpost"


class World(Table):
    """Everything that ``ids`` names is Robin's, or concerns Ashford. Sam is the other player."""

    def __init__(self, web):
        super().__init__(web)
        self.characters, self.home = Characters(self), f"/domains/{self.ashford}"
        self.routes = operations(web.app)
        self.ids = {"campaign_id": self.id, "domain_id": self.ashford, "system": "itdr"}
        self.ids |= {"player_id": self.robin.id, "member_id": self.robin.id}
        self.unktar = self.domain("Unktar")
        self.lair = self.domain("Wolfden", hidden=True, ruler="Greymuzzle")
        self.gm.post(f"{self.home}/grants", {"amount": 7_654_321, "reason": "Dragonhoard"})
        self._live_the_past()
        self._arm()
        self._build()
        self._people()
        self._decide()
        self._write_lore()
        self._write_post()
        self._make_treaties()
        self._change_the_event_table()
        self._plan_ahead()
        self._draw_the_map()
        self._explore()
        founded = self.host.post("/campaigns", {"name": "Elsewhere"})
        self.outsider, self.elsewhere = Client(web, founded["gm_token"]), founded["id"]

    def _live_the_past(self):
        self.foot = enlist(self, self.ashford, 86_421, "Nightwatch")
        enlist(self, self.saltmarch, 30, "Marshmen")
        raid = {"attacker": {"troops": BAND}, "defender": {"domain_id": self.ashford}, "stakes": "raid"}
        self.past_battle = self.gm.post(f"{self.path}/battles", raid)["id"]
        march(self.gm, self.lair, "raid", self.unktar, enlist(self, self.lair, 50, "Wolfpack"))
        self.keep = self.made(f"{self.home}/structures", {"structure": "tower", "name": "Owlspire", **WHY})
        self.ids["skip_id"] = self.made(f"{self.path}/skips", {"months": 2, "stop_at_trouble": False})
        self.gm.patch(self.home, {"siz": 5, **WHY})
        plant(self, self.ashford, BRIDGE | {"hook": "Riddlegame"})
        self.greywall = self.domain("Greywall")
        order_siege(self, self.ashford, self.greywall)
        self.ids["revolt_id"] = stir_up(self, self.ashford).rpartition("/")[2]
        self.ids["siege_id"] = siege_of(self, self.greywall)["id"]
        self.ids["month"] = self.month

    def _arm(self):
        self.ids["unit_id"] = enlist(self, self.ashford, 40, "Gatewardens")
        self.spare = enlist(self, self.ashford, 10, "Reserve")
        self.gm.put(f"{self.home}/engines", {"engine": "cannon", "count": 3, **WHY})
        riders = enlist(self, self.ashford, 9, "Moonriders")
        self.ids["march_id"] = march(self.robin, self.ashford, "raid", self.saltmarch, riders)["id"]
        gift = {"to": self.ashford, "unit_id": enlist(self, self.unktar, 5, "Sellswords")}
        self.gm.post(f"/domains/{self.unktar}/offers", gift)
        self.ids["offer_id"] = army(self, self.ashford)["offers"][0]["id"]
        sally = {"domain_id": self.ashford, "unit_ids": [enlist(self, self.ashford, 30, "Vanguard")]}
        battle = {"attacker": sally, "defender": {"troops": BAND}, "at_the_table": True}
        self.ids["battle_id"] = self.made(f"{self.path}/battles", battle)

    def _build(self):
        self.gm.patch(f"{self.path}/house-rules", {"rules": {"forts": True, "buildings": True}})
        self.ids["entry_id"] = self.made(f"{self.path}/catalogue", MILL)
        self.first_project = self.made(f"{self.home}/projects", {"structure": "small keep"})
        queued = {"structure": "tower", "name": "Starfort", "after": self.first_project}
        self.ids["project_id"] = self.made(f"{self.home}/projects", queued)
        blight = {"name": "Blackblight", "months": 9, "tax_percent": -10}
        self.ids["effect_id"] = self.made(f"{self.home}/effects", blight)

    def _people(self):
        make = self.characters.make
        self.ada = make("Ada", self.robin, sheet=HERO | {"notes": "Oathbreaker"})
        self.bram, self.cora = make("Bram", self.robin, sheet=HERO), make("Cora", self.robin, sheet=HERO)
        self.spy, self.sams = make("Whisperer", hidden=True), make("Dunstan", self.sam, sheet=HERO)
        self.characters.edit(self.ada, advances_granted=1)
        self.ids["character_id"] = self.ada
        self.ids["encounter_id"] = self.characters.start(
            self.bram, make("Ogre", sheet=GIANT), first="attacker"
        )["id"]
        self.ambush = self.characters.start(self.spy, {"sheet": GIANT, "name": "Troll"}, run_to_end=True)[
            "id"
        ]

    def _decide(self):
        notes = f"{self.path}/notes"
        diary = {"text": "Poisonplot", "visibility": "domain", "domain_id": self.ashford}
        self.ids["note_id"] = self.robin.post(notes, diary)["id"]
        self.gm.post(notes, {"text": "Doomsday", "visibility": "secret", "domain_id": self.saltmarch})
        self.gm.post(notes, {"text": "A comet", "visibility": "public"})
        self.robin.put(f"{self.home}/plan", PLAN)
        self.robin.put(self.address("choose_in_siege"), {"choice": "hold"})
        self.order(self.ashford, "conscription", by=self.robin, levy=[{"name": "Shadowlevy", "count": 1}])
        self.gm.put(f"{self.path}/webhook", {"url": WEBHOOK})
        link_directly(self, self.robin, "shadowaccount")
        feed = urlsplit(self.sam.post(f"{self.path}/feed")["url"]).path
        #: The addresses that are secrets themselves.
        self.links = {
            "/feeds/{secret}.ics": feed,
            "/join/{secret}": invitation(self, self.player("Newcomer")),
        }

    def _write_lore(self):
        self.ids |= {"page_id": self.ashford, "readers": "rulers"}
        self.god = add_page(self, "The Sun", kind="god", public="Shines on [[Ashford]]", gm="Sunsecret")
        self.cult = add_page(self, "Nightcult", secret=True, public="Meets in [[Saltmarch]]")
        write(self, self.gm, self.ashford, "Fears [[Nightcult|hooded folk]] and [[Wolfden|the woods]]")
        write(self, self.robin, self.ashford, "Hiddenwell, by [[Saltmarch]]", "rulers")
        write(self, self.robin, self.ada, "Dearest diary", "rulers")

    def _change_the_event_table(self):
        self.ids["event_key"], omen = "hail", {"title": "Bloodrain", "text": "Redskies", "hook": "Cloudgiant"}
        self.gm.put(f"{self.path}/event-table/events/hail", omen | {"weight": 0})

    def _write_post(self):
        petitions, letter = f"{self.home}/petitions", {"to": self.unktar, "text": "Poisoned greetings"}
        self.answered = self.robin.post(petitions, {"text": "Dwarfhire"})["id"]
        later = {"text": "Mithril", "outcomes": [{"money": 5}], "month": 99}
        self.gm.post(f"{self.path}/petitions/{self.answered}/answer", later)
        self.ids["petition_id"] = self.robin.post(petitions, {"text": "Lostmine"})["id"]
        self.ids["conversation_id"] = self.robin.post(f"{self.home}/letters", letter)["id"]

    def _make_treaties(self):
        """None binds by more than its words, so that any march may still be ordered."""
        self.ids["treaty_id"] = propose(self.gm, self.unktar, self.ashford, wording="Bloodoath")["id"]
        self.offered = propose(self.robin, self.ashford, self.unktar, {}, wording="Olivebranch")["id"]
        self.pact = bind(self, self.ashford, self.unktar, {}, wording="Moonpact", secret=True)["id"]
        bind(self, self.ashford, self.saltmarch, {}, wording="The river is the border")

    def _plan_ahead(self):
        doom = {"domain_id": self.ashford, "text": "Hellgate", "outcomes": [{"money": -5}]}
        self.ids["clock_id"] = start_clock(self, "Doomclock", 20, filled=1, pace=0, **doom)["id"]
        self.shown_clock = start_clock(self, "Winter", 20, pace=0, shown=True, **doom)["id"]
        self.ids |= {"scheduled_id": schedule(self, month=90, every=2, **doom)["id"], "drop_id": "none"}
        self.ids["draw_id"] = plant(self, self.saltmarch, FLOOD | {"title": "Stormsurge"})
        self.ids["dilemma_id"] = dilemmas(self, self.ashford)[0]["id"]
        self.ids["hook_id"] = self.gm.get(f"{self.path}/hooks")["items"][0]["id"]
        self.robin.put(self.address("answer_dilemma"), {"option": 2})
        self.drawable = self.gm.get(f"{self.path}/event-table")["items"][0]["event"]["key"]

    def _draw_the_map(self):
        """Ashford and Saltmarch know the way to each other. All from column 11 or row 9 on is under fog."""
        words = {
            Hex(6, 3): HexText("Saltings", "Reeds", "Smugglerhole"),
            Hex(7, 3): HexText("Unseenvale", "Wyrmnest"),
            Hex(14, 14): HexText("Fogspire", "Mistbones", rumour="Gold, they say"),
        }
        give_map(self, texts=words)
        path = f"{self.path}/map"
        self.gm.post(f"{path}/terrains", {"name": "glasswaste", "ground": "rugged", "colour": "#abcdef"})
        self.ids["stroke_id"] = self.made(f"{path}/paint", {"hexes": ["1414"], "terrain": "glasswaste"})
        self.ids["hex_name"] = "0603"
        give_picture(self, plain())
        place(self, self.ashford, "0303")
        place(self, self.saltmarch, "0603")
        self.mistkeep = self.domain("Mistkeep", hex="1717")

    def _explore(self):
        """The players know the mill, have heard of the tower, and know nothing of the pit."""
        guarded = {"garrison": [{"name": "Bonegnawers", "count": 3}], "hoard": 271_828, "gm_text": "Trapdoor"}
        self.ids["site_id"] = add_site(
            self, "Old Mill", "0403", "ruin", text="By [[Gloompit|a hole]]", **guarded
        )
        self.tower = add_site(self, "Far Tower", "1002", "dungeon", state="rumoured", **guarded)
        self.pit = add_site(self, "Gloompit", "0403", "dungeon", **guarded)
        found = [{"site_id": self.ids["site_id"], "state": "found"}]
        self.outing = outing(way=["0303", "0403"], sites=found, character_ids=[self.spy], gm_text="Cursecoin")
        self.ids["expedition_id"] = self.made(f"{self.path}/expeditions", self.outing)
        reveal(self, ["0107", "0108"])
        self.hold = ask_for_hold(self, self.robin, "Larkhold", "0107")["id"]

    def address(self, call, **ids):
        return self.routes[call][1].format(**self.ids | ids)

    def made(self, path, body):
        return self.gm.post(path, body)["id"]

    def rows(self):
        return all_rows(self.web.server.database)

    def restore(self, rows):
        put_back(self.web.server.database, rows)
