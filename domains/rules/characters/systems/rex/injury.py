"""What damage does to a body."""

from domains.rules.characters.aftermath import added_up
from domains.rules.characters.log import Log
from domains.rules.characters.systems.rex import body, checks, gear
from domains.rules.characters.systems.rex.checks import Attempt, Game
from domains.rules.characters.systems.rex.sheet import Condition, RexSheet, Wound
from domains.rules.characters.systems.rex.tables import Part, RexTables, Stat


def take_damage(
    game: Game, sheet: RexSheet, damage: int, log: Log, name: str, weapon: str | None
) -> RexSheet:
    """Ruling: all of it comes off THP, even what the part struck cannot hold."""
    if damage <= 0 or sheet.dead:
        return sheet
    if sheet.is_npc:
        sheet = sheet.changed(other_damage=min(sheet.other_damage + damage, sheet.full_thp))
        log.say(f"{name} loses {damage} Life and has {sheet.thp} left.")
        return sheet if sheet.thp else _die(sheet, log, name)
    part = body.roll_location(game.tables, log, name)
    had = body.hp(game.tables, sheet, part)
    # The new injury hinders later checks, not this one.
    hindered = checks.burdens(game.tables, sheet, Stat.ENDURANCE, weapon)
    sheet = _wound(sheet, part, min(damage, sheet.thp), had)
    log.say(f"{name} takes {damage} to the {part}, leaving {max(0, had - damage)} HP and {sheet.thp} THP.")
    if not sheet.thp:
        return _die(sheet, log, name)
    if not 0 < had <= damage:
        return sheet
    tried = Attempt(Stat.ENDURANCE, hindered)
    sheet, check = checks.roll(game, sheet, tried, log, f"check for the injured {part}", name)
    return _injure(sheet, part, check.successes, log, name)


def after_fight(tables: RexTables, before: RexSheet, after: RexSheet, now: RexSheet) -> RexSheet:
    """Each part takes the fight's damage. Ruling: one that only now falls to 0 HP calls for no check."""
    fields = added_up(before, after, now) | {"wounds": now.wounds, "gear": now.gear}
    sheet = gear.used_up_alike(tables, before, after, now.changed(**fields))
    earlier = {wound.part: wound.lost for wound in before.wounds}
    for wound in after.wounds:
        if (damage := wound.lost - earlier.get(wound.part, 0)) > 0:
            had = body.hp(tables, sheet, wound.part)
            sheet = _wound(sheet, wound.part, damage, had)
    return sheet if sheet.thp else sheet.changed(dead=True)


def _wound(sheet: RexSheet, part: Part, damage: int, had: int) -> RexSheet:
    wounds = {wound.part: wound for wound in sheet.wounds}
    held = min(damage, had)
    before = wounds.get(part)
    lost = held + (before.lost if before else 0)
    wounds[part] = Wound(part=part, lost=lost, injured=held == had or bool(before and before.injured))
    return sheet.changed(wounds=tuple(wounds.values()), other_damage=sheet.other_damage + damage - held)


def _injure(sheet: RexSheet, part: Part, successes: int, log: Log, name: str) -> RexSheet:
    if part in body.ARMS + body.LEGS:
        pain = successes < 2
        log.say(f"{name} cannot use the {part}{', and is in pain' if pain else ''}.")
        return sheet.suffering(Condition.PAIN) if pain else sheet
    if successes == 0:
        return _die(sheet, log, name)
    if successes == 1 or part is Part.HEAD:
        log.say(f"{name} falls unconscious.")
        return sheet.suffering(Condition.UNCONSCIOUS)
    log.say(f"{name} stays up.")
    return sheet


def _die(sheet: RexSheet, log: Log, name: str) -> RexSheet:
    log.say(f"{name} dies.")
    return sheet.changed(dead=True)
