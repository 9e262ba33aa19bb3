"""Sites. Open books show none of these lines but the money, since not every player may know the site."""

from domains.rules.base.wording import plural
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.sites.state import SiteKind


def called(site: str, kind: SiteKind, place: str) -> str:
    return f"{site}, a {kind} in hex {place}"


@event("site", Audience.RULERS)
def rumoured(site: str, kind: SiteKind, place: str) -> str:
    return f"Word comes of {called(site, kind, place)}."


@event("site", Audience.RULERS)
def found(site: str, kind: SiteKind, place: str) -> str:
    return f"The way is found to {called(site, kind, place)}."


@event("site", Audience.RULERS)
def cleared(name: str, site: str, kind: SiteKind) -> str:
    return f"An army from {name} clears the {kind} of {site}."


@event("site", Audience.RULERS)
def found_cleared(site: str) -> str:
    return f"The march on {site} finds that others have cleared the place already."


@event("hoard")
def hoard_taken(amount: int) -> str:
    return f"The army takes a hoard of {amount:,}s."


@event("site", Audience.GM)
def heard_already(site: str) -> str:
    return f"Nothing is revealed: they have heard of {site} already."


@event("site", Audience.GM)
def nobody_learns(name: str) -> str:
    return f"Nothing is revealed on the map: no player rules {name}."


@event("site", Audience.RULERS)
def land_revealed(hexes: str, explored: bool) -> str:
    """``hexes`` says which, such as "hex 0305"."""
    return f"Word comes of {hexes}, now {'explored' if explored else 'seen'} on the map."


@event("site", Audience.RULERS)
def domain_located(domain: Mention, place: str, days: int | None) -> str:
    way = f" The way there is on the map: {plural(days, 'day')} on foot." if days else ""
    return f"Word comes that {domain} stands in hex {place}.{way}"


@event("site", Audience.GM)
def way_shown(start: str, goal: str, hidden: bool) -> str:
    if hidden:
        return f"{start} is hidden, so only its rulers are shown the way from there to {goal}."
    return f"The way from {start} to {goal} is on every player’s map."


@event("site", Audience.GM)
def no_way_to_show(name: str) -> str:
    return f"No army can reach {name} over the map, so only its hex is revealed."


@event("dilemma", Audience.RULERS)
def lair_fell_silent(title: str) -> str:
    return f"“{title}” needs no answer any more: the lair that it came from has fallen silent."
