"""The five focuses, the levy and unrest."""

from domains.rules.base import limits
from domains.rules.base.wording import figure, plural, signed
from domains.rules.battle.troops import Tier
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.effects.terms import Causes
from domains.rules.realm.journal.events import Audience, event


@event("focus", routine=True)
def focus_defaulted(focus: Focus) -> str:
    return f"No order was given, so the focus is {focus.title()}."


@event("focus")
def order_failed(focus: Focus, extra_focus: Focus | None, refusal: str) -> str:
    return f"{Order(focus, extra_focus)} turns into Prosperity. {refusal}"


@event("funding", routine=True)
def funding_paid(price: int) -> str:
    return f"Funding: {price:,}s is paid. No unrest is rolled."


@event("prosperity", routine=True)
def prospered() -> str:
    return "Prosperity: no unrest is rolled."


@event("tax", routine=True)
def tax_collected(populace: int, amount: int, causes: Causes) -> str:
    return f"Taxation: {populace:,} people pay {amount:,}s{_because(causes, '%') if causes else ''}."


@event("growth", routine=True)
def growth_rolled(roll: int, dice: tuple[int, ...], causes: Causes, siz: int, grew: bool) -> str:
    """``roll`` is the one of the ``dice`` that counts."""
    rolled = f"{dice[0]} and {dice[1]} with Disadvantage, keeping {roll}" if len(dice) > 1 else roll
    start = f"Growth: rolled {rolled}{_making(roll, causes) if causes else ''}"
    if grew:
        return f"{start}, above SIZ {siz}. SIZ rises to {siz + 1}."
    if (_total(roll, causes) if causes else roll) > siz:
        return f"{start}, but no domain outgrows SIZ {siz}. No change."
    return f"{start}, not above SIZ {siz}. No change."


@event("conscription", routine=True)
def conscripted(new_siz: int) -> str:
    return (
        f"Conscription: SIZ drops to {new_siz}. It is barred until SIZ rises, "
        "and the next Growth roll has Disadvantage."
    )


@event("levy", routine=True)
def levy_mustered(
    name: str,
    tier: Tier,
    count: int,
    kit: tuple[str, ...],
    price: int,
    joins: str | None = None,
    goes_home: bool = False,
) -> str:
    """A ``price`` without ``kit`` is one that could not be paid."""
    unarmed = f"unarmed: the treasury cannot cover {price:,}s of kit" if price else "unarmed"
    armed = f"with {', '.join(kit)} for {price:,}s" if kit else unarmed
    text = f"Levy: the unit {name} musters, {plural(count, tier)}, {armed}."
    if goes_home:
        return f"{text} They go home: a domain has at most {limits.UNITS_A_SIDE} units."
    return f"{text} They join {joins}." if joins else text


@event("unrest", routine=True)
def unrest_rolled(roll: int, causes: Causes, siz: int, rebels: int | None = None) -> str:
    """``rebels`` is None if there is no revolt."""
    start = f"Unrest: rolled {roll}{_making(roll, causes) if causes else ''}"
    if rebels is not None:
        return f"{start}, below SIZ {siz}. {rebels:,} people revolt. SIZ drops to {siz - 1}."
    if not siz and _total(roll, causes) < 0:
        return f"{start}, but SIZ 0 has nobody to revolt."
    return f"{start}, not below SIZ {siz}. All is calm."


@event("decision", Audience.GM)
def revolt_left_to_gm(name: str) -> str:
    return f"The revolt in {name} waits for the GM."


def _because(causes: Causes, unit: str = "") -> str:
    return f" ({', '.join(f'{signed(by)}{unit} for {name}' for name, by in causes)})"


def _making(roll: int, causes: Causes) -> str:
    return f"{_because(causes)}, making {figure(_total(roll, causes))}"


def _total(roll: int, causes: Causes) -> int:
    return roll + sum(by for _, by in causes)
