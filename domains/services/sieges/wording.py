"""An open siege in words, for its sides."""

from domains.rules.base.wording import listed, percent, plural
from domains.rules.realm.sieges import supplies
from domains.rules.realm.sieges.state import Choice
from domains.services.sieges.reading import SiegeReport
from domains.services.sieges.views import SiegeAlly, SiegeOption, SiegeSide, SiegeStanding, SiegeView

NONE = "This domain has no part in a siege."
MOST_SUPPLIES = supplies.MOST_SUPPLIES
ON_HUNGER = (
    f"At each close both sides roll a d{supplies.HUNGER_DIE}, and a roll over their Supplies costs them 1."
)
TAKEN_BACK = "The choice is taken back."


def heading(siege: SiegeView, side: SiegeSide) -> str:
    return f"Under siege by {siege.besieger}" if side.role == "defender" else f"Besieging {siege.target}"


def part_of(siege: SiegeView, ally: SiegeAlly) -> str:
    has = f"{ally.domain} has {plural(ally.troops, 'troop')}"
    if ally.role == "besieger":
        return f"{has} in the camp, and {siege.besieger} chooses for them. It can turn them back."
    return (
        f"{has} inside, and {siege.target} chooses for them. "
        "It can recall them, or send more as aid to attack the camp."
    )


def terms_and_wall(now: SiegeStanding) -> str:
    state = f"has {now.wall_left} of its {now.wall_hp} HP" if now.wall_left else "is breached"
    wall = f"The {now.wall} wall {state}." if now.wall else "No wall is left."
    return f"The terms of surrender are {now.demand}. {wall}"


def outlook(now: SiegeStanding) -> str:
    months = f"{round(now.mean_closes, 1):g} months"
    if now.supplied:
        return f"While the besiegers are supplied, hunger takes the place in {months} on average."
    return (
        f"If both sides hold, hunger takes the place {percent(now.chance_to_fall)} of the time, "
        f"and otherwise sends the besiegers home. That takes {months} on average."
    )


def joined(siege: SiegeReport) -> str:
    """It follows another sentence."""
    return f" Troops from {listed(siege.joiners)} have joined the camp." if siege.joiners else ""


def relief(siege: SiegeReport) -> str:
    return (
        f"Aid from {' and '.join(siege.relief)} arrives at this close, and attacks the camp. "
        "The garrison joins it only if it sallies."
    )


def standing(side: SiegeSide, changeable: bool) -> str:
    chosen = f"{side.chosen_by} chose this." if side.choice else side.by_default
    until = ", and it can be changed until the close" * changeable
    return f"{chosen} The other side does not see the choice{until}."


def question(side: SiegeSide, option: SiegeOption) -> str:
    """Blank if the choice needs no second thought."""
    return f"Surrender {side.domain} at the close? {option.text}" * (option.choice is Choice.SURRENDER)


def chosen(domain: str, choice: Choice, month: int) -> str:
    return f"{domain} will {choice} in month {month}."
