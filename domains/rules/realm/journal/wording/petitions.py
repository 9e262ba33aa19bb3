"""What a GM does about a petition. The words themselves stay in its thread."""

from domains.rules.realm.journal.events import Audience, event


@event("petition", Audience.GM)
def answered(writer: str, month: int | None) -> str:
    when = f", for the close of month {month}" if month else ""
    return f"A petition of {writer} is answered{when}."


@event("petition", Audience.GM)
def answer_taken_back(writer: str) -> str:
    return f"The answer to a petition of {writer} is taken back before it arrives."
