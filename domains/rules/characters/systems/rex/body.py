"""Body parts: their hit points, where a blow lands, and what is out of use."""

from domains.rules.characters.log import Log
from domains.rules.characters.systems.rex.sheet import RexSheet, Wound
from domains.rules.characters.systems.rex.tables import Part, RexTables

ARMS = (Part.RIGHT_ARM, Part.LEFT_ARM)
LEGS = (Part.RIGHT_LEG, Part.LEFT_LEG)


def full_hp(tables: RexTables, sheet: RexSheet, part: Part) -> int:
    """Ruling: a fraction of Vitality rounds up."""
    above, below = tables.body[part].share
    return -(-sheet.vitality * above // below)


def hp(tables: RexTables, sheet: RexSheet, part: Part) -> int:
    lost = sum(wound.lost for wound in sheet.wounds if wound.part is part)
    return max(0, full_hp(tables, sheet, part) - lost)


def injuries(tables: RexTables, sheet: RexSheet) -> list[Wound]:
    return [wound for wound in sheet.wounds if wound.injured or not hp(tables, sheet, wound.part)]


def useless(tables: RexTables, sheet: RexSheet, limbs: tuple[Part, ...]) -> int:
    """How many of these limbs are at 0 HP."""
    return sum(wound.part in limbs and not hp(tables, sheet, wound.part) for wound in sheet.wounds)


def roll_location(tables: RexTables, log: Log, name: str) -> Part:
    face = log.roll(f"where {name} is hit", 20)
    return next(part for part, where in tables.body.items() if where.faces[0] <= face <= where.faces[1])


def describe(tables: RexTables, sheet: RexSheet) -> str:
    if sheet.dead:
        return "dead"
    injured = injuries(tables, sheet)
    wounds = (
        f"{wound.part} {hp(tables, sheet, wound.part)}/{full_hp(tables, sheet, wound.part)}"
        + (" (injured)" if wound in injured else "")
        for wound in sheet.wounds
    )
    total = f"{sheet.thp}/{sheet.full_thp} {'Life' if sheet.is_npc else 'THP'}"
    return ", ".join((total, *wounds, *sheet.conditions))
