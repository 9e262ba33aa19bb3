"""Rolling characters and NPCs, and checking a sheet that was entered."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from domains.rules.base.refusal import Illegal, require_listed, row
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.purses import paid_for, price_of
from domains.rules.characters.systems.rex import gear
from domains.rules.characters.systems.rex.requests import RexCreation, RexNpc, RexPurchase
from domains.rules.characters.systems.rex.sheet import Belonging, Place, RexSheet
from domains.rules.characters.systems.rex.tables import ItemKind, Profession, RexTables, Stat

#: Where the rolls go, best first, once the player's own choices are served.
FIGHTERS_ORDER = (Stat.AGILITY, Stat.STRENGTH, Stat.DEXTERITY, Stat.ENDURANCE, Stat.VITALITY)
#: What 3d6 can show.
LOWEST, HIGHEST = 3, 18


def create(tables: RexTables, request: RexCreation, log: Log) -> RexSheet:
    profession = row(tables.professions, request.profession, "profession")
    kits = _kits(profession)
    if request.kit_choice > len(kits):
        raise Illegal(f"The {request.profession} has no kit {request.kit_choice}; the last is {len(kits)}.")
    expertise = tuple(dict.fromkeys((*profession.expertise, *request.expertise)))
    if wrong := _expertise_faults(tables, profession, expertise):
        raise Illegal(wrong[0])
    price = price_of(request.buy, tables.prices)

    rolls = sorted((sum(log.pool("a stat", 3, 6)) for _ in Stat), reverse=True)
    stats = dict(zip(dict.fromkeys((*request.priority, *FIGHTERS_ORDER, *Stat)), rolls, strict=True))
    log.say(", ".join(f"{stat.title()} {stats[stat]}" for stat in Stat) + ".")
    gold = sum(log.pool("starting gold", 3, 6)) * profession.gold
    if price > gold:
        raise Illegal(f"The purchases cost {price}, and the starting gold came to {gold}.")
    log.say(f"The {request.profession} starts with {gold} gold" + (f" and spends {price}." if price else "."))

    fields = {"profession": request.profession, "expertise": expertise, "notes": profession.ties}
    sheet = parse(RexSheet, {**stats, **fields, "purse": gold - price})
    return _outfit(tables, sheet, (*kits[request.kit_choice - 1], *request.buy), log)


def npc(tables: RexTables, request: RexNpc, log: Log) -> RexSheet:
    listed = row(tables.people | tables.creatures, request.kind, "NPC")
    cr = request.cr or listed.cr
    if cr is None:
        raise Illegal(f"The table gives the {request.kind} no Challenge Rating. Give it one as cr.")
    trade = request.profession or listed.profession
    profession = row(tables.professions, trade, "profession") if trade else None
    creature = request.kind in tables.creatures

    life = listed.life or sum(log.pool(f"the {request.kind}'s Life", cr, listed.life_die))
    gold = 0 if creature else sum(log.pool(f"the {request.kind}'s gold", 3, 6)) * cr**2
    log.say(f"The {request.kind}, of CR {cr}, has {life} Life and {gold} gold.")
    sheet = parse(RexSheet, listed.stats).changed(
        kind=request.kind,
        cr=cr,
        life=life,
        purse=gold,
        magic=listed.magic,
        notes=listed.note,
        natural_armor=cr if creature else 0,
        natural_damage=request.damage,
        profession=trade,
        expertise=profession.expertise if profession else (),
    )
    return _outfit(tables, sheet, _kits(profession)[0], log) if profession else sheet


def buy(tables: RexTables, sheet: RexSheet, request: RexPurchase, log: Log) -> RexSheet:
    sheet = paid_for(sheet, request.items, tables.prices, log)
    return _outfit(tables, sheet, request.items, log, in_place=request.equip)


def admit(tables: RexTables, sheet: RexSheet) -> None:
    if sheet.profession:
        require_listed(tables.professions, sheet.profession, "profession")
    for each in sheet.gear:
        full = tables.item(each.item).usage or 0
        if each.usage is not None and (each.usage not in tables.usage_dice or each.usage > full):
            raise Illegal(f"The {each.item} cannot have a d{each.usage} as its usage die.")
    for kinds in (*((kind,) for kind in gear.WORN), gear.WEAPONS):
        if len(names := gear.equipped(tables, sheet, kinds)) > 1:
            raise Illegal(f"Only one of {', '.join(names)} can be equipped. Pack the rest.")
    if not sheet.thp and not sheet.dead:
        raise Illegal("That much damage leaves no THP or Life. Lessen it, or mark the character dead.")


def faults(tables: RexTables, sheet: RexSheet) -> list[str]:
    """How the sheet differs from anything that creation could give."""
    found = []
    if (load := gear.load(tables, sheet)) > gear.most_load(sheet):
        found.append(f"The load is {load}, and Strength {sheet.strength} bears {gear.most_load(sheet)}.")
    if sheet.is_npc:
        return [*found, "Only the GM's NPCs have Life in place of body parts."]
    found += [
        f"{stat.title()} is {sheet.score(stat)}, and 3d6 gives {LOWEST} to {HIGHEST}."
        for stat in Stat
        if not LOWEST <= sheet.score(stat) <= HIGHEST
    ]
    if sheet.experience:
        found.append("A character starts with no XP; the GM awards it.")
    if sheet.monstrous:
        found.append("Only NPCs have natural armour, natural weapons or a Magic score.")
    if sheet.profession is None:
        return [*found, "A character needs a profession."]
    profession = row(tables.professions, sheet.profession, "profession")
    wealth = sheet.purse + min(_bought(tables, sheet, kit) for kit in _kits(profession))
    if wealth > HIGHEST * profession.gold:
        found.append(
            f"The purse and the gear beyond the kit come to {wealth}, and the {sheet.profession} "
            f"starts with at most {HIGHEST * profession.gold}."
        )
    return found + _expertise_faults(tables, profession, sheet.expertise)


def _kits(profession: Profession) -> list[tuple[str, ...]]:
    return [profession.kit + choice for choice in profession.choices or ((),)]


def _bought(tables: RexTables, sheet: RexSheet, kit: Sequence[str]) -> int:
    owned: Counter[str] = Counter()
    for each in sheet.gear:
        owned[each.item] += each.count
    bundles = Counter({name: ceil(count / tables.item(name).bundle) for name, count in owned.items()})
    return sum(tables.item(name).cost * count for name, count in (bundles - Counter(kit)).items())


def _expertise_faults(tables: RexTables, profession: Profession, expertise: Sequence[str]) -> list[str]:
    if not profession.own_expertise:
        foreign = [name for name in expertise if name.casefold() not in profession.expertise]
        return [f"This profession has no expertise in {', '.join(foreign)}."] if foreign else []
    # Ruling: a player names no more than the most learned profession has.
    most = max(len(each.expertise) for each in tables.professions.values())
    return [f"A character starts with at most {most} kinds of expertise."] if len(expertise) > most else []


def _outfit(
    tables: RexTables, sheet: RexSheet, names: Sequence[str], log: Log, *, in_place: bool = False
) -> RexSheet:
    """Add these, and equip the first weapon and the first of each thing worn, if none is equipped.

    With ``in_place``, they push what is equipped into the pack. What cannot be borne stays at home.
    """
    belongings, room = list(sheet.gear), gear.most_load(sheet) - gear.load(tables, sheet)
    old = {_slot(tables, each.item): at for at, each in enumerate(belongings) if each.place is Place.EQUIPPED}
    filled = set() if in_place else set(old)
    # Armour comes last, so that the weak leave it behind and keep their weapons.
    for name in sorted(names, key=lambda name: tables.item(name).kind is ItemKind.ARMOR):
        item, slot = tables.item(name), _slot(tables, name)
        place = Place.PACKED
        if item.weight and item.weight * item.bundle > room:
            place = Place.STORED
            log.say(f"The {name} is too heavy to carry, and stays at home.")
        else:
            room -= item.weight * item.bundle
            if item.kind in gear.WORN + gear.WEAPONS and slot not in filled:
                place = Place.EQUIPPED
                filled.add(slot)
                if slot in old:
                    belongings[old[slot]] = belongings[old[slot]].changed(place=Place.PACKED)
        belongings.append(Belonging(item=name, place=place, count=item.bundle))
    return sheet.changed(gear=tuple(belongings))


def _slot(tables: RexTables, name: str) -> tuple[ItemKind, ...]:
    """The kinds of item of which only one is equipped at a time."""
    kind = tables.item(name).kind
    return gear.WEAPONS if kind in gear.WEAPONS else (kind,)
