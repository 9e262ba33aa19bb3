"""Who is at the table, and how they get in."""

from domains.rules.realm.journal.events import Audience, event


def title(gm: bool) -> str:
    return "a GM" if gm else "a player"


@event("member", Audience.PUBLIC)
def joined(name: str, gm: bool) -> str:
    return f"{name} joins as {title(gm)}."


@event("member", Audience.PUBLIC)
def renamed(name: str, former: str) -> str:
    return f"{former} is now called {name}."


@event("member", Audience.PUBLIC)
def new_role(name: str, gm: bool) -> str:
    return f"{name} is now {title(gm)}."


@event("member", Audience.PUBLIC)
def left(name: str) -> str:
    return f"{name} leaves the campaign."


@event("order", Audience.RULERS)
def order_withdrawn(giver: str) -> str:
    return f"The order that {giver} gave is withdrawn."


@event("ready", Audience.GM)
def readiness(name: str, ready: bool) -> str:
    return f"{name} is {'ready' if ready else 'no longer ready'} for the close."


@event("member", Audience.GM)
def token_replaced(name: str) -> str:
    return f"The token of {name} is replaced."


@event("member", Audience.GM)
def invitation_accepted(name: str, seat_was_held: bool) -> str:
    lost = " The browsers that held the seat have lost it." if seat_was_held else ""
    return f"The invitation for {name} is accepted.{lost}"


@event("member", Audience.GM)
def invitations_ended(maker: str, invited: list[str]) -> str:
    return f"The invitations that {maker} made no longer work. Invite again: {', '.join(invited)}."


@event("member", Audience.GM)
def discord_linked(name: str) -> str:
    return f"The seat of {name} is linked to a Discord account."


@event("member", Audience.GM)
def discord_unlinked(name: str) -> str:
    return f"The seat of {name} is no longer linked to Discord."
