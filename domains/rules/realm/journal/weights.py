"""How much each type of event matters, for the gazette, the GMs' digest and a player who is catching up."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any

from domains.rules.realm.domain import Status
from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording import (
    allies,
    army,
    battles,
    campaigns,
    characters,
    chronicle,
    clocks,
    construction,
    dilemmas,
    domains,
    draws,
    economy,
    effects,
    encounters,
    expeditions,
    house_rules,
    marches,
    members,
    news,
    outcomes,
    revolts,
    sieges,
    sightings,
    sites,
    stances,
    treasury,
    treaties,
)
from domains.rules.realm.sieges.state import TAKEN

Facts = Mapping[str, Any]


class Weight(IntEnum):
    #: Bookkeeping, and every type that is not listed here.
    ROUTINE = 0
    MINOR = 1
    NOTABLE = 2
    MAJOR = 3
    #: A domain falls.
    GRAVE = 4


_LISTED: dict[Weight, tuple[Callable[..., object], ...]] = {
    Weight.GRAVE: (
        allies.retaken,
        battles.conquest_announced,
        battles.conquered,
        battles.conquered_by,
        news.new_status,
        revolts.domain_taken,
        sieges.over,
    ),
    Weight.MAJOR: (
        allies.exiled,
        allies.not_retaken,
        battles.fought,
        battles.plundered,
        battles.character_fell,
        characters.died,
        characters.throne_passed,
        characters.throne_vacated,
        clocks.struck,
        economy.unrest_rolled,
        encounters.duel_ended,
        expeditions.returned,
        sites.cleared,
        marches.scattered,
        news.new_ruler,
        outcomes.came_to_pass,
        outcomes.proclaimed,
        outcomes.rebels_rose,
        outcomes.revealed,
        revolts.dispersed,
        revolts.fought,
        revolts.settled_by_gm,
        revolts.settled_by_duel,
        sieges.began,
        sieges.ended,
        sieges.laid,
        stances.attacked,
        treaties.broken,
        treaties.denounced,
        treaties.imposed,
        treaties.proclaimed,
    ),
    Weight.NOTABLE: (
        allies.asked_to_join,
        allies.exiles_came_home,
        allies.exiles_disbanded,
        allies.guests_left,
        allies.joiner_left,
        allies.shut_out,
        allies.siege_joined,
        army.deserted,
        battles.raided,
        battles.wall_damaged,
        characters.heir_died,
        chronicle.note_written,
        clocks.shown,
        construction.finished,
        dilemmas.posed,
        dilemmas.settled,
        domains.founded,
        draws.foretold,
        draws.heard_of,
        draws.hook_settled,
        draws.struck,
        economy.order_failed,
        effects.begun,
        encounters.ended,
        construction.road_cut_short,
        expeditions.loot_booked,
        expeditions.returned_close_mouthed,
        sites.domain_located,
        sites.found,
        sites.found_cleared,
        sites.hoard_taken,
        sites.land_revealed,
        sites.lair_fell_silent,
        sites.rumoured,
        marches.given_up,
        marches.no_way,
        sightings.army_sighted,
        marches.refused,
        news.new_wall,
        news.no_ruler,
        news.renamed,
        news.resized,
        outcomes.confided,
        outcomes.dropped,
        outcomes.learned_of,
        outcomes.money_moved,
        outcomes.projects_set_back,
        outcomes.troops_joined,
        outcomes.troops_lost,
        outcomes.wall_harmed,
        revolts.withstood,
        sieges.answer_barred,
        sieges.army_turned_away,
        sieges.besieged_by_friends,
        sieges.fought,
        sieges.goes_on,
        sieges.supplies_set,
        sieges.too_weak_to_begin,
        sieges.unsupplied,
        stances.lapsed,
        treasury.granted,
        treaties.agreed,
        treaties.ended,
        treaties.fell,
        treaties.lapsed,
        treaties.oath_refuted,
        treaties.over,
    ),
    Weight.MINOR: (
        treaties.proposed,
        allies.camp_swelled,
        allies.encamped,
        allies.guests_came,
        allies.moved_in,
        allies.stood_aside,
        allies.waits,
        allies.waits_no_longer,
        army.handed_over,
        army.offer_made,
        battles.stragglers_came_home,
        campaigns.books_changed,
        campaigns.renamed,
        characters.physical_dice_set,
        characters.system_chosen,
        clocks.moved,
        construction.building_changed,
        construction.entry_removed,
        construction.entry_saved,
        construction.granted,
        construction.short_of_money,
        domains.played_by,
        economy.levy_mustered,
        effects.begun_for_receiver,
        effects.ended,
        house_rules.calendar_changed,
        house_rules.rule_changed,
        marches.aid_arrived,
        marches.came_home,
        marches.left_the_map,
        marches.way_changed,
        members.joined,
        members.left,
        news.ruler_renamed,
        sieges.garrison_spared,
        sieges.hungered,
        sieges.steward_chose,
        sieges.stood_still,
        treasury.received,
        treaties.seized,
        treaties.tribute_goes_on,
    ),
}
#: The most that an event of each type can weigh.
WEIGHTS = {type_of(each): weight for weight, listed in _LISTED.items() for each in listed}

_STATUS_WEIGHTS: dict[object, Weight] = {Status.ACTIVE: Weight.MAJOR, Status.RETIRED: Weight.NOTABLE}
#: The types whose facts can make them lighter.
_BY_FACTS: dict[str, Callable[[Facts], Weight]] = {
    type_of(economy.unrest_rolled): lambda it: Weight.ROUTINE if it.get("rebels") is None else Weight.MAJOR,
    type_of(sieges.over): lambda it: Weight.GRAVE if it.get("ending") in TAKEN else Weight.MAJOR,
    type_of(news.new_status): lambda it: _STATUS_WEIGHTS.get(str(it.get("status")), Weight.GRAVE),
}

#: A line from before revision 0014 has no type, and is weighed by its kind.
KIND_WEIGHTS = {
    "conquest": Weight.GRAVE,
    **dict.fromkeys(("battle", "death", "raid", "revolt", "succession"), Weight.MAJOR),
    **dict.fromkeys(("desertion", "encounter", "founded", "grant", "news", "note"), Weight.NOTABLE),
    **dict.fromkeys(("calendar", "effect", "handover", "house_rule", "levy"), Weight.MINOR),
}


def weight_of(type_name: str | None, kind: str, facts: Facts | None = None) -> Weight:
    """The facts may be as the rules gave them or as they were stored. Without them, it weighs its most."""
    if type_name is None:
        return KIND_WEIGHTS.get(kind, Weight.ROUTINE)
    if facts is not None and type_name in _BY_FACTS:
        return _BY_FACTS[type_name](facts)
    return WEIGHTS.get(type_name, Weight.ROUTINE)
