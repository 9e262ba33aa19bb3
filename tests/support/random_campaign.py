"""Random campaigns that use every part of the game, and all that can be read of one."""

import hashlib
import itertools
import random
from collections import Counter

from sqlalchemy import select

from domains.services.campaigns import settings
from domains.storage.kinds import tables_of
from domains.storage.tables import all_tables
from domains.storage.tables.base import RecordTable, StateTable, table_of
from domains.storage.tables.campaigns import CampaignRow
from tests.support.cast import Client
from tests.support.characters import GIANT, SYSTEMS, Characters

BAND = {"troops": [{"name": "Band", "count": 100, "kit": ["spear"]}]}
FOCUSES = ("taxation", "growth", "prosperity")
#: The tables of what people wrote, and of who reads it. An undo keeps them.
WORDS = ("petitions", "petition_messages", "conversations", "letters", "read_marks", "past_rulers")
WORDS += ("lore_pages", "lore_texts", "lore_names", "gazettes", "visits", "event_table")
WORDS += ("maps", "map_patches", "hex_texts")
WORDS += ("sites", "expeditions", "expedition_accounts")
#: What differs when the same month is closed twice: the journal's numbering, and the random ids of battles.
NUMBERING = ("seq", "id", "reign")


class RandomCampaign:
    """Plays by a seeded choice of deeds. The rules may refuse one, but the server may never fail at it."""

    def __init__(self, table, seed):
        self.table, self.gm, self.random = table, table.gm, random.Random(seed)
        self.characters, self.done = Characters(table), Counter()
        self.domains = [table.ashford, table.saltmarch]
        self.domains += [table.domain(f"March {n}", 3 + 3 * n, 60_000, hidden=n == 2) for n in range(3)]
        self.character_ids = [self.characters.make("Ada", table.robin, sheet={"hp": 500, "kit": ["sword"]})]
        self.deeds = [getattr(self, name) for name in dir(self) if name.startswith("deed_")]
        table.gm.patch(f"{table.path}/house-rules", {"rules": {"default_focus": "growth"}})
        table.gm.post(f"{table.path}/catalogue", {"name": "Mill", "crewed": {"prices": {"wood": 9}}})
        for domain in self.domains:
            self.deed_recruit(domain)

    def play(self, months):
        for _ in range(months):
            self.act()
            self.table.close()
        self.act()
        return self

    def act(self):
        for deed in self.random.sample(self.deeds, len(self.deeds)):
            deed(self.random.choice(self.domains))

    def answer(self, method, path, body):
        return self.gm.raw(method, path, body)

    def send(self, method, path, body=None, **sender):
        reply = self.answer(method, path, body, **sender)
        assert reply.is_success or (reply.status_code in (409, 422) and not reply.json()["errors"]), (
            reply.text
        )
        self.done[path.rpartition("/")[2]] += reply.is_success
        return reply.json() if reply.is_success and reply.content else None

    def other(self, domain):
        return self.random.choice([each for each in self.domains if each != domain])

    def deed_order(self, domain):
        for each, focus in ((domain, "growth"), (self.other(domain), self.random.choice(FOCUSES))):
            self.send("PUT", f"/domains/{each}/orders/{self.table.month}", {"focus": focus})

    def deed_recruit(self, domain):
        unit = {"name": "Foot", "count": self.random.randint(20, 400), "kit": ["spear"], "reason": "A muster"}
        self.send("POST", f"/domains/{domain}/units", unit)

    def deed_march(self, domain):
        units = [unit["id"] for unit in self.gm.get(f"/domains/{domain}/army")["units"][:1]]
        aim, travel = self.random.choice(("raid", "raid", "conquer", "aid")), self.random.randint(0, 1)
        march = {"target_id": self.other(domain), "aim": aim, "unit_ids": units, "travel": travel}
        self.send("POST", f"/domains/{domain}/marches", march)

    def deed_build(self, domain):
        self.send("POST", f"/domains/{domain}/projects", {"structure": "tower"})

    def deed_plan(self, domain):
        plan = {"conditions": [{"focus": self.random.choice(FOCUSES), "treasury_below": 100_000}]}
        arming = {"conditions": [{"focus": "conscription", "kit": ["club"], "chance_lost_at_least": 0.01}]}
        plan = self.random.choice([plan, arming, {"steward": "wealth"}, {"steward": "growth"}])
        self.send("PUT", f"{self.table.path}/plans", {"domain_ids": [domain], "plan": plan})

    def deed_treaty(self, domain):
        payment = {"to": self.other(domain), "amount": self.random.randint(1, 900)}
        effect = {"name": "Tribute", "months": self.random.randint(1, 4), "payment": payment}
        self.send("POST", f"/domains/{domain}/effects", effect)

    def deed_create(self, domain):
        made = self.characters.make(f"Hero {self.random.random()}", system=self.random.choice(SYSTEMS))
        self.character_ids.append(made)
        self.send("PUT", self.characters.path(made, "/army"), {"domain_id": domain})
        self.send("PUT", f"/domains/{self.other(domain)}/throne", {"ruler_id": made})

    def deed_wound(self, domain):
        wound = {"sheet": {"hp_lost": self.random.randint(1, 9)}, "reason": "A fall"}
        self.send("PATCH", self.characters.path(self.character_ids[0]), wound)

    def deed_duel(self, domain):
        ogre = self.characters.make(f"Ogre {self.random.random()}", sheet=GIANT)
        sides = {
            "attackers": [{"character_id": self.character_ids[0]}],
            "defenders": [{"character_id": ogre}],
        }
        if fight := self.send("POST", self.characters.fights, sides | {"npcs_act": True}):
            self.send("POST", self.characters.at(fight, "/actions"), {"actor": self.character_ids[0]})
            if self.random.random() < 0.5:
                self.send("POST", self.characters.at(fight, "/set-aside"), {"reason": "A dream"})

    def deed_raid(self, domain):
        raid = {"attacker": BAND, "defender": {"domain_id": domain}, "stakes": "raid"}
        self.send("POST", f"{self.table.path}/battles", raid)

    def deed_note(self, domain):
        note = {"text": "Ömens,\n\x1b and ravens", "visibility": "domain", "domain_id": domain}
        self.send("POST", f"{self.table.path}/notes", note)

    def deed_house_rule(self, domain):
        rules = {"tax_per_head": self.random.randint(1, 3)}
        self.send("PATCH", f"{self.table.path}/house-rules", {"rules": rules})


