"""What a duel of champions settles: a revolt, or a battle that is being played at the table."""

from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording import revolts
from domains.services.battles import views
from domains.services.battles.consequences import consequences, domain_at_risk, standing_of, what_disbands
from domains.services.battles.fighting import name_winner
from domains.services.core.problems import Conflict
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.encounters.stored import Stake
from domains.services.revolts import settling
from domains.storage.queries.battles import Stored, open_battles
from domains.storage.queries.domains import load_domains, with_ids


class StakeView(View):
    domain_id: str | None = None
    revolt_id: str | None = None
    battle_id: str | None = None
    matter: str
    """Such as “the revolt in Ashford”."""
    attacker: str
    """Whom the attacking champion fights for."""
    defender: str
    spoils: dict[Side, str]
    """What follows if the champion of each side wins."""


def require_at_stake(seat: Seat, stake: Stake) -> list[Domain]:
    """The domains concerned, if the matter is still open."""
    if stake.battle_id:
        stored = views.find(seat, stake.battle_id)
        if stored.record.result:
            raise Conflict("That battle is finished, so no duel can settle it.")
        return list(load_domains(seat.db, with_ids(*stored.record.clash.domain_ids)).values())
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
        told = revolts.settled_by_duel(put_down)
        settling.settle(seat, domains[0], stake.revolt_id, put_down, told, reason)


def stake_view(seat: Seat, stake: Stake) -> StakeView | None:
    """None if the member may not know of the revolt or the battle, or the battle was abandoned."""
    if stake.battle_id:
        return next(iter(_of_battles(seat, views.look_up(seat, stake.battle_id))), None)
    found = load_domains(seat.db, with_ids(stake.domain_id or ""), seat.sight.readable_domains())
    if domain := found.get(stake.domain_id or ""):
        ruled = domain if seat.sight.rules_over(domain) else None
        name, lost = domain.name, what_disbands(ruled, seat.rules.war)
        disperse = any(each.disperse for each in domain.holdings.revolts if each.id == stake.revolt_id)
        taken = "The rebels disperse." if disperse else f"The rebels take {name}. {lost}".strip()
        return StakeView(
            **dict(stake),
            matter=f"the revolt in {name}",
            attacker="the rebels",
            defender=name,
            spoils={Side.ATTACKER: taken, Side.DEFENDER: "The revolt is put down."},
        )
    return None


def principals(seat: Seat, stake: Stake) -> dict[Side, Domain]:
    """The domains that the champions fight for. Rebels and typed-in troops have none."""
    if not stake.battle_id:
        return {Side.DEFENDER: seat.domain(stake.domain_id or "")}
    found = views.look_up(seat, stake.battle_id)
    leaders = (each.record.clash.leader(side) for each in found for side in Side)
    return {leader.side: seat.domain(leader.domain_id) for leader in leaders if leader}


@campaign_query(Who.GM)
def open_stake(seat: Seat, stake: Stake) -> StakeView | None:
    require_at_stake(seat, stake)
    return stake_view(seat, stake)


@campaign_query(Who.GM)
def battles_at_stake(seat: Seat) -> list[StakeView]:
    """The unfinished battles, any of which a duel can settle."""
    return _of_battles(seat, open_battles(seat.db, seat.sight))


def _of_battles(seat: Seat, battles: list[Stored]) -> list[StakeView]:
    return [_of_battle(seat, *each) for each in zip(battles, views.battle_views(seat, battles), strict=True)]


def _of_battle(seat: Seat, stored: Stored, view: views.BattleView) -> StakeView:
    follows = consequences(
        stored.record.clash, view, domain_at_risk(seat, stored), standing_of(seat, stored), seat.rules.war
    )
    return StakeView(
        battle_id=view.id,
        matter=f"the battle of {view.attacker} against {view.defender}",
        attacker=view.attacker,
        defender=view.defender,
        spoils=follows.if_won_by,
    )
