"""A random campaign with wars that are set going, since chance seldom brings their parts together."""

from tests.support.eventful_campaign import WHY
from tests.support.players_campaign import PlayersCampaign
from tests.support.treaties import ALLIANCE, PEACE, paying


class WarringCampaign(PlayersCampaign):
    def agree(self, domain, other, terms):
        if made := self.propose(domain, other, terms):
            self.send("POST", f"/domains/{other}/{made}/answer", {"agree": True})

    def dispatch(self, domain, heads, aim, target, **order):
        """The GM's order needs no answer."""
        if army := self.recruit(domain, heads):
            order |= {"target_id": target, "aim": aim, "unit_ids": [army], "travel": 0}
            self.send("POST", f"/domains/{domain}/marches", order, by=self.gm)

    def open_a_war(self, place):
        """Two allies besiege a town in which a third has guests, and the fifth domain besieges that third."""
        self.sides = town, leader, joiner, friend, rival = self.domains[place:] + self.domains[:place]
        self.end_battles()
        for domain in self.sides:
            self.send("PATCH", f"/domains/{domain}", {"status": "active", "siz": 5, **WHY})
        for treaty in self.gm.get(f"{self.table.path}/treaties")["items"]:
            self.send("POST", f"{self.table.path}/treaties/{treaty['id']}/annul", WHY)
        for domain in (town, friend):
            self.send("PUT", f"/domains/{domain}/wall", {"wall": {"material": "stone"}, **WHY})
            self.recruit(domain, 100)
        self.agree(leader, joiner, ALLIANCE)
        self.agree(friend, town, ALLIANCE)
        self.dispatch(friend, 200, "aid", town, stay=True)
        self.dispatch(leader, 900, "besiege", town, supplied=True)
        self.dispatch(joiner, 600, "join", town, join=leader)
        self.dispatch(rival, 900, "besiege", friend, terms="fealty", tribute={"percent": 10})

    def choose(self, domain, choice):
        for siege in self.gm.get(f"{self.table.path}/sieges?domain_id={domain}")["items"][:1]:
            self.send("PUT", f"/domains/{domain}/sieges/{siege['id']}/choice", {"choice": choice})

    def choose_in_sieges(self):
        for domain in self.domains:
            self.choose(domain, self.pick("sally", "surrender", "assault", "withdraw"))

    def turn_the_war(self):
        """The friend buys off its besieger and is then conquered, the joiner falls, and the town sallies."""
        town, leader, joiner, friend, rival = self.sides
        self.agree(friend, rival, PEACE | paying(percent=20))
        self.send("PUT", f"/domains/{friend}/wall", {"wall": None, **WHY})
        self.dispatch(leader, 100_000, "conquer", friend)
        self.send("POST", f"/domains/{joiner}/outcomes", {"outcomes": [{"revolt": {"count": 50}}]})
        self.send("PATCH", f"/domains/{joiner}", {"status": "usurped", **WHY})
        self.choose(town, "sally")

    def drill_buildings(self, domain):
        self.send("PATCH", f"{self.table.path}/house-rules", {"rules": {"buildings": True}})
        self.send("PATCH", f"{self.table.path}/buildings", {"structure": "abbey", "income": self.pick(5, 70)})
        self.send("POST", f"/domains/{domain}/structures", {"structure": "abbey", **WHY})
