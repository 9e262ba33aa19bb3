"""A campaign is imported, put away or taken up again."""

from domains.rules.realm.journal.events import Audience, event


@event("campaign", Audience.PUBLIC)
def imported(month: int, commitment: str, new_ids: bool) -> str:
    ids = " Its ids are new, since this server had them already. Past dice keep their labels."
    return (
        "The campaign is imported from an archive, and is paused. An archive holds no secret seed, "
        f"so month {month} has a new one. Its dice commitment is {commitment}.{ids if new_ids else ''}"
    )


@event("campaign", Audience.GM)
def battles_restarted() -> str:
    return "Each battle that was being played at the table starts again, with a new seed."


@event("campaign", Audience.GM)
def encounters_reseeded() -> str:
    return "Each encounter under way goes on with a new seed. The dice that have fallen stand."


@event("campaign", Audience.PUBLIC)
def archived() -> str:
    return "The campaign is archived. It can be read, and nothing more."


@event("campaign", Audience.PUBLIC)
def reopened() -> str:
    return "The campaign is reopened. It stays paused until a GM resumes it."
