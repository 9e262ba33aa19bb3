"""What a duel of champions settles: a revolt, or a battle that is being played at the table."""

from typing import Self

from pydantic import model_validator
from sqlalchemy import select

from domains.rules.characters.fight import Side
from domains.rules.fields import Id
from domains.rules.realm.domain import Domain
from domains.services.battles import records, revolts
from domains.services.battles.fighting import name_winner
from domains.services.problems import Conflict
from domains.services.seat import Seat
from domains.services.shapes import Request, View
from domains.services.transactions import Who, campaign_query
from domains.storage.domains import DOMAINS, load_domains


class Stake(Request):
    """Give `domain_id` and `revolt_id`, or else `battle_id`."""

    domain_id: Id | None = None
    revolt_id: Id | None = None
    """The attacker fights for the rebels, and the defender for the domain."""
    battle_id: Id | None = None
    """An unfinished battle. Each champion fights for the side of its own name."""

    @model_validator(mode="after")
    def _one_matter(self) -> Self:
        if not (self.domain_id is None) == (self.revolt_id is None) != (self.battle_id is None):
            raise ValueError("give domain_id and revolt_id, or else battle_id")
        return self


class StakeView(View):
    domain_id: str | None = None
    revolt_id: str | None = None
    battle_id: str | None = None
    matter: str
    """Such as “the revolt in Ashford”."""
    attacker: str
    """Whom the attacking champion fights for."""
    defender: str


def require_at_stake(seat: Seat, stake: Stake) -> list[Domain]:
    """The domains concerned, if the matter is still open."""
    if stake.battle_id:
        stored = records.find(seat, stake.battle_id)
        if stored.record.result:
            raise Conflict("That battle is finished, so no duel can settle it.")
        parties = [party.domain_id for party in stored.record.clash.parties]
        return list(load_domains(seat.db, DOMAINS.c.id.in_(parties)).values())
    domain = seat.domain(stake.domain_id or "")
    if all(revolt.id != stake.revolt_id for revolt in domain.holdings.revolts):
        raise Conflict(f"{domain.name} has no such open revolt, so no duel can settle it.")
    return [domain]


def settle_stake(seat: Seat, stake: Stake, winner: Side, reason: str) -> None:
    domains = require_at_stake(seat, stake)
    if stake.battle_id:
        name_winner(seat, stake.battle_id, winner, reason)
    elif stake.revolt_id:
        put_down = winner is Side.DEFENDER
        text = f"A duel of champions {'ends the revolt' if put_down else 'gives the domain to the rebels'}."
        revolts.settle(seat, domains[0], stake.revolt_id, put_down, text, reason)


def stake_view(seat: Seat, stake: Stake) -> StakeView | None:
    """None if the member may not know of the revolt or the battle, or the battle was abandoned."""
    if stake.battle_id:
        for table in (records.OPEN_BATTLES, records.BATTLES):
            if found := records.load(seat, table, table.c.id == stake.battle_id):
                return _of_battles(seat, found)[0]
        return None
    query = select(DOMAINS.c.name).where(DOMAINS.c.id == stake.domain_id, seat.sight.readable_domains())
    if name := seat.db.scalar(query):
        return StakeView(**dict(stake), matter=f"the revolt in {name}", attacker="the rebels", defender=name)
    return None


@campaign_query(Who.GM)
def open_stake(seat: Seat, stake: Stake) -> StakeView | None:
    require_at_stake(seat, stake)
    return stake_view(seat, stake)


@campaign_query(Who.GM)
def battles_at_stake(seat: Seat) -> list[StakeView]:
    """The unfinished battles, any of which a duel can settle."""
    return _of_battles(seat, records.load(seat, records.OPEN_BATTLES))


def _of_battles(seat: Seat, battles: list[records.Stored]) -> list[StakeView]:
    return [
        StakeView(
            battle_id=each.id,
            matter=f"the battle of {each.attacker} against {each.defender}",
            attacker=each.attacker,
            defender=each.defender,
        )
        for each in records.views(seat, battles)
    ]
