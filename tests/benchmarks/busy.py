"""A busy frontier campaign, played through the API in rounds of ten months.

Every round has the same deeds, and the domains get their SIZ, troops and money back. So months 20 and 600 are
alike but for their past.
"""

from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

from domains.rules.battle.troops import Tier, Unit, Wall
from domains.rules.realm.domain import Status
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.plans import StandingPlan
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.services.core.transactions import writing
from domains.services.months import close
from domains.storage.queries.domains import load_campaign_domains, update_domains
from tests.benchmarks.campaign import found, garrisoned, random_domains, unit_id
from tests.benchmarks.samples import WHY, prose, sides
from tests.benchmarks.timing import processor_seconds
from tests.benchmarks.tour import Tour
from tests.support.cast import Client, Web
from tests.support.sites import RATS
from tests.support.stewards import GROWTH, WEALTH
from tests.support.treaties import ALLIANCE, PEACE, paying

ROUND, PLAYERS = 10, 8
#: The first six players give orders. The other two leave it to a steward.
ORDERING = 6
STANCES = (Stance.STILL, Stance.PEACEFUL, Stance.RAIDER, Stance.RAIDER)
HOST = Unit("host", "Host", Tier.SOLDIER, 4_000, ("spear", "shield"))
#: Plains in the middle of a generated map, where all is within a month's march.
HEARTLAND = [f"{column:02}{row:02}" for column in range(15, 25) for row in range(10, 20)]


