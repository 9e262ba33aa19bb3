"""Sieges. Each side is told in lines of its own, and everybody else hears only how one begins and ends."""

from dataclasses import dataclass

from domains.rules.base.wording import capitalised, plural
from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.marches import errand
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.sieges.state import Choice, Ending, Fight, SiegeStatus
from domains.rules.realm.sieges.terms import SiegeOrder


@dataclass(frozen=True, slots=True)
class Supplies:
    defender: int
    besieger: int


_FIGHTS = {
    Fight.ASSAULT: "The besiegers assault the wall",
    Fight.SALLY: "The garrison sallies",
    Fight.RELIEF: "A relieving army attacks the besiegers",
    Fight.CHALLENGE: "Another army attacks the besiegers",
}
_ENDINGS = {
    Ending.SURRENDERED: "the defenders surrender",
    Ending.STARVED: "the defenders are starved into surrender",
    Ending.STORMED: "the place is taken by storm",
    Ending.REPULSED: "the besiegers are broken at the wall",
    Ending.SALLIED: "a sally breaks the besiegers",
    Ending.RELIEVED: "a relieving army breaks the besiegers",
    Ending.OUSTED: "another army drives the besiegers off",
    Ending.HUNGRY: "hunger sends the besiegers home",
    Ending.TOO_WEAK: "the besiegers are too weak to keep it up",
    Ending.HOME_FELL: "the besiegers’ own home has fallen",
    Ending.WITHDRAWN: "the besiegers withdraw",
}


def how_it_ended(ending: Ending, sworn: bool) -> str:
    return _ENDINGS[ending] + ", and swear fealty" * sworn


def _which(side: Side, other: Mention) -> str:
    return f"siege {'by' if side is Side.DEFENDER else 'of'} {other}"


def _change(whose: str, before: int, after: int) -> str:
    return f"{whose} Supplies {'hold at' if after == before else 'fall to'} {after}"


@event("siege", Audience.RULERS)
def began(siege: str, side: Side, other: Mention, order: SiegeOrder, supplies: Supplies) -> str:
    fed = ", and are supplied from home" * order.supplied
    return (
        f"The {_which(side, other)} begins. The defenders have Supplies {supplies.defender}. "
        f"The besiegers have {supplies.besieger}{fed}. Their terms are {order.demand}."
    )


@event("siege", Audience.RULERS)
def fought(
    siege: str, side: Side, other: Mention, fight: Fight, besieger_won: bool | None, last: bool
) -> str:
    """``last`` is the sally of a player's domain that has run out of Supplies."""
    deed = "The starving garrison sallies" if last else _FIGHTS[fight]
    won = "it is a draw" if besieger_won is None else f"the besiegers {'win' if besieger_won else 'lose'}"
    return f"{deed} in the {_which(side, other)}, and {won}."


@event("supplies", Audience.RULERS)
def hungered(siege: str, side: Side, other: Mention, before: Supplies, after: Supplies) -> str:
    defenders = _change("the defenders’", before.defender, after.defender)
    besiegers = _change("the besiegers’", before.besieger, after.besieger)
    return f"In the {_which(side, other)}, {defenders}, and {besiegers}."


@event("supplies")
def supplied(target: Mention, price: int) -> str:
    return f"Supplying the army before {target} costs {price:,}s."


@event("supplies", Audience.RULERS)
def unsupplied(siege: str, target: Mention, price: int, cut_off: bool) -> str:
    why = "its home is itself besieged" if cut_off else f"the treasury does not hold {price:,}s"
    return f"The army before {target} is not supplied this month: {why}."


@event("supplies", Audience.RULERS)
def supplies_set(siege: str, side: Side, other: Mention, supplies: Supplies) -> str:
    figures = f"{supplies.defender} for the defenders and {supplies.besieger} for the besiegers"
    return f"The GM sets the Supplies in the {_which(side, other)}: {figures}."


@event("siege", Audience.RULERS)
def stood_still(siege: str, side: Side, other: Mention) -> str:
    return f"The {_which(side, other)} stands still: one side is in a battle that is still being played."


@event("siege", Audience.RULERS)
def came_to_no_battle(siege: str, side: Side, other: Mention) -> str:
    return f"A battle of the {_which(side, other)} cannot be fought. The GM has been told why."


@event("siege", Audience.GM)
def cannot_be_fought(refusal: str) -> str:
    return f"A battle of the siege cannot be fought. {refusal}"


@event("siege", Audience.RULERS)
def ended(siege: str, side: Side, other: Mention, ending: Ending, sworn: bool) -> str:
    lifted = ending.status is SiegeStatus.LIFTED
    return f"The {_which(side, other)} is {'lifted' if lifted else 'over'}: {how_it_ended(ending, sworn)}."


@event("siege", Audience.RULERS)
def too_weak_to_begin(target: Mention, least: int) -> str:
    return (
        f"The army is too weak to besiege {target}, and turns for home. "
        f"That takes {plural(least, 'head')}, and at least the strength of the troops inside."
    )


@event("siege", Audience.RULERS)
def army_turned_away(home: Mention) -> str:
    return f"An army from {home} comes to lay siege, finds itself too weak, and turns for home."


@event("march", Audience.RULERS)
def besieged_by_friends(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} finds it besieged by an army that it may not fight, and turns back."


@event("siege", Audience.RULERS)
def garrison_spared(heads: int) -> str:
    return f"The garrison of {heads:,} lives, and stays with the domain."


@event("choice", Audience.RULERS)
def chose(by: str, side: Side, other: Mention, choice: Choice | None) -> str:
    deed = f"chooses to {choice}" if choice else "takes back the choice"
    return f"{by} {deed} in the {_which(side, other)}."


@event("choice", Audience.RULERS)
def steward_chose(choice: Choice) -> str:
    why = {Choice.SURRENDER: "no troops are left", Choice.WITHDRAW: "the army is needed at home"}
    return f"The steward chooses to {choice}: {why.get(choice, 'the battle looks worth its risk')}."


@event("focus", Audience.RULERS, routine=True)
def shut_in() -> str:
    return "Under siege the focus is Prosperity. Nothing is built or trained, and no money comes in."


@event("payment", Audience.RULERS)
def kept_out(name: str, payer: Mention) -> str:
    return f"{name}: nothing arrives from {payer}, because of the siege."


@event("outcome", Audience.RULERS)
def could_not_get_in(money: bool) -> str:
    return f"{'Money' if money else 'Troops'} cannot get in through the siege."


@event("dilemma", Audience.RULERS)
def answer_barred(title: str, label: str) -> str:
    return f"{title}: “{label}” has a price, which cannot be paid under siege. The default applies."


@event("stores")
def stores_laid_in(supplies: int, price: int) -> str:
    return f"Stores are laid in for {price:,}s, and Supplies rise to {supplies}."


@event("stores", Audience.RULERS, routine=True)
def restocked(supplies: int) -> str:
    return f"The granaries fill again, and Supplies rise to {supplies}."


@event("news", Audience.PUBLIC)
def laid(siege: str, name: str, besieger: Mention) -> str:
    return f"{capitalised(str(besieger))} lays siege to {name}."


@event("news", Audience.PUBLIC)
def goes_on(siege: str, name: str, besieger: Mention, months: int) -> str:
    return f"{name} has held out against {besieger} for {plural(months, 'month')}."


@event("news", Audience.PUBLIC)
def over(siege: str, name: str, besieger: Mention, ending: Ending, sworn: bool, months: int) -> str:
    after = f" after {plural(months, 'month')}" if months else ""
    return f"The siege of {name} by {besieger} ends{after}: {how_it_ended(ending, sworn)}."
