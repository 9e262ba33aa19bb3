"""Undo and archives lose nobody's words, show them to nobody else, and apply each answer exactly once.

MARGRAVE_TEST_SAGAS sets how many campaigns are played.
"""

import os
import random
import secrets

import pytest

from tests.support.cast import Client, Table
from tests.support.lore import write
from tests.support.post import conquer, undo
from tests.support.random_campaign import arrive, download

STEPS = 70
#: Each answer gives a sum of its own above this, by which the ledger shows it.
GIFT = 1_000_000
#: The files that hold all the words that a member may read. Add one, and a ``write_`` step, for each feature.
FILES = ("petitions.csv", "letters.csv", "lore.csv")


class Writers:
    """Every text is unique. Kit rules nothing, and so may read only their own."""

    def __init__(self, web, seed):
        self.table, self.random, self.numbers = Table(web), random.Random(seed), iter(range(10**6))
        self.table.kit = self.table.player("Kit")
        self.table.domain("Unktar")
        #: By the role of whoever has once been able to read them.
        self.read = {role: set() for role in ("gm", "robin", "sam", "kit")}
        self.kits, self.undoable, self.gazettes = set(), 0, {}

    def step(self):
        steps = [name for name in dir(self) if name.startswith(("write_", "step_"))]
        getattr(self, self.random.choice([*steps, "write_answer", "write_petition", "step_close"]))()

    def send(self, role, path, field="text", **fields):
        """The rules may refuse it. What they take must be kept."""
        text = f"Text {next(self.numbers)}."
        reply = getattr(self.table, role).raw("POST", path, {field: text, **fields})
        assert reply.status_code < 500
        if reply.is_success:
            self.read[role].add(text)
            self.read["gm"].add(text)
        return text

    def listed(self, role, kind):
        return getattr(self.table, role).get(f"{self.table.path}/{kind}")["items"]

    def one_of(self, role, kind):
        """The address of one of the latest few, which may not exist."""
        ids = [each["id"] for each in self.listed(role, kind)[:3]]
        return f"{self.table.path}/{kind}/{self.random.choice(ids or ['none'])}"

    def player(self):
        role = self.random.choice(("robin", "sam"))
        ruled = getattr(self.table, role).get(self.table.path)["you"]["domain_ids"]
        return role, self.random.choice(ruled) if ruled else None

    def any_domain(self, but=None):
        return self.random.choice([it["id"] for it in self.listed("gm", "domains") if it["id"] != but])

    def write_petition(self):
        role, domain_id = self.player()
        self.send(role, f"{self.table.path}/petitions", domain_id=domain_id)

    def write_as_kit(self):
        self.kits.add(self.send("kit", f"{self.table.path}/petitions"))

    def write_in_a_thread(self):
        role, end = self.random.choice((("robin", "reply"), ("sam", "reply"), ("gm", "ask")))
        address = self.one_of(role, "petitions")
        self.note_if_kits(address, self.send(role, f"{address}/{end}"))

    def write_answer(self):
        month = self.random.choice((None, self.table.month, self.table.month + 1))
        outcomes = self.random.choice(([{"money": GIFT + next(self.numbers)}],) * 3 + ([],))
        address = self.one_of("gm", "petitions")
        self.note_if_kits(address, self.send("gm", f"{address}/answer", outcomes=outcomes, month=month))

    def note_if_kits(self, address, text):
        if self.table.kit.raw("GET", address).is_success:
            self.kits.add(text)

    def write_letter(self):
        role, domain_id = self.player()
        self.send(role, f"/domains/{domain_id}/letters", to=self.any_domain(but=domain_id))

    def write_reply(self):
        role = self.random.choice(("robin", "sam", "gm"))
        self.send(role, self.one_of(role, "letters") + "/reply")

    def write_lore(self):
        """Each is on a new page, since a later text would rightly replace it."""
        role, name = self.random.choice(("gm", "robin")), f"Page {next(self.numbers)}"
        if role == "gm":
            self.send(
                role, f"{self.table.path}/lore", self.random.choice(("public", "gm")), name=name, secret=True
            )
        else:
            key = self.table.domain(name, siz=1, player_id=self.table.robin.id)
            write(self.table, self.table.robin, key, name, "rulers")
            self.read["gm"].add(name)

    def write_gazette(self):
        """Only the latest version of a month's is kept: that of its close, or else that of an undone one."""
        if month := self.table.month - 1:
            self.gazettes[month] = text = f"Gazette {next(self.numbers)}."
            self.table.gm.put(f"{self.table.path}/gazettes/{month}/draft", {"headline": "News", "text": text})

    def step_take_back(self):
        for each in self.listed("gm", "petitions"):
            if each["stage"] == "on_its_way" and self.random.random() < 0.7:
                self.table.gm.delete(f"{self.table.path}/petitions/{each['id']}/answer")

    def step_withdraw(self):
        assert self.table.robin.raw("POST", self.one_of("robin", "petitions") + "/withdraw").status_code < 500

    def step_found(self):
        self.table.domain(f"Fen {next(self.numbers)}", siz=1, player_id=self.table.sam.id)

    def step_conquer(self):
        if self.random.random() < 0.5:
            conquer(self.table, victor := self.any_domain(), self.any_domain(but=victor))

    def step_close(self):
        self.table.close()
        self.undoable += 1

    def step_undo(self):
        for _ in range(min(self.undoable, self.random.randint(1, 2))):
            undo(self.table, reroll=self.random.random() < 0.5)
            self.undoable -= 1

    def move(self):
        """Play goes on in a copy on the same server, which has new ids."""
        table, self.undoable = self.table, 0
        table.gm, table.path = arrive(table.host, download(table))
        for each in self.listed("gm", "players"):
            if each["role"] == "player":
                token = table.gm.post(f"{table.path}/players/{each['id']}/token")["token"]
                setattr(table, each["name"].lower(), Client(table.web, token, each["id"]))

    def assert_no_word_is_lost(self):
        for role, before in self.read.items():
            rows = (
                row for name in FILES for row in getattr(self.table, role).csv(f"{self.table.path}/{name}")
            )
            now = {row["text"] for row in rows} - {""}
            assert before <= now, role
            # Only the GMs keep the lore of a domain that is undone.
            self.read[role] = {text for text in now if role == "gm" or not text.startswith("Page")}
        assert self.read["kit"] <= self.kits
        for month in self.gazettes.keys() & range(self.table.month):
            draft = self.table.gm.get(f"{self.table.path}/gazettes/{month}/draft")
            assert (draft["own"] or draft["undone"])["text"] == self.gazettes[month]

    def assert_each_answer_is_applied_once(self):
        ledger = [int(row["amount"]) for row in self.table.gm.csv(f"{self.table.path}/ledger.csv")]
        due, perhaps = set(), set()
        for each in self.listed("gm", "petitions"):
            answer = each["answer"]
            assert (each["status"] == "open") == (answer is None and each["stage"] != "withdrawn")
            if each["stage"] == "answered" and answer["outcomes"]:
                # Dated outcomes lapse if the domain falls first.
                (perhaps if answer["dated"] and each["fallen"] else due).add(answer["outcomes"][0]["money"])
        given = [amount for amount in ledger if amount >= GIFT]
        assert len(given) == len(set(given))
        assert due <= set(given) <= due | perhaps


@pytest.mark.parametrize("seed", range(int(os.environ.get("MARGRAVE_TEST_SAGAS", 2))))
def test_no_word_is_lost_and_each_answer_is_applied_once(web, monkeypatch, seed):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(seed).randbytes)
    writers = Writers(web, seed)
    writers.table.gm.patch(f"{writers.table.path}/house-rules", {"rules": {"default_focus": "prosperity"}})
    for step in range(STEPS):
        writers.move() if step == STEPS // 2 else writers.step()
        if step % 3 == 0 or step in (STEPS // 2, STEPS - 1):
            writers.assert_no_word_is_lost()
            writers.assert_each_answer_is_applied_once()
    assert all(writers.read.values())
