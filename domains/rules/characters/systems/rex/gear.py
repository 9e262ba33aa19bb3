"""Equipment: what is in use, requirements, encumbrance and usage dice."""

from collections import Counter
from collections.abc import Collection

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.systems.rex import body
from domains.rules.characters.systems.rex.sheet import Belonging, Place, RexSheet
from domains.rules.characters.systems.rex.tables import Item, ItemKind, RexTables, Stat, Trait

WORN = (ItemKind.ARMOR, ItemKind.HELMET, ItemKind.SHIELD)
WEAPONS = (ItemKind.MELEE, ItemKind.MISSILE)


def carried(sheet: RexSheet) -> list[Belonging]:
    return [each for each in sheet.gear if each.place is not Place.STORED]


def equipped(tables: RexTables, sheet: RexSheet, kinds: Collection[ItemKind]) -> list[str]:
    names = (each.item for each in sheet.gear if each.place is Place.EQUIPPED)
    return [name for name in names if tables.item(name).kind in kinds]


def can_wield(tables: RexTables, sheet: RexSheet, weapon: Item) -> bool:
    return 2 - body.useless(tables, sheet, body.ARMS) >= (2 if weapon.takes_both_hands else 1)


def in_hand(tables: RexTables, sheet: RexSheet) -> str | None:
    weapons = equipped(tables, sheet, WEAPONS)
    return next((name for name in weapons if can_wield(tables, sheet, tables.item(name))), None)


def in_use(tables: RexTables, sheet: RexSheet, weapon: str | None) -> dict[str, Item]:
    """What is worn, and the weapon. Ruling: a shield needs an arm that the weapon leaves free."""
    held = {weapon: tables.item(weapon)} if weapon else {}
    arms = 2 - body.useless(tables, sheet, body.ARMS)
    free = arms - sum(2 if item.takes_both_hands else 1 for item in held.values())
    worn = equipped(tables, sheet, WORN if free > 0 else (ItemKind.ARMOR, ItemKind.HELMET))
    return {name: tables.item(name) for name in worn} | held


def wears(tables: RexTables, sheet: RexSheet, trait: Trait) -> bool:
    return any(trait in tables.item(name).traits for name in equipped(tables, sheet, WORN))


def unmet_requirements(tables: RexTables, sheet: RexSheet, weapon: str | None) -> list[tuple[str, Stat]]:
    """Each item in use, with each stat that is too low for it."""
    return [
        (name, stat)
        for name, item in in_use(tables, sheet, weapon).items()
        for stat, least in item.needs.items()
        if sheet.score(stat) < least
    ]


def load(tables: RexTables, sheet: RexSheet) -> int:
    return sum(tables.item(each.item).weight * each.count for each in carried(sheet))


def most_load(sheet: RexSheet) -> int:
    return 2 * sheet.strength


def encumbered(tables: RexTables, sheet: RexSheet) -> bool:
    """Ruling: only one backpack helps."""
    extra = max((tables.item(each.item).carries for each in carried(sheet)), default=0)
    return load(tables, sheet) > sheet.strength + extra


def has(sheet: RexSheet, name: str | None) -> bool:
    return any(each.item == name for each in carried(sheet))


def use(tables: RexTables, sheet: RexSheet, name: str, log: Log, *, wasted: bool = False) -> RexSheet:
    """Roll an item's usage die: a 1 or 2 shrinks it, and uses up a d4. ``wasted`` shrinks it unrolled."""
    full = tables.item(name).usage
    if full is None:
        raise Illegal(f"There is no usage die for the {name}.")
    if not has(sheet, name):
        raise Illegal(f"The character carries no {name}.")
    used = next(each for each in carried(sheet) if each.item == name)
    die = used.usage or full
    if not wasted and log.roll(f"the usage die of the {name}", die) > 2:
        log.say(f"The usage die of the {name} stays a d{die}.")
        return sheet
    left = _shrunk(tables, used)
    if left and left.usage:
        log.say(f"The usage die of the {name} drops to a d{left.usage}.")
    else:
        log.say(f"That uses up the {name}" + (f", with {left.count} more in reserve." if left else "."))
    return _swapped(sheet, used, left)


def used_up_alike(tables: RexTables, before: RexSheet, after: RexSheet, now: RexSheet) -> RexSheet:
    """``now``, with each usage die as many steps smaller as it is in ``after`` than in ``before``."""
    for name in (_steps_left(tables, before) - _steps_left(tables, after)).elements():
        if used := next((each for each in carried(now) if each.item == name), None):
            now = _swapped(now, used, _shrunk(tables, used))
    return now


def _steps_left(tables: RexTables, sheet: RexSheet) -> Counter[str]:
    steps = Counter[str]()
    for each in sheet.gear:
        if full := tables.item(each.item).usage:
            dice = (each.usage or full, *[full] * (each.count - 1))
            steps[each.item] += sum(sides <= die for die in dice for sides in tables.usage_dice)
    return steps


def _shrunk(tables: RexTables, used: Belonging) -> Belonging | None:
    """With its usage die a step smaller. None once the last of it is gone."""
    die = used.usage or tables.item(used.item).usage or 0
    if smaller := [sides for sides in tables.usage_dice if sides < die]:
        return used.changed(usage=max(smaller))
    return used.changed(count=used.count - 1, usage=None) if used.count > 1 else None


def _swapped(sheet: RexSheet, old: Belonging, new: Belonging | None) -> RexSheet:
    at = sheet.gear.index(old)
    return sheet.changed(gear=(*sheet.gear[:at], *filter(None, [new]), *sheet.gear[at + 1 :]))
