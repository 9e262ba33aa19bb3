"""The sides of open sieges that have no choice yet. Each holds by default, so none keeps a month open."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Domain
from domains.rules.realm.sieges.choices import standing_choice
from domains.rules.realm.sieges.state import Siege
from domains.services.core.seat import Seat
from domains.storage.queries.rulers import load_players
from domains.storage.queries.sieges import open_sieges, parties_of
from domains.storage.queries.sight import Sight


class Unchosen(NamedTuple):
    siege: Siege
    side: Side
    #: These two have no holdings.
    domain: Domain
    enemy: Domain
    #: The names of those who may choose, by id. With none, the GMs do.
    players: Mapping[str, str]
    against_players: bool


def unchosen(seat: Seat, sight: Sight) -> Iterator[Unchosen]:
    """Of the sieges that this sight knows of."""
    sieges: Sequence[Siege] = open_sieges(seat.db, sight)
    domains = parties_of(seat.db, sieges, ())
    ruling = load_players(seat.db, "campaign_id", [seat.campaign.id]) if sieges else {}
    for siege in sieges:
        for side in Side:
            own, enemy = domains[siege.party(side)], domains[siege.party(side.enemy)]
            players = ruling.get(own.id, {}) if own.active else {}
            if not standing_choice(siege, side, own, players):
                yield Unchosen(siege, side, own, enemy, players, enemy.id in ruling)