def count_out_seeds(monkeypatch):
    """From now on the months get the same seeds as after the last call."""
    seeds = (hashlib.sha256(bytes(number)).digest() for number in itertools.count())
    monkeypatch.setattr(settings, "fresh_seed", lambda: next(seeds))


def everything(server):
    with server.database.reading() as db:
        return {name: db.connection().execute(select(t)).all() for name, t in all_tables().tables.items()}


def stored(server, campaign_id, leaving_out=()):
    """Every row of the campaign, by table."""
    found = {}
    with server.database.reading() as db:
        for table in tables_of(StateTable, RecordTable):
            rows = db.connection().execute(select(table).where(table.c.campaign_id == campaign_id)).mappings()
            cells = [{key: row[key] for key in row if key not in leaving_out} for row in rows]
            found[table.name] = sorted(cells, key=repr)
        campaigns = table_of(CampaignRow)
        query = select(*campaigns.c["month", "rulebook_id", "next_rulebook_id"])
        found["campaigns"] = db.connection().execute(query.where(campaigns.c.id == campaign_id)).all()
    return found


def game(server, campaign_id, leaving_out=()):
    """The same, less people's words, the lines that were undone and those that tell of an undo or a skip."""
    found = stored(server, campaign_id, leaving_out)
    found["journal"] = [x for x in found["journal"] if not x["undone"] and x["kind"] not in ("undo", "skip")]
    return {table: rows for table, rows in found.items() if table not in ("skips", *WORDS)}


def exports(gm, path):
    """What a GM can download, and the replay of each fight."""
    names = ["history.csv", "ledger.csv", "battles.csv", "characters.csv", "encounters.csv", "notes"]
    names += ["domains", "plans", "effects", "house-rules", "petitions.csv", "letters.csv"]
    battles = gm.get(f"{path}/battles")["items"]
    names += [f"battles/{battle['id']}/report.txt" for battle in battles if battle["finished"]]
    replies = [gm.raw("GET", f"{path}/{name}") for name in names]
    assert all(reply.is_success for reply in replies)
    return [reply.text for reply in replies]


def download(table):
    reply = table.gm.raw("GET", f"{table.path}/archive.zip")
    assert reply.status_code == 200, reply.text
    return reply.content


def arrive(host, archive, **options):
    """The GM and the path of the imported campaign."""
    campaign = host.post("/campaigns/import", content=archive, expect=201, **options)
    return Client(host.web, campaign["gm_token"], campaign["you"]["id"]), f"/campaigns/{campaign['id']}"
