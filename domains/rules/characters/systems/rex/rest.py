"""Short rests, long rests and days in bed."""

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.systems.rex import body, checks, gear
from domains.rules.characters.systems.rex.checks import Attempt, Game
from domains.rules.characters.systems.rex.dice import Check
from domains.rules.characters.systems.rex.requests import RestKind, RexRest
from domains.rules.characters.systems.rex.sheet import Condition, RexSheet, Wound
from domains.rules.characters.systems.rex.tables import RexTables, Stat


def rest(tables: RexTables, sheet: RexSheet, request: RexRest, log: Log) -> RexSheet:
    if request.kind is RestKind.SHORT and (request.days > 1 or request.lodging):
        raise Illegal("A short rest takes no days or lodging. Choose a long rest or bed rest.")
    if request.lodging:
        sheet = _pay(sheet, row(tables.lodging, request.lodging, "lodging") * request.days, log)
    for day in range(request.days):
        for name in request.uses:
            if day == 0 or gear.has(sheet, name):
                sheet = gear.use(tables, sheet, name, log)
        if request.kind is RestKind.SHORT:
            sheet = short_rest(tables, sheet, log)
        else:
            sheet = (bed_rest if request.kind is RestKind.BED else long_rest)(tables, sheet, log)
    log.say(f"After the rest: {body.describe(tables, sheet)}.")
    return sheet


def pass_days(tables: RexTables, sheet: RexSheet, days: int, log: Log) -> RexSheet:
    """Ruling: the hurt spend a month's quiet days in bed."""
    spent = 0
    while spent < days and (sheet.wounds or sheet.other_damage or sheet.conditions):
        sheet = bed_rest(tables, sheet, log)
        spent += 1
    if spent:
        log.say(f"After day {spent} of rest: {body.describe(tables, sheet)}.")
    return sheet


def short_rest(tables: RexTables, sheet: RexSheet, log: Log) -> RexSheet:
    """Ruling: it heals no HP. Pain and fear pass, and a Vitality success wakes the unconscious."""
    sheet = sheet.free_of(Condition.PAIN, Condition.FEAR)
    if Condition.UNCONSCIOUS not in sheet.conditions:
        return sheet
    wakes = sheet.is_npc or _check(tables, sheet, Stat.VITALITY, log, "check to wake").successes
    return sheet.free_of(Condition.UNCONSCIOUS) if wakes else sheet


def long_rest(tables: RexTables, sheet: RexSheet, log: Log) -> RexSheet:
    """The faces of an Endurance check's successes heal whatever is not injured."""
    sheet = sheet.free_of(*Condition)
    injured = body.injuries(tables, sheet)
    grazed = [wound for wound in sheet.wounds if wound not in injured]
    if not grazed and not sheet.other_damage:
        return sheet
    if sheet.is_npc:
        # Ruling: an NPC makes no check, and regains its CR.
        points = sheet.cr
    else:
        points = sum(_check(tables, sheet, Stat.ENDURANCE, log, "night's rest").successful)
    if bedroll := max((tables.item(each.item).rest_die for each in gear.carried(sheet)), default=0):
        points += log.roll("the bedroll", bedroll)
    grazed, spare = _mend(grazed, points)
    rested = sheet.changed(wounds=(*injured, *grazed), other_damage=max(0, sheet.other_damage - spare))
    log.say(f"The night heals {rested.thp - sheet.thp} HP.")
    return rested


def bed_rest(tables: RexTables, sheet: RexSheet, log: Log) -> RexSheet:
    """A day in bed heals injured parts by 1 HP a success, and its night is a long rest."""
    if injured := body.injuries(tables, sheet):
        points = _check(tables, sheet, Stat.ENDURANCE, log, "day in bed").successes
        mending, _ = _mend([wound.changed(injured=True) for wound in injured], points)
        before = sheet.thp
        sheet = sheet.changed(wounds=(*mending, *(wound for wound in sheet.wounds if wound not in injured)))
        log.say(f"The injuries mend by {sheet.thp - before} HP.")
    return long_rest(tables, sheet, log)


def _check(tables: RexTables, sheet: RexSheet, stat: Stat, log: Log, what: str) -> Check:
    """Ruling: at rest the gear is off, so only injuries hinder, and there are no blunders."""
    tried = Attempt(stat, checks.injuries(tables, sheet))
    return checks.roll(Game(tables, criticals=False), sheet, tried, log, what)[1]


def _mend(wounds: list[Wound], points: int) -> tuple[list[Wound], int]:
    """Ruling: the lightest wound heals first. Gives the wounds left, and the points to spare."""
    left = []
    for wound in sorted(wounds, key=lambda wound: wound.lost):
        healed = min(points, wound.lost)
        points -= healed
        if healed < wound.lost:
            left.append(wound.changed(lost=wound.lost - healed))
    return left, points


def _pay(sheet: RexSheet, price: int, log: Log) -> RexSheet:
    if price > sheet.purse:
        raise Illegal(f"The lodging costs {price} and the purse holds {sheet.purse}.")
    log.say(f"The lodging costs {price}.")
    return sheet.changed(purse=sheet.purse - price)
