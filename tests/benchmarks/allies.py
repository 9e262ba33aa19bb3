"""A close of the rules with many guests and joined marches: ``python -m tests.benchmarks.allies``."""

import time
from dataclasses import replace

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.month import close_month
from domains.rules.realm.treaties.state import Treaties
from domains.rules.realm.world import World
from tests.support.domains_at_war import SEED, realm, rules_with, to
from tests.support.treaties import pact


def worlds(size):
    """In each ten domains, one raids, one joins it and one stays with the target. Then the same, apart."""
    allied, apart, treaties = {}, {}, []
    for number in range(size // 10):
        lead, ally, guest, town, *others = (f"{letter}{number}" for letter in "abcdefghij")
        marches = {
            lead: to(Aim.RAID, town, followed=True),
            ally: to(Aim.JOIN, town, leader_id=lead, welcomed=True),
            guest: to(Aim.AID, town, stay=True),
        }
        rest = {key: realm(key, 100) for key in (town, *others)}
        allied |= rest | {key: realm(key, 100, march) for key, march in marches.items()}
        plain = {lead: (replace(marches[lead], followed=False),), ally: (), guest: (to(Aim.AID, town),)}
        apart |= rest | {key: realm(key, 100, *march) for key, march in plain.items()}
        treaties += [pact(ally, lead, liege=True), pact(guest, town, liege=True)]
    return {
        name: World(it, treaties=Treaties(treaties)) for name, it in (("allied", allied), ("apart", apart))
    }


if __name__ == "__main__":
    for size in (10, 1_000, 10_000):
        for name, world in worlds(size).items():
            start = time.process_time()
            close_month(world, Clerk(1, rules_with(), SeededDice(SEED)))
            print(f"{size:>6,} domains, {name}: {time.process_time() - start:.3f} s")
