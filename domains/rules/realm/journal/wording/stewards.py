"""What a steward chose, and why. It is as secret as a plan."""

from enum import StrEnum

from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.events import Audience, event


class Reason(StrEnum):
    TAX_PAYS = "tax_pays"
    MORE_TO_TAX = "more_to_tax"
    GROWING = "growing"
    SAVING = "saving"
    UPKEEP = "upkeep"
    TOO_FEW = "too_few"
    REVOLT = "revolt"
    HOST = "host"
    SAFER = "safer"
    NO_SAFE_WAY = "no_safe_way"
    TOO_RISKY = "too_risky"
    TOO_DEAR = "too_dear"
    CONTENT = "content"


_BECAUSE = {
    Reason.TAX_PAYS: "the tax is worth more now than growing would be",
    Reason.MORE_TO_TAX: "a larger domain will pay more tax",
    Reason.GROWING: "it is the best way to grow with the money at hand",
    Reason.SAVING: "growing further takes more money",
    Reason.UPKEEP: "the troops must be paid",
    Reason.TOO_FEW: "the troops are too few for the revolts that lie ahead",
    Reason.REVOLT: "the troops at home are too few for the open revolt",
    Reason.HOST: "it wants more troops than a revolt calls for",
    Reason.SAFER: "the troops are not yet ready for a bolder order",
    Reason.NO_SAFE_WAY: "no way forward is quite safe, and this is the safest",
    Reason.TOO_RISKY: "any other useful order would risk the domain",
    Reason.TOO_DEAR: "the troops cost more than the tax would bring",
    Reason.CONTENT: "no other order would be worth its cost",
}


def rounded(chance: float) -> float:
    """As it is told and stored. A chance that is too small to tell is still not none."""
    return round(chance, 3) if chance >= 0.0005 else chance and 0.0001


def grounds(reason: Reason, chance_lost: float) -> str:
    """Words that follow the name of an order."""
    if not chance_lost:
        return f"because {_BECAUSE[reason]}"
    chance = "under 0.1%" if chance_lost < 0.001 else f"about {chance_lost:.{1 if chance_lost < 0.1 else 0}%}"
    return f"because {_BECAUSE[reason]}, and puts the chance of losing the domain at {chance}"


@event("plan", Audience.RULERS, routine=True)
def chose(focus: Focus, extra_focus: Focus | None, reason: Reason, chance_lost: float) -> str:
    order = Order(focus, extra_focus)
    return f"No order was given, so the steward chooses {order} {grounds(reason, chance_lost)}."
