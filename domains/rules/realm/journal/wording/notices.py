"""A campaign's Discord webhooks."""

from domains.rules.realm.journal.events import Audience, event


def channel_name(channel: str) -> str:
    return "the GMs' channel" if channel == "gm" else "the table's channel"


@event("campaign", Audience.GM)
def webhook_changed(channel: str) -> str:
    return f"The Discord settings of {channel_name(channel)} change."


@event("campaign", Audience.GM)
def webhook_removed(channel: str) -> str:
    return f"Discord is disconnected from {channel_name(channel)}."
