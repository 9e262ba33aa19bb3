"""Rest, healing and the days between adventures."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.aftermath import added_up
from domains.rules.characters.log import Log
from domains.rules.characters.systems.itdr.requests import Rest, RestKind
from domains.rules.characters.systems.itdr.sheet import Ability, ItdrSheet


def rest(sheet: ItdrSheet, request: Rest, price: int, log: Log) -> ItdrSheet:
    if request.kind is RestKind.UNTENDED:
        if not sheet.critical:
            raise Illegal("Only a character with Critical Damage dies when left untended.")
        log.say("Dies, untended for an hour.")
        return sheet.changed(dead=True)
    if request.kind is RestKind.HEALING:
        sheet = _heal(sheet, request.ability or max(Ability, key=sheet.lost), price, log)
    return _short_rest(sheet, log)


def pass_days(sheet: ItdrSheet, days: int, price: int, log: Log) -> ItdrSheet:
    """Ruling: nobody dies untended between sessions, and no purse is spent unless the sheet says so."""
    if days > 0 and (sheet.hp_lost or sheet.critical):
        sheet = _short_rest(sheet, log)
    hurt = sorted(filter(sheet.lost, Ability), key=sheet.lost, reverse=True)
    for ability in hurt[: max(days, 0)]:
        if sheet.hires_healer and sheet.purse >= price:
            sheet = _heal(sheet, ability, price, log)
    return sheet


def after_fight(before: ItdrSheet, after: ItdrSheet, now: ItdrSheet) -> ItdrSheet:
    """Damage that the HP can no longer hold comes off STR. Ruling: it calls for no save."""
    fields = dict(now) | added_up(before, after, now)
    beyond_hp = max(fields["hp_lost"] - now.hp, 0)
    strength_lost = min(fields["strength_lost"] + beyond_hp, now.strength)
    dead = fields["dead"] or strength_lost == now.strength
    hp_lost = fields["hp_lost"] - beyond_hp
    return now.changed(**fields | {"hp_lost": hp_lost, "strength_lost": strength_lost, "dead": dead})


def _short_rest(sheet: ItdrSheet, log: Log) -> ItdrSheet:
    log.say(f"{'Is tended, rests' if sheet.critical else 'Rests'} and has {sheet.hp} HP.")
    return sheet.changed(hp_lost=0, critical=False)


def _heal(sheet: ItdrSheet, ability: Ability, price: int, log: Log) -> ItdrSheet:
    if not sheet.lost(ability):
        raise Illegal(f"No {ability.name} has been lost, so there is nothing for a healer to restore.")
    if sheet.purse < price:
        raise Illegal(f"Healing costs {price}s and the purse holds {sheet.purse}s.")
    log.say(f"Pays a healer {price}s, and {ability.name} is {sheet.full(ability)} again.")
    return sheet.changed(purse=sheet.purse - price, **{ability.loss: 0})
