"""A campaign's beginning, its settings and the opening of each month."""

from domains.rules.realm.journal.events import Audience, event


@event("campaign", Audience.PUBLIC)
def begun(name: str) -> str:
    return f"{name} begins."


@event("campaign", Audience.PUBLIC)
def renamed(name: str) -> str:
    return f"The campaign is now called {name}."


@event("campaign", Audience.PUBLIC)
def books_changed(open_books: bool) -> str:
    return "Every domain's books are open." if open_books else "Each domain's books are its own."


@event("month", Audience.PUBLIC)
def month_opened(month: int, commitment: str) -> str:
    return f"Month {month} opens. Its dice commitment is {commitment}."
