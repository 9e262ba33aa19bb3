"""A random campaign with every other kind of order, and with those that end or overturn things."""

from tests.support.random_campaign import FOCUSES, RandomCampaign

WHY = {"reason": "At the table"}
ENGINES = ("ballista", "catapult", "cannon")
KITS = ([], ["spear"], ["sword"], ["bow"])
HOUSE_RULES = {
    "upkeep_per_head": (0, 1, 1000),
    "funding_per_head": (0, 1, 5),
    "revolts": ("auto", "gm"),
    "revolt_share": (0.01, 0.1, 1),
    "wars": ("approve", "free", "off"),
    "default_focus": (*FOCUSES, "conscription"),
    "training_share": (0, 0.01, 1),
    "crew_wage": (0, 50, 1_000_000),
    "most_crews": (1, 5),
}


class EventfulCampaign(RandomCampaign):
    """An undo takes things out of the game, so each deed looks up what there is."""

    @classmethod
    def names(cls):
        return [name for name in dir(cls) if name.startswith("deed_")]

    def pick(self, *choices):
        return self.random.choice(choices)

    def send_one_of(self, things, address, *calls):
        """Makes one of the calls, each a method, a path and a body, about one of the things."""
        if things:
            method, path, body = self.pick(*calls)
            return self.send(method, f"{address}/{self.pick(*things)['id']}{path}", body)
        return None

    def army(self, domain):
        return self.gm.get(f"/domains/{domain}/army")

    def some_units(self, domain):
        return [unit["id"] for unit in self.army(domain)["units"] if self.random.random() < 0.5]

    def open_battles(self):
        return [each for each in self.gm.get(f"{self.table.path}/battles")["items"] if not each["finished"]]

    def end_battles(self):
        for battle in self.open_battles():
            self.gm.post(f"{self.table.path}/battles/{battle['id']}/finish")

    def deed_focus(self, domain):
        order = {"focus": self.pick(*FOCUSES, "conscription", "funding")}
        if order["focus"] == "funding":
            order["extra_focus"] = self.pick(*FOCUSES, "conscription")
        if "conscription" in order.values() and self.pick(True, False):
            order["levy"] = [{"name": "Levy", "count": self.pick(1, 20, 600), "kit": self.pick(*KITS)}]
        self.send("PUT", f"/domains/{domain}/orders/{self.table.month}", order)

    def deed_money(self, domain):
        amount = self.pick(1, 700, self.table.books(domain)["treasury"] or 1)
        self.send("POST", f"/domains/{domain}/transfers", {"to": self.other(domain), "amount": amount})
        self.send("POST", f"/domains/{domain}/grants", {"amount": self.pick(-1, 9_000, 90_000), **WHY})

    def deed_correct(self, domain):
        field, values = self.pick(
            ("siz", (0, 1, 5, 12, 20)),
            ("treasury", (0, 50_000, 10**15)),
            ("status", ("active", "active", "usurped", "razed", "retired")),
            ("hidden", (True, False)),
        )
        self.send("PATCH", f"/domains/{domain}", {field: self.pick(*values), **WHY})

    def deed_restore(self, domain):
        self.send(
            "PATCH", f"/domains/{domain}", {"status": "active", "siz": self.random.randint(3, 14), **WHY}
        )

    def deed_split(self, domain):
        scouts = {"name": f"Scouts {self.random.randint(1, 999)}", "count": self.pick(1, 10)}
        self.send_one_of(self.army(domain)["units"], f"/domains/{domain}/units", ("POST", "/split", scouts))

    def deed_reform(self, domain):
        self.send_one_of(
            self.army(domain)["units"],
            f"/domains/{domain}/units",
            ("POST", "/merge", {"unit_ids": self.some_units(domain)[:1] or ["no-such-unit"]}),
            ("POST", "/disband", self.pick({}, {"count": 5})),
            ("POST", "/remove", WHY),
            ("PUT", "/kit", {"kit": self.pick(*KITS)}),
            ("PUT", "", {"name": "Horde", "count": self.pick(1, 500, 10**8), **WHY}),
        )

    def deed_train(self, domain):
        training = self.pick({"everyone": True}, {"unit_ids": self.some_units(domain)})
        self.send("PUT", f"/domains/{domain}/training", training)

    def deed_engines(self, domain):
        engines = {"engine": self.pick(*ENGINES), "count": self.pick(1, 2)}
        self.send("POST", f"/domains/{domain}/engines/buy", engines)
        if self.pick(True, False):
            self.send("POST", f"/domains/{domain}/engines/{self.pick('sell', 'scrap')}", engines)
        else:
            self.send("POST", f"/domains/{domain}/engines/load", {"engine": engines["engine"], "bombs": True})

    def deed_wall(self, domain):
        wall = self.pick(None, {"material": "wood", "damage": 1}, {"material": "stone"})
        self.send("PUT", f"/domains/{domain}/wall", {"wall": wall, **WHY})

    def deed_offer(self, domain):
        goods = [{"unit_id": key} for key in self.some_units(domain)] + [{"engine": "cannon", "count": 1}]
        self.send("POST", f"/domains/{domain}/offers", {"to": self.other(domain), **self.pick(*goods)})

    def deed_take_offers(self, domain):
        for home in (domain, self.other(domain)):
            offers = [offer for offer in self.army(home)["offers"] if offer["incoming"]]
            self.send_one_of(
                offers, f"/domains/{home}/offers", ("POST", "/accept", None), ("DELETE", "", None)
            )

    def deed_invade(self, domain):
        by = {self.table.ashford: self.table.robin, self.table.saltmarch: self.table.sam}.get(domain, self.gm)
        engines = [{"engine": each["engine"], "count": 1} for each in self.army(domain)["batteries"]]
        march = {
            "target_id": self.other(domain),
            "aim": self.pick("raid", "conquer", "aid"),
            "engines": engines,
        }
        reply = by.raw("POST", f"/domains/{domain}/marches", march | {"unit_ids": self.some_units(domain)})
        assert reply.status_code < 500, reply.text

    def deed_answer_marches(self, _):
        for march in self.gm.get(f"{self.table.path}/marches")["items"]:
            answer = "POST", "/answer", {"agree": True, "travel": self.pick(0, 1, 2)}
            if march["awaits"] or self.random.random() < 0.2:
                address = f"/domains/{march['domain_id']}/marches"
                self.send_one_of([march], address, answer, answer, ("DELETE", "", None))

    def deed_battle(self, domain):
        battle = {"attacker": {"domain_id": domain}, "defender": {"domain_id": self.other(domain)}}
        terms = {"stakes": self.pick("field", "raid", "conquer"), "at_the_table": self.pick(True, False)}
        self.send("POST", f"{self.table.path}/battles", battle | terms)

    def deed_play_a_battle(self, _):
        self.send_one_of(
            self.open_battles(),
            f"{self.table.path}/battles",
            ("POST", "/rounds", self.pick({}, {"retreat": "attacker"})),
            ("POST", "/settle", {"winner": self.pick("attacker", "defender"), **WHY}),
            ("POST", "/finish", None),
            ("DELETE", "", None),
        )

    def deed_face_rebels(self, domain):
        self.send_one_of(
            self.table.books(domain)["revolts"],
            f"/domains/{domain}/revolts",
            ("POST", "/fight", {"at_the_table": self.pick(True, False)}),
            ("POST", "/settle", {"outcome": self.pick("put_down", "usurped"), **WHY}),
        )

    def deed_works(self, domain):
        address = f"/domains/{domain}/projects"
        self.send("POST", address, {"structure": self.pick("small keep", "Mill", "wall", "tower")})
        works = self.gm.get(f"/domains/{domain}/works")
        self.send_one_of(
            works["projects"],
            address,
            ("PATCH", "", self.pick({"paused": True}, {"paused": False}, {"crews": 3})),
            ("PUT", "/queue", {"after": self.pick(None, *(each["id"] for each in works["projects"]))}),
            ("POST", "/cancel", None),
        )
        yields = {"income": self.pick(0, 500), "upkeep": self.pick(0, 9_000), **WHY}
        self.send_one_of(works["structures"], address, ("PUT", "/yield", yields), ("POST", "/pull-down", WHY))

    def deed_sequence(self, domain):
        steps = [
            {"focus": self.pick(*FOCUSES, "conscription")},
            {"focus": "funding", "extra_focus": "growth"},
        ]
        self.send("PUT", f"/domains/{domain}/plan", {"sequence": steps})

    def deed_omen(self, domain):
        omen = self.pick({"tax_percent": -50}, {"growth_roll": 5}, {"unrest_roll": -10})
        self.send("POST", f"/domains/{domain}/effects", {"name": "Omen", "months": 3, **omen})

    def deed_change_the_rules(self, _):
        name = self.pick(*HOUSE_RULES)
        self.send("PATCH", f"{self.table.path}/house-rules", {"rules": {name: self.pick(*HOUSE_RULES[name])}})

    def deed_fate(self, domain):
        everyone = self.gm.get(self.characters.all)["items"]
        self.send_one_of(
            [each for each in everyone if each["id"] != self.character_ids[0]],
            self.characters.all,
            ("POST", "/death", WHY),
            ("POST", "/transfers", {"domain_id": domain, "amount": self.pick(-50, 1)}),
            ("PUT", "/army", {"domain_id": domain, "commander": True}),
            ("DELETE", "", None),
        )
