"""Drawn events, what the GMs do to them, and hooks for the table."""

from domains.rules.realm.journal.events import Audience, event


def headed(title: str, text: str) -> str:
    return f"{title}{'' if title.endswith(('.', '!', '?')) else '.'} {text}".rstrip()


@event("event", routine=True)
def struck(key: str, title: str, text: str) -> str:
    return headed(title, text)


@event("signs", Audience.RULERS, routine=True)
def foretold(signs: str) -> str:
    return signs


@event("news", Audience.PUBLIC)
def heard_of(text: str) -> str:
    return text


@event("draw", Audience.GM)
def lapsed(title: str, cause: str) -> str:
    return f"The draw “{title}” is dropped. {cause}"


@event("draw", Audience.GM)
def vetoed(title: str) -> str:
    return f"The draw “{title}” is vetoed."


@event("draw", Audience.GM)
def replaced(former: str, title: str, by_the_dice: bool) -> str:
    return f"The draw “{former}” is {'redrawn as' if by_the_dice else 'swapped for'} “{title}”."


@event("draw", Audience.GM)
def edited(title: str) -> str:
    return f"The draw “{title}” is edited."


@event("draw", Audience.GM)
def added(title: str, month: int) -> str:
    return f"The draw “{title}” is added, to strike at the close of month {month}."


@event("event", Audience.RULERS)
def hook_settled(title: str, text: str) -> str:
    return headed(title, text or "The matter is settled.")


@event("draw", Audience.GM)
def hook_passed(title: str) -> str:
    return f"The hook “{title}” is let pass."
