"""Armies that a domain's watch has seen. Nothing here may tell of an aim or a target."""

from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event


@event("sighting", Audience.RULERS)
def army_sighted(owner: Mention, heads: int, hex: str, standing: bool) -> str:
    return (
        f"An army of about {heads:,} from {owner} {'stands in' if standing else 'passed through'} hex {hex}."
    )
