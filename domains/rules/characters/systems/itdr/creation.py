"""Rolling a character, raising its level, stock NPCs, and checking a sheet that was typed in."""

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.purses import paid_for
from domains.rules.characters.systems.itdr import requests
from domains.rules.characters.systems.itdr.arms import arms_of
from domains.rules.characters.systems.itdr.requests import Rolled
from domains.rules.characters.systems.itdr.sheet import Ability, ItdrSheet, ItdrTables
from domains.rules.characters.systems.itdr.strike import SAVE_DIE
from domains.rules.dice.notation import Notation

#: Ruling: the book sets no wealth above the first level, so each level may bring ten times the last one's.
WEALTH_A_LEVEL = 10


def create(request: requests.Creation, tables: ItdrTables, log: Log) -> ItdrSheet:
    sheet = with_feature(ItdrSheet(), request, tables)
    # Kit that is unknown or does not fit is refused before any die is rolled.
    arms_of(sheet.changed(kit=request.kit), tables.kit)
    if request.swap_with and not request.swap:
        raise Illegal(f"Say which roll to swap with {request.swap_with.name}.")
    rolls = {}
    for what in Rolled:
        written = tables.purse_roll if what is Rolled.SHILLINGS else tables.ability_roll
        rolled = rolls[what] = Notation.read(written).roll(log, what.name)
        log.say(f"The purse holds {rolled}s." if what is Rolled.SHILLINGS else f"{what.name} is {rolled}.")
    if request.swap:
        other = request.swap_with or max(rolls, key=rolls.__getitem__)
        if other is not request.swap:
            rolls[request.swap], rolls[other] = rolls[other], rolls[request.swap]
            log.say(f"{request.swap.name} and {other.name} are swapped.")
    hp = roll_hp(request, tables, log)
    log.say(f"HP is {hp}.")
    if not (request.feature or request.other_feature):
        log.say("No feature is chosen yet. The first level gives one, which can be added to the sheet.")
    sheet = sheet.changed(hp=hp, **{what.value: roll for what, roll in rolls.items()})
    return _shop(sheet, request.kit, tables, log)


def npc(request: requests.Npc, tables: ItdrTables) -> ItdrSheet:
    stock = row(tables.npcs, request.kind, "NPC")
    sheet = ItdrSheet(
        hp=stock.hp, strength=stock.strength, willpower=stock.wil, bonus_die=stock.bonus_die, kit=request.kit
    )
    arms_of(sheet, tables.kit)
    return sheet


def faults(sheet: ItdrSheet, tables: ItdrTables) -> list[str]:
    found = []
    level, roll = sheet.level, Notation.read(tables.ability_roll)
    if level > len(tables.levels):
        found.append(f"The highest level is {len(tables.levels)}, not {level}.")
    highest = min(tables.highest_score, roll.highest + level - 1)
    for ability in Ability:
        if not roll.lowest <= (score := sheet.full(ability)) <= highest:
            found.append(f"At level {level}, {ability.name} is {roll.lowest} to {highest}, not {score}.")
    if not level <= sheet.hp <= level * tables.hp_die:
        found.append(f"At level {level}, HP is {level} to {level * tables.hp_die}, not {sheet.hp}.")
    if (taken := len(sheet.features) + len(sheet.other_features)) > level:
        found.append(f"Each level gives one feature, so level {level} cannot have {taken}.")
    for feature, rule in tables.features.items():
        if sheet.features.count(feature) > 1 and not rule.repeats:
            found.append(f"{feature.title()} can be taken only once.")
    worth = sheet.purse + arms_of(sheet, tables.kit).outfit.price
    most = Notation.read(tables.purse_roll).highest * WEALTH_A_LEVEL ** (min(level, len(tables.levels)) - 1)
    if worth > most:
        found.append(f"At level {level}, purse and kit together come to at most {most:,}s, not {worth:,}s.")
    if sheet.monstrous:
        found.append("Only monsters and NPCs have dice or Armour of their own.")
    return found


