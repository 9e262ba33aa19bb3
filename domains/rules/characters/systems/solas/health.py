"""Heart, exhaustion, fading and rest."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.systems.solas.requests import RestKind, SolasRest
from domains.rules.characters.systems.solas.sheet import MOST_HEART_LOST, SolasSheet
from domains.rules.characters.systems.solas.tables import SolasTables


def full_heart(tables: SolasTables, sheet: SolasSheet) -> int:
    return tables.heart.base + tables.heart.per_constitution * sheet.constitution


def heart(tables: SolasTables, sheet: SolasSheet) -> int:
    return full_heart(tables, sheet) - sheet.heart_lost


def speed(tables: SolasTables, sheet: SolasSheet) -> int:
    """Feet for one Stamina. Ruling: the one that exhaustion takes off is a foot."""
    fresh = tables.speed.base + tables.speed.per_dexterity * sheet.dexterity
    return max(0, fresh - tables.exhaustion.feet_lost * sheet.exhaustion)


def fading(tables: SolasTables, sheet: SolasSheet) -> bool:
    return not sheet.dead and heart(tables, sheet) <= 0


def refuse_fading(tables: SolasTables, sheet: SolasSheet) -> None:
    if fading(tables, sheet):
        raise Illegal("A fading character cannot act. Heal them above 0 Heart first.")


def hurt(sheet: SolasSheet, damage: int) -> SolasSheet:
    """Heart goes on falling below zero."""
    return sheet.changed(heart_lost=min(MOST_HEART_LOST, sheet.heart_lost + damage))


def healed(sheet: SolasSheet, amount: int) -> SolasSheet:
    """Healing leaves exhaustion as it is."""
    return sheet.changed(heart_lost=max(0, sheet.heart_lost - amount))


def wearied(tables: SolasTables, sheet: SolasSheet, points: int) -> SolasSheet:
    return sheet.changed(exhaustion=min(tables.exhaustion.deadly, sheet.exhaustion + points))


def spent(tables: SolasTables, sheet: SolasSheet) -> bool:
    return sheet.exhaustion >= tables.exhaustion.deadly


def after_fight(tables: SolasTables, before: SolasSheet, after: SolasSheet, now: SolasSheet) -> SolasSheet:
    sheet = healed(hurt(now, after.heart_lost), before.heart_lost)
    sheet = wearied(tables, sheet, after.exhaustion - before.exhaustion)
    return sheet.changed(dead=after.dead or (fading(tables, sheet) and spent(tables, sheet)))


def rested(tables: SolasTables, sheet: SolasSheet, nights: int) -> SolasSheet:
    removed = nights * tables.exhaustion.removed_by_rest
    return sheet.changed(heart_lost=0, exhaustion=max(0, sheet.exhaustion - removed))


def after_rest(tables: SolasTables, sheet: SolasSheet, request: SolasRest) -> SolasSheet:
    if request.kind is RestKind.SLEEP:
        needed = tables.exhaustion.rest_hours
        if request.amount is not None and request.amount < needed:
            raise Illegal(f"A rest takes {needed} hours, and {request.amount} would restore nothing.")
        return rested(tables, sheet, nights=1)
    if request.kind is RestKind.HEALING:
        return healed(sheet, request.amount or 1)
    if request.kind is RestKind.UNTENDED and not fading(tables, sheet):
        raise Illegal("Only a fading character worsens when left untended.")
    sheet = wearied(tables, sheet, request.amount or 1)
    return sheet.changed(dead=spent(tables, sheet))


def describe(tables: SolasTables, sheet: SolasSheet) -> str:
    if sheet.dead:
        return "dead"
    parts = [f"{heart(tables, sheet)}/{full_heart(tables, sheet)} Heart"]
    if sheet.exhaustion:
        parts.append(f"exhaustion {sheet.exhaustion}")
    if fading(tables, sheet):
        parts.append("fading")
    return ", ".join(parts)
