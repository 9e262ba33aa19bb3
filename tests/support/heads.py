"""Counting heads from nothing but the facts of the journal, as a reader of the reports could."""

import json
from collections import Counter, defaultdict

from pydantic_core import to_json

from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording import (
    allies,
    army,
    battles,
    domains,
    economy,
    marches,
    outcomes,
    revolts,
    roster,
)

#: A domain's three rolls: its army wherever that is, those who have fled, and those who have lost it.
TROOPS, STRAGGLERS, EXILES = ROLLS = "troops", "stragglers", "exiles"


def _called(name):
    return lambda facts: sum(heads for _, heads, *_ in facts[name])


def _fallen(facts):
    return _called("losses")(facts["outcome"])


def _unit(facts):
    return facts["unit"]["count"]


def _handed_over(facts):
    goods = facts["goods"]
    return 0 if "engine" in goods else goods["count"] * (1 if facts["incoming"] else -1)


#: For each event that moves heads: the roll that they leave, the one that they join, and how many they are.
_MOVES = {
    roster.forces_imported: (None, TROOPS, lambda it: sum(unit["count"] for unit in it["units"])),
    economy.levy_mustered: (None, TROOPS, lambda it: 0 if it.get("goes_home") else it["count"]),
    outcomes.troops_joined: (None, TROOPS, _unit),
    outcomes.troops_lost: (TROOPS, None, _called("losses")),
    army.unit_added: (None, TROOPS, _unit),
    army.unit_changed: (None, TROOPS, lambda it: _unit(it) - it["before"]["count"]),
    army.unit_removed: (TROOPS, None, _unit),
    army.unit_disbanded: (TROOPS, None, lambda it: it["count"]),
    army.deserted: (TROOPS, None, lambda it: it["count"]),
    army.handed_over: (None, TROOPS, _handed_over),
    domains.disbanded: (TROOPS, None, lambda it: it["heads"]),
    revolts.fought: (TROOPS, None, _fallen),
    revolts.garrisoned: (None, TROOPS, lambda it: it["rebels"]),
    battles.fought: (TROOPS, None, _fallen),
    battles.conquered: (TROOPS, None, lambda it: it["garrison"]),
    battles.conquered_by: (None, TROOPS, lambda it: it["garrison"]),
    battles.garrison_disbanded: (TROOPS, None, _called("units")),
    marches.scattered: (TROOPS, None, _called("units")),
    battles.stragglers_fled: (None, STRAGGLERS, _called("units")),
    battles.stragglers_came_home: (STRAGGLERS, TROOPS, _called("units")),
    battles.stragglers_scattered: (STRAGGLERS, None, _called("units")),
    allies.exiled: (TROOPS, EXILES, _called("units")),
    allies.exiles_fell: (EXILES, None, _called("units")),
    allies.exiles_came_home: (EXILES, TROOPS, lambda it: it["heads"]),
    allies.exiles_disbanded: (EXILES, None, _called("units")),
}
MOVES = {type_of(words): move for words, move in _MOVES.items()}


def rolls_of(domain):
    held = domain.holdings
    units = held.units, held.stragglers, [unit for each in held.exiles for unit in each.units]
    return {roll: sum(unit.count for unit in each) for roll, each in zip(ROLLS, units, strict=True)}


def lines_of(clerk):
    """Its events as they would be stored."""
    return [{"domain_id": it.domain_id, "type": it.type, "facts": to_json(it.facts)} for it in clerk.events]


def assert_heads_balance(before, lines, after):
    """``before`` and ``after`` are domains, and ``lines`` are the journal's rows between them."""
    told, story = defaultdict(Counter, {it.id: Counter(rolls_of(it)) for it in before}), defaultdict(list)
    for line in (each for each in lines if each["type"] in MOVES):
        left, joined, count = MOVES[line["type"]]
        heads, rolls = count(json.loads(line["facts"])), told[line["domain_id"]]
        rolls[left] -= heads
        rolls[joined] += heads
        story[line["domain_id"]].append((line["type"], heads))
    for domain in after:
        expected = {roll: told[domain.id][roll] for roll in ROLLS}
        assert rolls_of(domain) == expected, (domain.name, rolls_of(domain), expected, story[domain.id])