def buy(sheet: ItdrSheet, request: requests.KitPurchase, tables: ItdrTables, log: Log) -> ItdrSheet:
    """Ruling: a new suit, shield or mount takes the place of the old one."""
    sheet = paid_for(sheet, request.items, tables.kit.prices, log)
    groups = tables.kit.armour, tables.kit.shields, tables.kit.mounts
    renewed = (group for group in groups if not group.keys().isdisjoint(request.items))
    outdone = [name for group in renewed for name in sheet.kit if name in group and name not in request.items]
    if outdone and not request.replace:
        raise Illegal(f"That would take the place of the {' and the '.join(outdone)}. Say that it may.")
    if outdone:
        log.say(f"Gives up the {' and the '.join(outdone)}.")
    sheet = sheet.changed(kit=(*(name for name in sheet.kit if name not in outdone), *request.items))
    arms_of(sheet, tables.kit)
    return sheet


def _shop(sheet: ItdrSheet, wanted: tuple[str, ...], tables: ItdrTables, log: Log) -> ItdrSheet:
    prices = tables.kit.prices
    for name in wanted or [name for name in tables.first_weapons if prices[name] <= sheet.purse][:1]:
        if prices[name] > sheet.purse:
            log.say(f"Cannot afford {name} at {prices[name]}s with {sheet.purse}s left.")
            continue
        sheet = sheet.changed(kit=(*sheet.kit, name), purse=sheet.purse - prices[name])
        log.say(f"Buys {name} for {prices[name]}s.")
    return sheet


def advance(sheet: ItdrSheet, request: requests.Advance, tables: ItdrTables, log: Log) -> ItdrSheet:
    if sheet.level >= len(tables.levels):
        raise Illegal(f"{tables.levels[-1]} is the highest level.")
    if bool(request.feature or request.other_feature) == request.no_feature:
        raise Illegal(
            "A level gives one feature. Choose one or write one in, or else say that you take no feature."
        )
    sheet = with_feature(sheet, request, tables)
    # An Ironclad's shield takes a hand from now on, which the weapon may not allow.
    arms_of(sheet, tables.kit)
    gained = roll_hp(request, tables, log)
    log.say(f"Now {tables.levels[sheet.level]}, with {gained} more HP.")
    faces = {ability: log.roll(f"raising {ability.name}", SAVE_DIE) for ability in Ability}
    can_rise = [ability for ability in Ability if sheet.full(ability) < tables.highest_score]
    rising = [ability for ability in can_rise if faces[ability] > sheet.full(ability)]
    # Ruling: of equally low abilities, the first of STR, DEX and WIL rises.
    rising = rising or sorted(can_rise, key=sheet.full)[:1]
    log.say(" ".join(f"{a.name} rises to {sheet.full(a) + 1}." for a in rising) or "No ability can rise.")
    scores = {ability.value: sheet.full(ability) + 1 for ability in rising}
    return sheet.changed(level=sheet.level + 1, hp=sheet.hp + gained, **scores)


def with_feature(sheet: ItdrSheet, request: requests.FeatureChoice, tables: ItdrTables) -> ItdrSheet:
    if request.feature and request.other_feature:
        raise Illegal("A level gives one feature: choose one from the list or write one in, not both.")
    if request.other_feature:
        return sheet.changed(other_features=(*sheet.other_features, request.other_feature))
    if not request.feature:
        return sheet
    if request.feature in sheet.features and not tables.features[request.feature].repeats:
        raise Illegal(f"{request.feature.title()} can be taken only once.")
    return sheet.changed(features=(*sheet.features, request.feature))


def roll_hp(request: requests.FeatureChoice, tables: ItdrTables, log: Log) -> int:
    """Ruling: a hardy feature rolls twice at the level at which it is taken."""
    taken = request.feature or request.other_feature.casefold()
    hardy = any(rule.hardy for feature, rule in tables.features.items() if feature == taken)
    return max(log.pool("HP", 2 if hardy else 1, tables.hp_die))
