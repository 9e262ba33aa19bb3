"""A campaign whose players give their own orders."""

from tests.support.characters import WEAKLING
from tests.support.draws import BRIDGE
from tests.support.eventful_campaign import WHY, EventfulCampaign
from tests.support.map_files import import_map
from tests.support.map_pictures import pins, plain, saved
from tests.support.outcomes import date, one_of_each
from tests.support.sieges import plant_siege
from tests.support.sites import RATS, outing
from tests.support.stances import plant_conquest
from tests.support.treaties import ALLIANCE, AS_LIEGE, AS_VASSAL, PEACE, paying


class PlayersCampaign(EventfulCampaign):
    def __init__(self, table, seed):
        #: Who plays each domain and character. The hidden domain is the GM's.
        self.players = {table.ashford: table.robin, table.saltmarch: table.sam}
        super().__init__(table, seed)
        for domain, player in zip(self.domains[2:4], (table.robin, table.sam), strict=True):
            self.gm.patch(f"/domains/{domain}", {"player_ids": [player.id], **WHY})
            self.players[domain] = player
        self.players[self.character_ids[0]] = table.robin

    def answer(self, method, path, body, by=None):
        """The player tries first. The GM steps in where they may not act, or cannot see."""
        player = by or next((self.players[part] for part in path.split("/") if part in self.players), None)
        reply = player and player.raw(method, path, body)
        if reply is None or reply.status_code in (403, 404):
            return self.gm.raw(method, path, body)
        return reply

    def hero(self, domain):
        """A new character of the domain's player."""
        player = self.players.get(domain)
        hero = self.characters.make(
            f"Squire {self.random.random()}", player, system="itdr", sheet={"hp": 9, "purse": 90}
        )
        if player:
            self.players[hero] = player
        return hero

    def deed_ready(self, domain):
        path = f"{self.table.path}/months/{self.table.month}/ready"
        self.send("PUT", path, {"ready": self.pick(True, True, False)}, by=self.players.get(domain))

    def deed_think_again(self, domain):
        growth = {"focus": "growth"}
        end, body = self.pick(("plan", {"sequence": [growth]}), (f"orders/{self.table.month}", growth))
        if self.send("PUT", f"/domains/{domain}/{end}", body):
            self.send("DELETE", f"/domains/{domain}/{end}")

    def deed_downtime(self, domain):
        hero, rival = self.hero(domain), self.hero(domain)
        self.send(
            "PATCH", self.characters.path(hero), {"sheet": {"hp_lost": 3}, "advances_granted": 1, **WHY}
        )
        for call, body in (
            ("/checks", {}),
            ("/rests", {}),
            ("/advances", {"advance": {"feature": "brawler"}}),
        ):
            self.send("POST", self.characters.path(self.pick(hero, hero, self.character_ids[0]), call), body)
        contest = {"first": {"character_id": hero}, "second": {"character_id": rival}}
        self.send("POST", f"{self.table.path}/opposed-checks", contest, by=self.players.get(hero))

    def deed_serve(self, domain):
        hero = self.hero(domain)
        self.send("POST", self.characters.path(hero, "/transfers"), {"domain_id": domain, "amount": 5})
        self.send("PUT", f"/domains/{domain}/throne", {"ruler_id": hero})
        self.send("PUT", self.characters.path(hero, "/army"), {"domain_id": domain})
        if self.pick(True, False):
            self.send("DELETE", self.characters.path(hero, "/army"))

    def deed_brawl(self, domain):
        hero = self.hero(domain)
        sides = {"attackers": [{"character_id": hero}], "defenders": [{"sheet": {"hp": 30}}]}
        if fight := self.send(
            "POST", self.characters.fights, sides | {"first": "attacker", "npcs_act": False}
        ):
            self.send(
                "POST", self.characters.at(fight, "/actions"), {"actor": hero}, by=self.players.get(hero)
            )
            for call in ("/npc-actions", "/finish", "/apply"):
                self.send("POST", self.characters.at(fight, call))

    def deed_regroup(self, domain):
        """Two halves of one unit are alike, so they can merge."""
        units = f"/domains/{domain}/units"
        if guard := self.recruit(domain):
            self.send("PUT", f"{units}/{guard}/name", {"name": "Old Guard"})
            if army := self.send("POST", f"{units}/{guard}/split", {"name": "Watch", "count": 10}):
                watch = [unit["id"] for unit in army["units"] if unit["name"] == "Watch"]
                self.send("POST", f"{units}/{guard}/merge", {"unit_ids": watch[-1:]})

    def deed_decree(self, domain):
        self.send("PUT", f"/domains/{domain}/engines", {"engine": "cannon", "count": self.pick(0, 3), **WHY})
        self.send("POST", f"/domains/{domain}/structures", {"structure": "tower", **WHY})
        frost = {"name": "Frost", "months": 2, "growth_roll": -1, "domain_ids": [domain, self.other(domain)]}
        self.send("POST", f"{self.table.path}/effects", frost)
        effects = f"/domains/{domain}/effects"
        self.send_one_of(self.gm.get(effects)["items"], effects, ("DELETE", "", None))

    # A drill makes its own opening, and so reaches orders that chance seldom does.

    @classmethod
    def drills(cls):
        return [name for name in dir(cls) if name.startswith("drill_")]

    def recruit(self, domain, count=30):
        """The id of a new unit, or None if the domain takes none."""
        name = f"Guard {self.random.random()}"
        army = self.send("POST", f"/domains/{domain}/units", {"name": name, "count": count, **WHY})
        return army and next(unit["id"] for unit in army["units"] if unit["name"] == name)

    def drill_army(self, domain):
        self.send("POST", f"/domains/{domain}/grants", {"amount": 50_000, **WHY})
        if guard := self.recruit(domain):
            unit = f"/domains/{domain}/units/{guard}"
            self.send("PUT", f"{unit}/kit", {"kit": ["bow"]})
            self.send("POST", f"{unit}/disband", {"count": 5})
            self.send("PUT", unit, {"name": "Ogres", "count": 3, **WHY})
            self.send("POST", f"{unit}/remove", WHY)
        self.send("POST", f"/domains/{domain}/engines/buy", {"engine": "catapult", "count": 1})
        self.send("POST", f"/domains/{domain}/engines/load", {"engine": "catapult", "bombs": True})
        for verb, count in (("buy", 2), ("sell", 1), ("scrap", 1)):
            self.send("POST", f"/domains/{domain}/engines/{verb}", {"engine": "ballista", "count": count})

    def drill_newcomer(self, domain):
        hero = self.hero(domain)
        self.send("POST", self.characters.path(hero, "/purchases"), {"purchase": {"items": ["longbow"]}})
        self.send("PATCH", self.characters.path(hero), {"approved": False, **WHY})
        self.send("POST", self.characters.path(hero, "/mend"), {"sheet": {"notes": "Left-handed"}})

    def drill_ambush(self, domain):
        hero = self.characters.make(f"Captain {self.random.random()}", sheet=WEAKLING)
        self.recruit(domain)
        self.send("PUT", self.characters.path(hero, "/army"), {"domain_id": domain})
        battles, bowmen = f"{self.table.path}/battles", {"troops": [{"count": 10, "kit": ["bow"]}]}
        sides = {"attacker": bowmen, "defender": {"domain_id": domain}}
        if battle := self.send("POST", battles, sides | {"at_the_table": True}):
            aim = {"side": "attacker", "unit": "attacker-1", "target": hero}
            for orders in ({"first": "attacker", "overrides": [aim]}, {"retreat": "attacker"}):
                self.send("POST", f"{battles}/{battle['id']}/rounds", orders)
            self.send("POST", f"{self.table.path}/casualties/{hero}", {"dies": self.pick(True, False), **WHY})

    def drill_fate(self, domain):
        kinds, path = one_of_each(self.other(domain)), f"/domains/{domain}/outcomes"
        for outcomes in ([{"money": 90}], self.random.sample(kinds, 4)):
            self.send("POST", path, {"outcomes": outcomes, "price": self.pick(True, False)})
        for month in (self.table.month, self.table.month + self.pick(1, 2)):
            date(self.table, domain, month, self.random.sample(kinds, 6))

    def drill_coming(self, domain):
        path, kinds, month = self.table.path, one_of_each(self.domains[4]), self.table.month
        aim = self.pick({"domain_id": domain}, {"domain_ids": self.domains[:2]}, {"among": "players"})
        terms = {"name": "War", "segments": 2, "pace": self.pick(0, 3, 6), "repeats": self.pick(True, False)}
        gone, kept = (self.send("POST", f"{path}/clocks", terms | {"domain_id": domain}) for _ in range(2))
        pushes = [{"clock": gone["id"]}, {"clock": kept["id"]}]
        event = {"month": month, "every": 2, "until": month + 4, "outcomes": pushes}
        first, second = (self.send("POST", f"{path}/scheduled", event) for _ in range(2))
        self.send("PATCH", f"{path}/scheduled/{first['id']}", aim | {"outcomes": [*pushes, {"money": -30}]})
        self.send("DELETE", f"{path}/scheduled/{second['id']}")
        self.send("POST", f"{path}/clocks/{gone['id']}/move", {"by": 2})
        self.send("POST", f"{path}/clocks/{gone['id']}/strike")
        self.send("DELETE", f"{path}/clocks/{gone['id']}")
        change = {"shown": self.pick(True, False), "outcomes": self.random.sample(kinds, 2)}
        self.send("PATCH", f"{path}/clocks/{kept['id']}", aim | change)
        for item in self.gm.get(f"{path}/desk?kind=dropped")["items"][:1]:
            self.send("DELETE", f"{path}/drops/{item['subject_id']}")

    def drill_draws(self, domain):
        """It turns events on. Dilemmas and hooks are there only once a month has closed since."""
        path = self.table.path
        self.send("PATCH", f"{path}/house-rules", {"rules": {"event_die": self.pick(1, 2, 6)}})
        for place, each in enumerate(self.gm.get(f"{path}/dilemmas")["items"]):
            answer = f"/domains/{each['domain_id']}/dilemmas/{each['id']}/answer"
            self.send("PUT", answer, {"option": self.pick(1, 2)})
            if place % 2 == 0:
                self.send("DELETE", answer)
        for place, hook in enumerate(self.gm.get(f"{path}/hooks")["items"]):
            settled = ("POST", "/settle", {"outcomes": [{"money": -20}]}), ("DELETE", "", None)
            method, end, body = settled[place % 2]
            self.send(method, f"{path}/hooks/{hook['id']}{end}", body)
        added = [self.send("POST", f"{path}/draws", {"domain_id": domain}) for _ in range(3)]
        if all(added):
            gone, *kept = (f"{path}/draws/{each['id']}" for each in added)
            self.send("POST", f"{gone}/redraw")
            self.send("POST", f"{gone}/swap", {"key": added[1]["key"]})
            self.send("DELETE", gone)
            for draw in kept:
                self.send("PUT", draw, BRIDGE)

    def drill_stances(self, domain):
        path, listed = self.table.path, self.gm.get(f"{self.table.path}/domains")["items"]
        for home in [each["id"] for each in listed if not each["players"] and each["id"] != domain][:1]:
            if self.send("PATCH", f"/domains/{home}", {"stance": "conqueror", "foes": [domain], **WHY}):
                self.send("POST", f"/domains/{home}/units", {"name": "Horde", "count": 2000, **WHY})
                self.send("POST", f"{path}/draws/{plant_conquest(self.table, home, domain)}/approve")
            kind = self.pick("raider", "raider", "conqueror", "peaceful", "still", None)
            self.send("PUT", f"{path}/stances", {"domain_ids": [home], "stance": kind})

    def drill_gifts(self, domain):
        friend = self.domains[domain == self.domains[0]]
        for method, end in (("POST", "/accept"), ("DELETE", "")):
            if guard := self.recruit(domain):
                self.send("POST", f"/domains/{domain}/offers", {"to": friend, "unit_id": guard})
                offers = [offer for offer in self.army(friend)["offers"] if offer["incoming"]]
                self.send_one_of(offers, f"/domains/{friend}/offers", (method, end, None))

    def drill_march(self, domain):
        self.send("PATCH", f"{self.table.path}/house-rules", {"rules": {"wars": "approve"}})
        marches, foe = f"/domains/{domain}/marches", self.domains[domain == self.domains[0]]
        guard = self.recruit(domain)
        if march := guard and self.send(
            "POST", marches, {"target_id": foe, "aim": "raid", "unit_ids": [guard]}
        ):
            self.send("POST", f"{marches}/{march['id']}/answer", {"agree": True})
            self.send("DELETE", f"{marches}/{march['id']}")

    def drill_works(self, domain):
        projects, tower = f"/domains/{domain}/projects", {"structure": "tower"}
        self.send("POST", f"/domains/{domain}/grants", {"amount": 50_000, **WHY})
        first = self.send("POST", projects, tower)
        if second := first and self.send("POST", projects, tower | {"after": first["id"]}):
            self.send("PUT", f"{projects}/{second['id']}/queue", {"after": None})
            self.send("PATCH", f"{projects}/{second['id']}", {"paused": True})
            self.send("POST", f"{projects}/{first['id']}/cancel")
        if built := self.send("POST", f"/domains/{domain}/structures", tower | WHY):
            self.send("PUT", f"{projects}/{built['id']}/yield", {"income": 5, **WHY})
            self.send("POST", f"{projects}/{built['id']}/pull-down", WHY)
        catalogue, forge = (
            f"{self.table.path}/catalogue",
            {"name": "Forge", "crewed": {"prices": {"wood": 9}}},
        )
        if entry := self.send("POST", catalogue, forge):
            self.send("PUT", f"{catalogue}/{entry['id']}", forge | {"name": "Smithy"})
            self.send("DELETE", f"{catalogue}/{entry['id']}")

    def drill_battles(self, domain):
        battles, host = f"{self.table.path}/battles", {"troops": [{"name": "Host", "count": 10**6}]}
        self.recruit(domain)
        for method, end, body in (
            ("DELETE", "", None),
            ("POST", "/settle", {"winner": "defender", **WHY}),
            ("POST", "/rounds", {}),
        ):
            sides = {"attacker": host, "defender": {"domain_id": domain}, "at_the_table": True}
            if battle := self.send("POST", battles, sides):
                self.send(method, f"{battles}/{battle['id']}{end}", body)

    def drill_gazette(self, domain):
        path, month = self.table.path, self.table.month - 1
        self.send(
            "POST", f"{path}/visits", {"caught_up": self.pick(True, False)}, by=self.players.get(domain)
        )
        draft = f"{path}/gazettes/{month}/draft"
        if month and self.send("PUT", draft, {"headline": "Ravens", "text": "They gather over Ashford."}):
            self.send("DELETE", draft)
            self.send("PUT", draft, {"headline": "Crows", "text": "They gather."})
        self.send("POST", f"{path}/gazettes/publish", {})
        self.send("PATCH", path, {"hold_gazettes": True})

    def drill_people(self, domain):
        hero, rival, player = self.hero(domain), self.hero(domain), self.players.get(domain)
        blow = {"blow": {"attack": 8, "defense": 6, "armor": 0}}
        self.send("POST", f"{self.table.path}/systems/deadly_weapons/exchanges", blow, by=player)
        self.send("POST", self.characters.path(hero, "/death"), WHY)
        self.send("DELETE", self.characters.path(rival))
        self.send("POST", self.characters.all, {"name": f"Page {self.random.random()}"}, by=player)
        diary = {"text": "Ravens", "visibility": "domain", "domain_id": domain}
        if note := self.send("POST", f"{self.table.path}/notes", diary, by=player):
            self.send("DELETE", f"{self.table.path}/notes/{note['id']}", by=player)

    def drill_lore(self, domain):
        lore, player = f"{self.table.path}/lore", self.players.get(domain)
        if page := self.send("POST", lore, {"name": f"God {self.random.random()}"}):
            for key in (domain, self.character_ids[0]):
                text = {"text": f"Sworn to [[{page['name']}|a god]]"}
                self.send("PUT", f"{lore}/{key}/texts/{self.pick('public', 'rulers')}", text, by=player)
            self.send("PATCH", f"{lore}/{page['id']}", {"name": f"{page['name']} reborn", "secret": True})
            self.send("DELETE", f"{lore}/{page['id']}")

    def drill_map(self, domain):
        """Players get all of the map, so that their marches find a way."""
        path, own = f"{self.table.path}/map", f"ash {self.random.random()}"
        if self.gm.raw("GET", f"{path}/hexes/0101").status_code == 404:
            self.send("POST", f"{path}/generate", {"seed": "drill", "columns": 8, "rows": 8})
            self.send("DELETE", path)
            self.send("POST", f"{path}/blank", {"columns": 6, "rows": 6})
        drawn = "".join(f"{it['hex']} {it['terrain']} gloom\n" for it in self.gm.get(path)["hexes"])
        import_map(self.table, drawn + '0101 tower "The Needle"', word="gloom=nothing")
        hexes = [each["hex"] for each in self.gm.get(path)["hexes"]]
        self.send("PUT", f"/domains/{domain}/hex", {"hex": self.random.choice(hexes)})
        self.send("POST", f"{path}/reveal", {"hexes": hexes, "state": "explored"})
        self.send("PATCH", f"{self.table.path}/house-rules", {"rules": {"march_days": self.pick(1, 7)}})
        road = {"structure": "road", "route": self.random.sample(hexes[:3], 2), "crews": 5}
        self.send("POST", f"/domains/{domain}/projects", road)
        self.send("POST", f"{path}/terrains", {"name": own, "ground": "rugged", "colour": "#555555"})
        for _ in range(2):
            stroke = self.send(
                "POST", f"{path}/paint", {"hexes": self.random.sample(hexes, 3), "terrain": own}
            )
        if stroke and stroke["id"]:
            self.send("DELETE", f"{path}/strokes/{stroke['id']}")
        self.send("PATCH", f"{path}/terrains", {"terrain": own, "ground": "difficult"})
        self.send("POST", f"{path}/terrains/remove", {"terrain": own, "becomes": "hills"})
        self.send("PATCH", f"{path}/hexes/{hexes[0]}", {"name": "Ravenrock", "rumour": "Gold"})
        for keep in (False, True):
            self.gm.raw("POST", f"{path}/picture/import", content=saved(plain()))
            self.send("PUT", f"{path}/picture/grid", pins())
            if not keep:
                self.send("DELETE", f"{path}/picture")

    def drill_sites(self, domain):
        """It leaves a lair for raiders to come from, or for an army to clear."""
        self.drill_map(domain)
        path, robin, name = self.table.path, self.table.robin, f"Caves {self.random.random()}"
        place = self.table.books(domain)["hex"] or "0101"
        new = {
            "name": name,
            "kind": "lair",
            "hex": place,
            "state": "rumoured",
            "garrison": [RATS],
            "hoard": 70,
        }
        caves, gone, lair = (self.send("POST", f"{path}/sites", new)["id"] for _ in range(3))
        self.send("PATCH", f"{path}/sites/{gone}", {"hoard": 5})
        self.send("DELETE", f"{path}/sites/{gone}")
        if guard := self.recruit(domain):
            self.send(
                "POST", f"/domains/{domain}/marches", {"target_id": lair, "aim": "clear", "unit_ids": [guard]}
            )
        cleared = [{"site_id": caves, "state": "cleared", "hoard_to": domain}]
        trip = outing(way=[place], character_ids=[self.hero(domain)], sites=cleared, player_ids=[robin.id])
        for _ in range(2):
            if made := self.send("POST", f"{path}/expeditions", trip):
                one = f"{path}/expeditions/{made['id']}"
                self.send("PUT", one, trip | {"sites": [], "loot": [{"amount": 9, "to": "party"}]})
        if made:
            self.send("POST", f"{one}/take-back")
        for each in self.gm.get(f"{path}/expeditions")["items"]:
            if each["status"] == "undone":
                self.send("DELETE", f"{path}/expeditions/{each['id']}")
        self.send(
            "POST",
            f"{path}/map/paint",
            {"hexes": [far := f"{self.random.randint(20, 99)}20"], "terrain": "plains", "extend": True},
        )
        self.send("POST", f"{path}/map/reveal", {"hexes": [far], "state": "explored"})
        if (asked := robin.raw("POST", f"{path}/holds", {"name": name, "hex": far})).is_success:
            self.send("POST", f"{path}/petitions/{asked.json()['id']}/found", {})

    def drill_event_table(self, domain):
        table = f"{self.table.path}/event-table"
        gift = {"title": "A gift", "text": "For {domain}", "outcomes": [{"money": 9}, {"reveal": domain}]}
        if added := self.send("POST", f"{table}/events", gift):
            self.send("PUT", f"{table}/events/{added['event']['key']}", gift | {"weight": 500})
        self.send("PATCH", f"{table}/events/hail", {"on": False})
        self.send("DELETE", f"{table}/events/murrain")
        self.send("POST", f"{table}/restore", {"changed": self.pick(True, False)})

    def deed_petition(self, domain):
        player = self.players.get(domain)
        reply = player and player.raw("POST", f"/domains/{domain}/petitions", {"text": "Envoys"})
        if reply and reply.is_success and self.pick(True, False):
            asked = f"{self.table.path}/petitions/{reply.json()['id']}"
            month = self.pick(None, self.table.month, self.table.month + 2)
            outcomes = self.pick([], [{"money": -200}], [{"siz": 1}])
            self.send("POST", f"{asked}/answer", {"text": "So be it", "outcomes": outcomes, "month": month})

    def drill_petitions(self, _domain):
        robin, path, words = self.table.robin, f"{self.table.path}/petitions", {"text": "Dwarves"}
        asked = f"{path}/{self.send('POST', path, words, by=robin)['id']}"
        self.send("POST", f"{asked}/claim")
        self.send("DELETE", f"{asked}/claim")
        self.send("POST", f"{asked}/ask", words)
        self.send("POST", f"{asked}/answer", words | {"month": self.table.month})
        self.send("DELETE", f"{asked}/answer")
        for end, body in (("read", None), ("reply", words), ("withdraw", None)):
            self.send("POST", f"{asked}/{end}", body, by=robin)
        self.deed_petition(self.table.ashford)

    def drill_letters(self, domain):
        player, path, words = self.players.get(domain), f"{self.table.path}/letters", {"text": "Greetings"}
        hidden = self.domains[4]
        reply = self.gm.raw("POST", f"/domains/{hidden}/letters", words | {"to": domain})
        if player and reply.is_success:
            talk = f"{path}/{reply.json()['id']}"
            for address, body in ((f"{talk}/read", None), (f"{talk}/reply", words), (f"{path}/read", None)):
                player.raw("POST", address, body)
            self.send("POST", f"{talk}/set-aside")
            friend = self.domains[domain == self.domains[0]]
            player.raw("POST", f"/domains/{domain}/letters", words | {"to": friend})

    def propose(self, domain, other, terms, **fields):
        """The end of the proposal's address, or None if it is refused."""
        made = self.send("POST", f"/domains/{domain}/treaties", {"with": other, "terms": terms, **fields})
        return made and f"treaties/{made['id']}"

    def deed_treaty(self, domain):
        other, bond = self.other(domain), self.pick(PEACE, ALLIANCE, AS_LIEGE, AS_VASSAL, {})
        terms = bond | self.pick(paying(amount=400), paying(percent=30), PEACE)
        made = self.propose(domain, other, terms, secret=self.pick(True, False), months=self.pick(None, 1, 3))
        if made and self.pick(True, True, False):
            self.send("POST", f"/domains/{other}/{made}/answer", {"agree": True})

    def deed_break_faith(self, domain):
        own = f"/domains/{domain}/treaties"
        self.send_one_of(self.gm.get(own)["items"], own, ("POST", "/break", None))

    def drill_treaties(self, domain):
        friend = self.domains[domain == self.domains[0]]
        if made := self.propose(domain, friend, PEACE):
            self.send("POST", f"/domains/{domain}/{made}/withdraw")
        if made := self.propose(domain, friend, PEACE):
            counter = self.send("POST", f"/domains/{friend}/{made}/counter", {"terms": paying(amount=9)})
            for verb, body in (("answer", {"agree": True}), ("break", None)):
                self.send("POST", f"/domains/{domain}/treaties/{counter['id']}/{verb}", body)
            self.send("POST", f"{self.table.path}/treaties/{counter['id']}/annul", WHY)

    def deed_besiege(self, domain):
        target, army = self.other(domain), self.recruit(domain, self.pick(30, 400, 2000))
        self.send("PUT", f"/domains/{target}/wall", {"wall": {"material": "wood"}, **WHY})
        self.recruit(target)
        terms = self.pick({}, {"supplied": True}, {"terms": "fealty", "tribute": {"percent": 10}})
        order = {"target_id": target, "aim": "besiege", "unit_ids": [army], **terms}
        if march := army and self.send("POST", f"/domains/{domain}/marches", order):
            self.send("POST", f"/domains/{domain}/marches/{march['id']}/answer", {"agree": True})

    def deed_with_an_ally(self, domain):
        ally = self.other(domain)
        if made := self.propose(domain, ally, {"alliance": True}):
            self.send("POST", f"/domains/{ally}/{made}/answer", {"agree": True})
        order = {"target_id": ally, "aim": "aid", "stay": True}
        if self.pick(True, False):
            led = {"target_id": self.other(ally), "aim": self.pick("raid", "conquer", "besiege")}
            self.send_troops(ally, led, ally)
            order = {"target_id": led["target_id"], "aim": "join", "join": ally}
        self.send_troops(domain, order, ally)

    def send_troops(self, domain, order, answerer):
        army = self.recruit(domain, self.pick(30, 400))
        if march := army and self.send("POST", f"/domains/{domain}/marches", order | {"unit_ids": [army]}):
            self.send("POST", f"/domains/{answerer}/marches/{march['id']}/answer", {"agree": True})

    def deed_in_a_siege(self, domain):
        self.send("POST", f"/domains/{domain}/stores", {})
        for siege in self.gm.get(f"{self.table.path}/sieges?domain_id={domain}")["items"]:
            choice = self.pick("hold", "sally", "surrender", "assault", "withdraw")
            self.send("PUT", f"/domains/{domain}/sieges/{siege['id']}/choice", {"choice": choice})
            if self.pick(True, False, False):
                battle = {"fight": self.pick("assault", "sally"), "at_the_table": self.pick(True, False)}
                self.send("POST", f"{self.table.path}/sieges/{siege['id']}/battles", battle)

    def drill_siege(self, domain):
        """The siege is planted, since a real one takes a close."""
        self.end_battles()
        self.send("POST", f"/domains/{domain}/grants", {"amount": 50_000, **WHY})
        self.send("POST", f"/domains/{domain}/stores", {})
        target = self.table.domain(f"Outwork {self.random.random()}")
        if (army := self.recruit(domain)) and (key := plant_siege(self.table, domain, target, army)):
            choice, siege = f"/domains/{domain}/sieges/{key}/choice", f"{self.table.path}/sieges/{key}"
            self.send("PUT", choice, {"choice": "assault"})
            self.send("DELETE", choice)
            self.send("PATCH", siege, {"besieger_supplies": 1, **WHY})
            self.recruit(target, 5000)
            self.send("POST", f"{siege}/battles", {"fight": "sally"})

    def stir_up(self, domain, revolts):
        """Rebels rise at the next close whatever the dice, and wait for an answer."""
        self.send("PATCH", f"{self.table.path}/house-rules", {"rules": {"revolts": revolts}})
        self.send("PATCH", f"/domains/{domain}", {"status": "active", "siz": 5, **WHY})
        self.send("POST", f"/domains/{domain}/effects", {"name": "Famine", "months": 1, "unrest_roll": -20})
        self.send("PUT", f"/domains/{domain}/orders/{self.table.month}", {"focus": "taxation"})

    def answer_rebels(self, domain, fight):
        call = ("/fight", {}) if fight else ("/settle", {"outcome": "put_down", **WHY})
        self.recruit(domain)
        self.send_one_of(self.table.books(domain)["revolts"], f"/domains/{domain}/revolts", ("POST", *call))
