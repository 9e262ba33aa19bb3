"""A GM uses each feature once through the API, which leaves something to read."""

import re
from functools import partial

from domains.services.core.transactions import writing
from tests.benchmarks.campaign import unit_id
from tests.benchmarks.samples import LARGE_BATTLE, THRIFT, WHY, roster_csv, sides
from tests.support.cast import HOST_TOKEN, Client
from tests.support.draws import BRIDGE
from tests.support.map_pictures import noise, pins, saved
from tests.support.sieges import begun
from tests.support.sites import outing

#: The place of the domain that lays a siege.
BESIEGER = 5
CAMPAIGN, DOMAIN = "/campaigns/{campaign_id}", "/domains/{domain_id}"
CHARACTER, MONTH = CAMPAIGN + "/characters/{character_id}", CAMPAIGN + "/months/{month}"


class Tour:
    def __init__(self, live, campaign):
        self.gm, self.campaign = Client(live, campaign.gm_token), campaign
        # In the busy campaign too, the first has no treaty with these, and no march to them.
        self.home, self.neighbour, self.raider, self.foe = (campaign.domains[n].id for n in (0, 1, 7, 8))
        #: What stands for each parameter of a path.
        self.ids = {"campaign_id": campaign.id, "domain_id": self.home, "system": "itdr"}
        self.ids["month"] = self.gm.get(self.path(CAMPAIGN))["month"]
        self.post, self.put, self.patch = (partial(self.call, method) for method in ("POST", "PUT", "PATCH"))

    def path(self, pattern):
        return pattern.format_map(self.ids)

    def call(self, method, pattern, body=None, **options):
        return self.gm.call(method, self.path(pattern), body, **options)

    def furnish(self):
        for part in (self._people, self._purse, self._army, self._works, self._war, self._characters):
            part()
        self._map()
        self._sites()
        return self

    def _people(self):
        player = self.post(CAMPAIGN + "/players", {"name": "Robin"})["id"]
        self.ids |= {"player_id": player, "member_id": player}
        self.post(CAMPAIGN + "/domains", {"name": "Ashford", "siz": 5, "player_id": player})
        self.post(CAMPAIGN + "/notes", {"text": "A comet is seen.", "visibility": "public"})
        self.ids |= {"page_id": self.post(CAMPAIGN + "/lore", {"name": "The Sun"})["id"], "readers": "public"}
        self.put(CAMPAIGN + "/lore/{page_id}/texts/{readers}", {"text": "It shines on [[Ashford]]. " * 40})
        self._post()
        self.patch(CAMPAIGN, {"name": "The Marches"})

    def _post(self):
        ruler, words = Client(self.gm.web, self.campaign.tokens[0]), {"text": "I send envoys."}
        self.ids["petition_id"] = ruler.post(self.path(DOMAIN + "/petitions"), words)["id"]
        letter = ruler.post(self.path(DOMAIN + "/letters"), words | {"to": self.neighbour})
        self.ids["conversation_id"] = letter["id"]
        tribute = {"with": self.neighbour, "terms": {"tribute": {"payer": "proposer", "amount": 5}}}
        self.ids["treaty_id"] = ruler.post(self.path(DOMAIN + "/treaties"), tribute)["id"]
        self.post(CAMPAIGN + "/petitions/{petition_id}/answer", words | {"outcomes": [{"money": 200}]})

    def _map(self):
        if self.gm.raw("GET", self.path(CAMPAIGN + "/map/hexes/0101")).is_client_error:
            self.post(CAMPAIGN + "/map/import", content=b"Hex,Terrain\n0101,plains\n")
        hexes = [f"{column:02}{row:02}" for column in range(1, 41) for row in range(1, 31)]
        self.post(CAMPAIGN + "/map/paint", {"hexes": hexes, "terrain": "plains", "extend": True})
        self.post(CAMPAIGN + "/map/reveal", {"hexes": hexes[:300], "state": "seen"})
        self.post(CAMPAIGN + "/map/picture/import", content=saved(noise()))
        self.put(CAMPAIGN + "/map/picture/grid", pins())
        self.ids["hex_name"] = "0505"
        self.patch(CAMPAIGN + "/map/hexes/{hex_name}", {"name": "Ravenrock"})
        self.put(DOMAIN + "/hex", {"hex": "0505"})

    def _sites(self):
        lair = {"name": "Black Caves", "kind": "lair", "hex": "0507", "hoard": 900, "text": "Bats. " * 40}
        self.ids["site_id"] = self.post(CAMPAIGN + "/sites", lair)["id"]
        found = [{"site_id": self.ids["site_id"], "state": "found", "hoard_to": self.home}]
        trip = outing(way=[f"05{row:02}" for row in range(5, 25)], sites=found, report="We went south. " * 40)
        self.ids["expedition_id"] = self.post(CAMPAIGN + "/expeditions", trip)["id"]
        self.put(CAMPAIGN + "/expeditions/{expedition_id}", trip | {"way": trip["way"][:10]})

    def _purse(self):
        self.post(DOMAIN + "/grants", {"amount": 1_000_000, **WHY})
        self.post(DOMAIN + "/transfers", {"to": self.neighbour, "amount": 100})
        self.patch(DOMAIN, {"siz": 6, **WHY})
        self.post(DOMAIN + "/effects", {"name": "Good harvest", "months": 6, "tax_percent": 20})
        fate = {"among": "all", "text": "A hard winter", "outcomes": [{"tax_months": -0.25}]}
        clock, later = {"name": "Winter", "segments": 24, "pace": 1, "shown": True}, self.ids["month"] + 99
        self.ids["clock_id"] = self.post(CAMPAIGN + "/clocks", fate | clock)["id"]
        self.post(CAMPAIGN + "/clocks/{clock_id}/move")
        self.ids["scheduled_id"] = self.post(CAMPAIGN + "/scheduled", fate | {"month": later})["id"]
        self.ids["event_key"] = "hail"
        self.ids["draw_id"] = self.post(CAMPAIGN + "/draws", {"domain_id": self.home})["id"]
        self.put(DOMAIN + "/plan", THRIFT)
        self.put(DOMAIN + "/orders/{month}", {"focus": "prosperity"})

    def _army(self):
        army = self.post(DOMAIN + "/units", {"name": "Guard", "count": 200, **WHY})
        self.ids["unit_id"] = next(unit["id"] for unit in army["units"] if unit["name"] == "Guard")
        self.put(DOMAIN + "/units/{unit_id}/kit", {"kit": ["spear", "shield"]})
        self.post(DOMAIN + "/units/{unit_id}/split", {"name": "Scouts", "count": 20})

    def _works(self):
        self.ids["entry_id"] = self.post(
            CAMPAIGN + "/catalogue", {"name": "Beacon", "fixed": {"gold": 1, "days": 30}}
        )["id"]
        self.post(DOMAIN + "/projects/quote", {"structure": "tower"})
        self.ids["project_id"] = self.post(DOMAIN + "/projects", {"structure": "tower"})["id"]

    def _war(self):
        matchup = {"attacker": {"domain_id": self.raider}, "defender": {"domain_id": self.foe}}
        self.post(CAMPAIGN + "/odds/battle", matchup)
        self.ids["battle_id"] = self.post(CAMPAIGN + "/battles", matchup)["id"]
        march = {"target_id": self.foe, "aim": "raid", "unit_ids": [self._recruit(self.home)], "travel": 3}
        self.post(DOMAIN + "/marches", march)
        camp, town = (each.id for each in self.campaign.domains[BESIEGER : BESIEGER + 2])
        army = self._recruit(camp)
        with writing(self.campaign.server.operator(), self.campaign.id) as seat:
            world = seat.world([camp, town])
            laid = seat.save_world(world, begun(world, camp, town, [army], seat.clerk))
        self.ids["siege_id"] = laid.sieges[town].id
        self.ids["revolt_id"] = self.campaign.stir_up(self.home)
        self.post(DOMAIN + "/revolts/{revolt_id}/odds", {})

    def _recruit(self, domain_id):
        army = self.gm.post(f"/domains/{domain_id}/units", {"name": "Column", "count": 300, **WHY})
        return next(unit["id"] for unit in army["units"] if unit["name"] == "Column")

    def _characters(self):
        self.ids["character_id"] = self.post(CAMPAIGN + "/characters", {"name": "Ada", "system": "itdr"})[
            "id"
        ]
        self.post(CHARACTER + "/checks", {})
        self.put(DOMAIN + "/throne", {"ruler_id": self.ids["character_id"]})
        fight = sides("itdr", 3) | {"run_to_end": True}
        self.ids["encounter_id"] = self.post(CAMPAIGN + "/encounters", fight)["id"]

    def ask(self):
        self.post("/odds/battle", LARGE_BATTLE)
        self.post("/odds/roll", {"system": "deadly_weapons", "attack": 2, "defense": 0, "armor": 0})
        self.post("/odds/duel", sides("itdr", 1))
        self.post(DOMAIN + "/forecast", {"plan": THRIFT, "months": 120})
        self.post("/odds/damage", {"system": "itdr", "attacker": {"sheet": {}}, "defender": {"sheet": {}}})
        self.post(CHARACTER + "/odds", {})
        self.post(DOMAIN + "/outcomes/preview", {"outcomes": [{"siz": 1}]})
        raid = {"target_id": self.raider, "aim": "raid", "unit_ids": [unit_id(self.home)]}
        self.post(DOMAIN + "/marches/preview", raid)
        self.post(CAMPAIGN + "/map/measure", {"hexes": ["0505", "0506"]})
        self.post(CAMPAIGN + "/expeditions/preview", {"way": ["0505", "0506"]})
        self.post(CAMPAIGN + "/lore-preview", {"text": "It shines on [[Ashford]]. " * 40})

    def pose_a_dilemma(self):
        """It opens at the next close."""
        drawn = self.post(CAMPAIGN + "/draws", {"domain_id": self.home})
        self.put(f"{CAMPAIGN}/draws/{drawn['id']}", BRIDGE)

    def close(self):
        self.post(MONTH + "/close")

    def skip(self):
        self.ids["skip_id"] = self.post(CAMPAIGN + "/skips", {"months": 2})["id"]

    def take_back(self):
        self.post(CAMPAIGN + "/skips/{skip_id}/undo", {"confirm": True, **WHY})
        self.post(MONTH + "/undo", {"confirm": True, "reroll": True, **WHY})
        self.post(CAMPAIGN + "/domains/import", content=roster_csv(12))
        self.patch(CAMPAIGN + "/house-rules", {"rules": {"revolt_share": 0.2}})
        self.call("DELETE", DOMAIN + "/orders/{month}")
        self.post(DOMAIN + "/revolts/{revolt_id}/fight", {})
        self.call("DELETE", CAMPAIGN + "/map")
        self.post(CAMPAIGN + "/map/blank", {"columns": 40, "rows": 30})
        self.post(CAMPAIGN + "/map/generate", {})
        self.post(CAMPAIGN + "/archive")
        self.post(CAMPAIGN + "/reopen")

    def arrange(self):
        """What concerns the table, and not the game."""
        self.patch(CAMPAIGN + "/calendar", {"first_year": 812})
        self.patch(CAMPAIGN + "/systems", {"default_system": "itdr"})
        self.patch(CAMPAIGN + "/schedule", {"schedule": "0 18 * * 0"})
        self.post(CAMPAIGN + "/extend", {"days": 1})
        for end in ("/pause", "/resume", "/feed", "/discord/code", "/players/{player_id}/token"):
            self.post(CAMPAIGN + end)
        self.patch(CAMPAIGN + "/players/{player_id}", {"name": "Robyn"})
        self.call("DELETE", CAMPAIGN + "/players/{player_id}")
        events = self.gm.raw("GET", self.path(CAMPAIGN + "/event-table.csv")).content
        self.post(CAMPAIGN + "/event-table/import", content=events)
        Client(self.gm.web, HOST_TOKEN).post("/campaigns", {"name": "The Fens", "preset": "frontier"})


def short(pattern):
    return re.sub(r"\{\w+_id\}", "{id}", pattern)