def found_frontier(server, chance):
    domains = []
    for place, each in enumerate(random_domains(chance, PLAYERS + len(STANCES))):
        domain = garrisoned(chance, replace(each, siz=4 + place % 4, treasury=40_000))
        domain = replace(domain, hex=Hex(16 + place % 4 * 2, 11 + place // 4 * 3))
        if place >= PLAYERS:
            domain = domain.with_holdings(stance=StandingStance(STANCES[place - PLAYERS]), wall=Wall("wood"))
        elif place >= ORDERING:
            domain = domain.with_holdings(plan=StandingPlan((WEALTH, GROWTH)[place % 2], 1))
        domains.append(domain)
    domains[1] = domains[1].with_holdings(units=(*domains[1].holdings.units, HOST))
    return found(server, domains, PLAYERS, "frontier")


class BusyTable:
    """The GM and the players."""

    def __init__(self, web, campaign, chance):
        self.campaign, self.chance, self.path = campaign, chance, f"/campaigns/{campaign.id}"
        self.gm, self.ids = Client(web, campaign.gm_token), [each.id for each in campaign.domains]
        self.rulers = {key: Client(web, token) for key, token in campaign.players}

    def begin(self):
        self.gm.post(f"{self.path}/map/generate", {"seed": self.words(1), "columns": 40, "rows": 30})
        self.gm.post(f"{self.path}/map/paint", {"hexes": HEARTLAND, "terrain": "plains"})
        self.gm.post(f"{self.path}/map/reveal", {"hexes": HEARTLAND, "state": "explored"})
        self.gm.patch(f"{self.path}/house-rules", {"rules": {"wars": "free"}})
        self.gm.post(f"{self.path}/notes", {"text": "A comet is seen.", "visibility": "public"})
        for place in HEARTLAND[5::10]:
            lair = {"name": f"Lair {place}", "kind": "lair", "hex": place, "garrison": [RATS]}
            self.gm.post(f"{self.path}/sites", lair)
        fate = {"among": "players", "text": "A hard winter", "outcomes": [{"tax_months": -0.25}]}
        winter = {"name": "Winter", "segments": ROUND, "pace": 6, "repeats": True, "shown": True}
        self.gm.post(f"{self.path}/clocks", fate | winter)

    def play(self, month):
        """All that is done in the month, but its close."""
        self.restore()
        for deed in (self.orders, self.dilemmas, self.post, self.raid):
            deed(month)
        in_turn = (
            (self.treasuries, self.siege, self.fight),
            (self.treaty, self.expedition, self.gazette),
            (self.withdrawal, self.building, self.lore, self.battle),
            (self.withdrawal, self.treaty, self.fight, self.fate, self.dilemma),
            (self.expedition, self.gazette),
            (self.treaty, self.battle),
            (self.fight, self.lore),
            (self.treaty, self.expedition, self.gazette),
            (self.demolition, self.battle, self.fate, self.dilemma),
            (self.treaty, self.fight),
        )
        for deed in in_turn[(month - 1) % ROUND]:
            deed(month)

    def words(self, count):
        return prose(self.chance, count)

    def items(self, end):
        return self.gm.get(self.path + end)["items"]

    def attempt(self, by, method, path, body=None):
        """The dice may have made it impossible, as when a siege shuts the gates."""
        reply = by.raw(method, path, body)
        assert reply.is_success or reply.status_code in (409, 422), (path, reply.text)
        return reply.is_success and reply.content and reply.json()

    def restore(self):
        with writing(self.campaign.server.operator(), self.campaign.id) as seat:
            now, restored = load_campaign_domains(seat.db, self.campaign.id), []
            for first in self.campaign.domains:
                domain = replace(now[first.id], siz=first.siz, status=Status.ACTIVE).with_holdings(revolts=())
                if not (domain.holdings.marches or domain.holdings.drawn_march):
                    domain = domain.with_holdings(units=first.holdings.units, stragglers=())
                restored.append(domain)
            update_domains(seat.db, self.campaign.id, restored)

    def treasuries(self, _month):
        for each in self.campaign.domains:
            self.attempt(self.gm, "PATCH", f"/domains/{each.id}", {"treasury": each.treasury, **WHY})

    def orders(self, month):
        for place, key in enumerate(self.ids[:ORDERING]):
            focus = ("taxation", "growth")[(month + place) % 2]
            self.attempt(self.rulers[key], "PUT", f"/domains/{key}/orders/{month}", {"focus": focus})

    def dilemmas(self, _month):
        for each in self.items("/dilemmas"):
            if ruler := self.rulers.get(each["domain_id"]):
                answer = f"/domains/{each['domain_id']}/dilemmas/{each['id']}/answer"
                self.attempt(ruler, "PUT", answer, {"option": 1})
        for each in self.items("/hooks"):
            self.gm.post(f"{self.path}/hooks/{each['id']}/settle", {"text": self.words(20)})

    def post(self, month):
        """The first domain is in every conversation, since its ruler's pages are the ones that are timed."""
        home, other = self.ids[0], self.ids[1 + month % 5]
        ruler, words = self.rulers[home], lambda: {"text": self.words(60)}
        ruler.post(f"{self.path}/visits", {"caught_up": True})
        ruler.post(f"{self.path}/letters/read")
        talk = ruler.post(f"/domains/{home}/letters", words() | {"to": other})
        self.rulers[other].post(f"/domains/{other}/letters", words() | {"to": home})
        self.rulers[other].post(f"{self.path}/letters/read")
        ruler.post(f"{self.path}/letters/{talk['id']}/reply", words())
        ruler.post(f"{self.path}/letters/{talk['id']}/reply", words())
        asked = f"{self.path}/petitions/{ruler.post(f'/domains/{home}/petitions', words())['id']}"
        self.gm.post(f"{asked}/answer", words() | {"outcomes": [{"money": 20}]})
        ruler.post(f"{asked}/read")
        self.gm.post(f"{self.path}/notes", {"text": self.words(40), "visibility": "public"})

    def march(self, home, target, aim, unit, **terms):
        order = {"target_id": target, "aim": aim, "unit_ids": [unit], **terms}
        self.attempt(self.rulers[home], "POST", f"/domains/{home}/marches", order)

    def raid(self, month):
        home = self.ids[(0, 2, 3, 4, 5)[month % 5]]
        self.march(home, self.ids[PLAYERS + 1 + month % 2], "raid", unit_id(home))

    def siege(self, _month):
        self.march(self.ids[1], self.ids[PLAYERS], "besiege", HOST.id, supplied=True)

    def withdrawal(self, _month):
        home = self.ids[1]
        for each in self.items(f"/sieges?domain_id={home}&limit=1"):
            choice = f"/domains/{home}/sieges/{each['id']}/choice"
            self.attempt(self.rulers[home], "PUT", choice, {"choice": "withdraw"})

    def battle(self, _month):
        bandits = {"troops": [{"name": "Bandits", "count": 5}]}
        matchup = {"attacker": bandits, "defender": {"domain_id": self.ids[0]}}
        self.attempt(self.gm, "POST", f"{self.path}/battles", matchup)

    def treaty(self, month):
        home, other = self.ids[0], self.ids[2 + month // 2 % 5]
        terms = (PEACE, ALLIANCE, paying(amount=50), paying(percent=5), PEACE)[month // 2 % 5]
        offer = {"with": other, "terms": terms, "months": 5}
        if made := self.attempt(self.rulers[home], "POST", f"/domains/{home}/treaties", offer):
            self.rulers[other].post(f"/domains/{other}/treaties/{made['id']}/answer", {"agree": True})

    def building(self, _month):
        for key in self.ids[:3]:
            self.attempt(self.rulers[key], "POST", f"/domains/{key}/projects", {"structure": "tower"})

    def demolition(self, _month):
        for key in self.ids[:3]:
            for each in self.gm.get(f"/domains/{key}/projects")["items"]:
                end = "pull-down" if each["stage"] == "finished" else "cancel"
                self.attempt(self.gm, "POST", f"/domains/{key}/projects/{each['id']}/{end}", {})

    def fight(self, month):
        """A new character fights, and is dead by the end of the month."""
        new = {"name": f"Hero {month}", "system": "itdr"}
        hero = self.rulers[self.ids[0]].post(f"{self.path}/characters", new)["id"]
        self.rulers[self.ids[0]].post(f"{self.path}/characters/{hero}/checks", {})
        fight = sides("itdr", 2) | {"attackers": [{"character_id": hero}], "run_to_end": True}
        fought = self.gm.post(f"{self.path}/encounters", fight)["id"]
        self.gm.post(f"{self.path}/encounters/{fought}/apply", {})
        self.attempt(self.gm, "POST", f"{self.path}/characters/{hero}/death", WHY)

    def expedition(self, month):
        start = self.chance.randrange(0, len(HEARTLAND), 10)
        trip = {"title": f"Outing {month}", "way": HEARTLAND[start : start + 8], "others": ["Ada"]}
        self.gm.post(f"{self.path}/expeditions", trip | {"report": self.words(150)})

    def lore(self, month):
        page = {"name": f"Page {month}", "public": f"{self.words(200)} [[{self.campaign.domains[0].name}]]"}
        self.gm.post(f"{self.path}/lore", page)

    def gazette(self, month):
        self.gm.put(f"{self.path}/gazettes/{month - 1}/draft", {"headline": "News", "text": self.words(150)})

    def dilemma(self, _month):
        """Whatever the dice, so that one is open in both of the months that are compared."""
        Tour(self.gm.web, self.campaign).pose_a_dilemma()

    def fate(self, month):
        """A campaign keeps at most 100 clocks."""
        for each in [it for it in self.items("/clocks") if it["ended"]][:-80]:
            self.gm.delete(f"{self.path}/clocks/{each['id']}")
        omen = {"domain_id": self.ids[0], "text": self.words(10), "outcomes": [{"money": -10}]}
        self.gm.post(f"{self.path}/scheduled", omen | {"month": month + 3})
        self.gm.post(f"{self.path}/clocks", omen | {"name": f"Omen {month}", "segments": 4, "pace": 6})


class BusyPast:
    """Plays the campaign on, and adds up the processor time of its closes and of their work on the index."""

    def __init__(self, server, chance):
        self.campaign, self.chance = found_frontier(server, chance), chance
        self.month = self.closing = self.indexing = 0

    def play_until(self, last):
        assert last >= self.month
        index = close.index_at_close

        def timed_index(seat):
            self.indexing += processor_seconds(index, seat)

        with closing(Web()) as web, patch.object(close, "index_at_close", timed_index):
            web.serve(self.campaign.server)
            table = BusyTable(web, self.campaign, self.chance)
            while self.month < last:
                if self.month:
                    self.closing += processor_seconds(self.campaign.close, self.month)
                else:
                    table.begin()
                self.month += 1
                table.play(self.month)
