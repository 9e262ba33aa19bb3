"""An open revolt in words."""

from domains.rules.base.wording import plural
from domains.rules.realm.domain import Revolt
from domains.services.battles.odds import RevoltOutlook

NO_TROOPS = "No troops are at home."
FOR_THE_GM = "In this campaign, the GM decides how a revolt ends."


def risen(revolt: Revolt, domain: str) -> str:
    return (
        f"{plural(revolt.rebels, 'rebel')} rose against {domain} at the close of month {revolt.month}, "
        f"and {'is' if revolt.rebels == 1 else 'are'} not yet put down."
    )


def at_the_close(revolt: Revolt, outlook: RevoltOutlook, month: int, several: bool) -> str:
    """What comes of leaving it open."""
    close = f"the close of month {month + 1}" if revolt.month == month else "the close"
    if not outlook.defenders:
        then = "have their way and disperse" if revolt.disperse else "take the domain"
        return f"Unless some are raised, the rebels {then} at {close}."
    others = ", and every other open revolt with it" * (several and not revolt.disperse)
    then = "These rebels disperse even if they win." if revolt.disperse else "Rebels who win take the domain."
    return f"If it is still open at {close}, the troops at home fight it then{others}. {then}"


def question(outlook: RevoltOutlook) -> str:
    then = "disperse" if outlook.disperse else "take the domain"
    return f"Fight the rebels now? If they win, they {then}. {outlook.if_it_falls}"


def outcomes(disperse: bool) -> dict[str, str]:
    """What each way for a GM to settle it is called."""
    lost = "The rebels win, and disperse" if disperse else "The rebels take the domain"
    return {"put_down": "It is put down", "usurped": lost}
