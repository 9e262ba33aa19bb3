"""An outcome is applied exactly once, whatever is retried, raced, undone, skipped or carried to a copy."""

import random
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from tests.support.outcomes import cancel, date
from tests.support.random_campaign import arrive, download

STEPS = 45
UNDO = {"reason": "A slip", "confirm": True}


@dataclass
class Expected:
    month: int = 1
    #: Each gift is a sum of its own, so the ledger shows which struck, and how often.
    struck: list[int] = field(default_factory=list)
    #: The month and the id of each gift that is still to come.
    dated: dict[int, tuple[int, str]] = field(default_factory=dict)

    def close(self):
        self.struck += [gift for gift, (month, _) in self.dated.items() if month == self.month]
        self.dated = {gift: it for gift, it in self.dated.items() if it[0] > self.month}
        self.month += 1


class Play:
    def __init__(self, table, seed):
        self.table, self.random, self.gifts = table, random.Random(seed), iter(range(1, 1000))
        self.gms = [table.gm, table.player("Kit", role="gm")]
        self.expected = Expected()
        #: The address that undoes each close or skip, and what stood before it.
        self.undoable = []

    def gift(self):
        gift = next(self.gifts)
        plain = [{"money": gift}]
        return gift, self.random.choice([plain, [{"roll": {"results": {"1-3": plain, "4-6": plain}}}]])

    def at_once(self, senders, path, body=None, **options):
        with ThreadPoolExecutor(2) as pool:
            return sorted(pool.map(lambda gm: gm.raw("POST", path, body, **options).status_code, senders))

    def step_retry(self):
        (gift, outcomes), gm = self.gift(), self.random.choice(self.gms)
        path = f"/domains/{self.table.ashford}/outcomes"
        assert self.at_once([gm, gm], path, {"outcomes": outcomes}, key=f"gift {gift}") == [200, 200]
        self.expected.struck.append(gift)

    def step_date(self):
        (gift, outcomes), month = self.gift(), self.expected.month + self.random.randrange(4)
        self.expected.dated[gift] = month, date(self.table, self.table.ashford, month, outcomes)

    step_date_another = step_date

    def step_cancel(self):
        # A copy has ids of its own, which this does not know.
        if known := [gift for gift, (_, key) in self.expected.dated.items() if key]:
            assert cancel(self.table, self.expected.dated.pop(self.random.choice(known))[1])

    def step_close(self):
        month = f"{self.table.path}/months/{self.expected.month}"
        self.undoable.append((month, deepcopy(self.expected)))
        assert self.at_once(self.gms, f"{month}/close") == [200, 409]
        self.expected.close()

    def step_skip(self):
        skip = self.table.gm.post(f"{self.table.path}/skips", {"months": 2})
        self.undoable.append((f"{self.table.path}/skips/{skip['id']}", deepcopy(self.expected)))
        self.expected.close()
        self.expected.close()

    def step_undo(self):
        if self.undoable:
            address, self.expected = self.undoable.pop()
            self.table.gm.post(f"{address}/undo", UNDO | {"reroll": self.random.random() < 0.5})

    def step_move_to_a_copy(self):
        table = self.table
        table.gm, table.path = arrive(table.host, download(table))
        table.id, table.ashford = (
            table.path.rpartition("/")[2],
            table.gm.get(f"{table.path}/domains")["items"][0]["id"],
        )
        self.gms, self.undoable = [table.gm, table.player(f"GM {next(self.gifts)}", role="gm")], []
        self.expected.dated = {gift: (month, "") for gift, (month, _) in self.expected.dated.items()}

    def check(self):
        ledger = self.table.gm.csv(f"/domains/{self.table.ashford}/ledger.csv")
        assert sorted(int(each["amount"]) for each in ledger) == [*sorted(self.expected.struck), 5000]
        assert self.table.books(self.table.ashford)["treasury"] == 5000 + sum(self.expected.struck)


@pytest.mark.parametrize("seed", range(3))
def test_an_outcome_is_applied_exactly_once(table, seed):
    play = Play(table, seed)
    steps = [getattr(play, name) for name in dir(play) if name.startswith("step_")]
    for step in steps + play.random.choices(steps, k=STEPS - len(steps)):
        step()
        play.check()
    play.step_skip()
    play.step_skip()
    play.check()
    assert play.expected.dated == {}
