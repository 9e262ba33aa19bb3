"""Telling apart the characters of one name that a member knows of."""

from collections.abc import Mapping

from domains.rules.base.namesakes import told_apart
from domains.services.core.seat import Seat
from domains.services.members.membership import current_members
from domains.storage.queries.characters import namesakes


def labels_of(seat: Seat, names: Mapping[str, str]) -> dict[str, str]:
    """The label of each of these characters, given their names by id. It is the same on every page.

    The living are told apart from the living, and the dead from the dead. Numbers go by age, with the
    hidden last, so that a GM and a player mean the same character by them.
    """
    if not names or not (shared := namesakes(seat.db, seat.sight)):
        return dict(names)
    members = {member.id: member.name for member in current_members(seat)}
    players = {key: members.get(owner_id, "GMs") for key, _, owner_id, _ in shared}
    labels: dict[str, str] = {}
    for dead in (False, True):
        labels |= told_apart(((key, name) for key, name, _, died in shared if died == dead), players)
    return {key: labels.get(key, name) for key, name in names.items()}
