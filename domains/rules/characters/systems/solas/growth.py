"""Making characters, their budget, and levelling."""

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.purses import purse_faults
from domains.rules.characters.systems.solas.requests import SolasCreation, SolasNpc
from domains.rules.characters.systems.solas.sheet import HIGHEST_SCORE, Ability, SolasSheet
from domains.rules.characters.systems.solas.tables import SolasTables


def create(tables: SolasTables, request: SolasCreation, log: Log) -> SolasSheet:
    ability = request.ability or list(Ability)[log.roll("the best ability", len(Ability)) - 1]
    return _favouring(tables, ability, level=1).changed(weapons=request.weapons or tables.kit.starting)


def npc(tables: SolasTables, request: SolasNpc) -> SolasSheet:
    stock = row(tables.npcs, request.kind, "NPC")
    return _favouring(tables, stock.ability, request.level).changed(
        weapons=stock.weapons, resistances=request.resistances, weaknesses=request.weaknesses
    )


def levelled(tables: SolasTables, sheet: SolasSheet, ability: Ability) -> SolasSheet:
    score = sheet.score(ability) + tables.abilities.points_a_level
    if score > HIGHEST_SCORE:
        raise Illegal(f"{ability.title()} cannot rise above {HIGHEST_SCORE}.")
    return sheet.changed(level=sheet.level + 1, **{ability.value: score})


def faults(tables: SolasTables, sheet: SolasSheet) -> list[str]:
    start = tables.abilities.start
    found = [
        f"{ability.title()} is {sheet.score(ability)}, and no ability starts below {start}."
        for ability in Ability
        if sheet.score(ability) < start
    ]
    total = sum(map(sheet.score, Ability))
    budget = start * len(Ability) + _points(tables, sheet.level)
    if total != budget:
        found.append(f"The abilities add up to {total}, and at level {sheet.level} they add up to {budget}.")
    if sheet.resistances:
        found.append("Only the GM can grant a resistance.")
    if sheet.exhaustion > tables.exhaustion.deadly:
        found.append(f"Exhaustion is {sheet.exhaustion}, and {tables.exhaustion.deadly} is deadly.")
    return found + purse_faults(sheet)


def _points(tables: SolasTables, level: int) -> int:
    return tables.abilities.points_at_creation + tables.abilities.points_a_level * (level - 1)


def _favouring(tables: SolasTables, ability: Ability, level: int) -> SolasSheet:
    scores = {each.value: tables.abilities.start for each in Ability}
    scores[ability] += _points(tables, level)
    return SolasSheet().changed(level=level, **scores)
