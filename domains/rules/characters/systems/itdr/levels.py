"""What a level gives: a feature, HP and higher abilities."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.systems.itdr.arms import arms_of
from domains.rules.characters.systems.itdr.requests import Advance, FeatureChoice
from domains.rules.characters.systems.itdr.sheet import Ability, ItdrSheet, ItdrTables
from domains.rules.characters.systems.itdr.strike import SAVE_DIE


def advance(sheet: ItdrSheet, request: Advance, tables: ItdrTables, log: Log) -> ItdrSheet:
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


def with_feature(sheet: ItdrSheet, request: FeatureChoice, tables: ItdrTables) -> ItdrSheet:
    if request.feature and request.other_feature:
        raise Illegal("A level gives one feature: choose one from the list or write one in, not both.")
    if request.other_feature:
        return sheet.changed(other_features=(*sheet.other_features, request.other_feature))
    if not request.feature:
        return sheet
    if request.feature in sheet.features and not tables.features[request.feature].repeats:
        raise Illegal(f"{request.feature.title()} can be taken only once.")
    return sheet.changed(features=(*sheet.features, request.feature))


def roll_hp(request: FeatureChoice, tables: ItdrTables, log: Log) -> int:
    """Ruling: a hardy feature rolls twice at the level at which it is taken."""
    taken = request.feature or request.other_feature.casefold()
    hardy = any(rule.hardy for feature, rule in tables.features.items() if feature == taken)
    return max(log.pool("HP", 2 if hardy else 1, tables.hp_die))
