"""A march in words."""

from domains.rules.base.wording import capitalised, plural
from domains.rules.realm.allies.joining import MOST_WAITED
from domains.rules.realm.marches.least_force import LEAST_SHARE
from domains.rules.realm.marches.state import Aim, MarchStage
from domains.rules.realm.sieges.supplies import RATIONS
from domains.rules.realm.sieges.terms import SiegeOrder
from domains.rules.realm.treaties.state import BINDING_CLOSES
from domains.services.allies.views import AlliedView
from domains.services.marches.views import MarchView

CALLED_OFF = "The march is called off."
SEND_AWAY = "Send these troops home?"
NO_SUCH_MARCH = "There is no such march. It may be over, refused or called off."
NO_SUCH_TARGET = "You know of no such domain or site."
NO_TROOPS = "No troops are free to march"
TO_GET_TROOPS = "Conscription raises troops. Calling off a march frees its units."
ON_SUPPLYING = f"It costs {RATIONS}s a head each month, and the army never goes hungry."
ON_FEALTY = f"Its rulers keep it as your vassals, and cannot break the oath for {BINDING_CLOSES} months."
ON_A_JOINER = f"Your march waits up to {MOST_WAITED} closes for them, and shares any loot by heads."
ABOUT = {
    Aim.RAID: "A victory takes up to a month’s tax from its treasury.",
    Aim.CONQUER: "A victory takes the domain, and the survivors stay as its garrison.",
    Aim.BESIEGE: (
        "The army camps before the wall until one side gives up, and conquers a domain that has none. "
        f"It needs {LEAST_SHARE} of the populace in heads, and at least the strength of the troops inside."
    ),
    Aim.AID: (
        "The troops join its defenders for one close, or attack any who besiege it, if its ruler accepts."
    ),
    Aim.JOIN: (
        "Name the target that it marches on. It must agree before the close, and its aim is then yours. "
        "Loot is shared by heads, and a conquest is the leader’s."
    ),
    Aim.CLEAR: "A victory takes any hoard.",
}


def aims(site: bool, peace: bool, allies: bool) -> list[Aim]:
    """Those that are worth offering, with the usual one first."""
    if peace and not site:
        return [Aim.AID]
    return ([Aim.CLEAR] if site else [Aim.RAID, Aim.CONQUER, Aim.BESIEGE, Aim.AID]) + [Aim.JOIN] * allies


def if_home_falls(home: str, all_turn_back: bool, allies: bool) -> str:
    falls, retake = f"If {home} falls while they are away, they", "try to retake it."
    if all_turn_back:
        return f"{falls} turn back and {retake}"
    steadfast = "Besiegers, guests and joined marches" if allies else "Besiegers"
    return f"{falls} disband and their engines are lost. {steadfast} turn back instead, and {retake}"


def deed(march: MarchView) -> str:
    """It stands between the names of its home and its target."""
    if march.stage is MarchStage.RETURNING:
        return "has an army on its way home from the road to"
    if march.stage is MarchStage.STAYING:
        return "has troops in the garrison of"
    if march.allied and march.allied.ally and march.aim is Aim.JOIN:
        return f"{'joins' if march.allied.aim else 'offers to join'} {march.allied.ally} against"
    return "besieges" if march.stage is MarchStage.CAMPED else f"marches to {march.aim}"


def errand(march: MarchView) -> str:
    return f"{capitalised(march.domain)} {deed(march)} {march.target}."


def standing(march: MarchView) -> str:
    if march.battle_id:
        return "In battle"
    if march.awaits:
        return "Waits for the GM" if march.awaits == "gm" else "Not yet accepted"
    return {
        MarchStage.ORDERED: "Sets out at the close",
        MarchStage.OUTBOUND: f"Arrives as month {march.due} closes",
        MarchStage.CAMPED: "Camped before the wall",
        MarchStage.STAYING: "Guests",
        MarchStage.RETURNING: f"Home as month {march.due} closes",
    }[march.stage]


def together(allied: AlliedView) -> str:
    """Blank until there is an army of several."""
    parts = [
        f"{it.domain} ({it.heads:,}, {f'month {it.arrives}' if it.arrives else 'there'}"
        f"{', too late' if allied.fights and not it.in_time else ''})"
        for it in allied.army
    ]
    return f"Together: {', '.join(parts)}." if parts else ""


def ordered(march: MarchView) -> str:
    then = "It waits for an answer." if march.awaits else "It sets out at the close."
    return f"The march to {march.aim.deed} {march.target} is ordered. {then}"


def parting(march: MarchView) -> str:
    """What its owner can do to end it."""
    return {MarchStage.ORDERED: "Call off", MarchStage.STAYING: "Recall"}.get(march.stage, "Turn back")


def parting_question(march: MarchView) -> str:
    question = "Recall these troops?" if march.stage is MarchStage.STAYING else "Call off this march?"
    if march.stage is MarchStage.CAMPED and march.aim is not Aim.JOIN:
        question = "Lift the siege at once?"
    leads = bool(march.allied and march.allied.role == "leader")
    return question + " Those who have joined it turn back too." * leads


def column(march: MarchView) -> str:
    """Blank if its troops are not the reader's to know."""
    units = ", ".join(f"{each.label} ({each.count:,})" for each in march.units)
    engines = ", ".join(f"{each.count:,} × {each.engine}" for each in march.engines)
    return " ".join(f"{each}." for each in (units, engines) if each)


def journey(march: MarchView) -> str:
    """Blank if it does not go by the map."""
    if march.days is None:
        return ""
    month = f" of month {march.arrives}" if march.arrives and not march.awaits else ""
    return f"{plural(march.days, 'day')} by the map, to arrive on day {march.day}{month}."


def siege_order(march: MarchView) -> str:
    return siege_terms(march.siege) if march.siege and march.stage is not MarchStage.RETURNING else ""


def siege_terms(order: SiegeOrder) -> str:
    return f"It is {'' if order.supplied else 'not '}supplied from home, and its terms are {order.demand}."


def answered(agreed: bool) -> str:
    return "The march is agreed to." if agreed else "The march is refused."
