"""A siege's battles before the close: at once, or round by round at the table."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.realm.allies.armies import Armies, Marching
from domains.rules.realm.allies.joining import expected
from domains.rules.realm.battles.between_closes import require_can_fight
from domains.rules.realm.battles.clash import Clash, Contingent, column
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.troops_and_engines import heads_of, with_march
from domains.rules.realm.sieges import forces
from domains.rules.realm.sieges.state import Fight, Siege
from domains.services.battles.fighting import Staging, begin_battle
from domains.services.battles.views import BattleView
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.sieges.arrivals import arriving_at, relief_among
from domains.services.sieges.reading import find_open_siege
from domains.services.treaties.standing import ties_of
from domains.storage.queries.sieges import parties_of


class SiegeBattle(Staging):
    fight: Fight
    """A `sally` and a `relief` both have all the aid that arrives this month."""
    march_id: Id | None = None
    """For a `challenge`: the later enemy's march."""


class PossibleBattle(View):
    fight: Fight
    march_id: str | None
    text: str
    heads: tuple[int, int]
    """The attackers' and the defenders'. `Margrave-Shown` can name them."""


def _clashes(
    seat: Seat, siege: Siege, domains: Mapping[str, Domain], arrivals: list[Marching]
) -> dict[tuple[Fight, str | None], Clash]:
    armies = Armies(domains)
    besiegers, besieged = forces.outside(armies, siege), forces.inside(armies, siege.target_id)
    relief = relief_among(seat, arrivals)
    attackers: dict[tuple[Fight, str | None], list[Contingent]] = {
        (Fight.SALLY, None): [*besieged, *relief] if forces.troops_of(besieged) else [],
        (Fight.RELIEF, None): relief,
        **{
            (Fight.CHALLENGE, it.id): _challengers(seat, siege, armies, (home, it))
            for home, it in arrivals
            if it.hostile
        },
    }
    in_the_field = {
        key: forces.against_the_camp(columns, besiegers, seat.rules)
        for key, columns in attackers.items()
        if forces.troops_of(columns)
    }
    return {(Fight.ASSAULT, None): forces.assault(besiegers, besieged, seat.rules), **in_the_field}


def _challengers(seat: Seat, siege: Siege, armies: Armies, leading: Marching) -> list[Contingent]:
    """Nobody while a joiner is awaited. One that may not fight the besieger stands aside."""
    month = seat.campaign.month
    joiners = expected(armies, *leading, month)
    if any(march.arrival(month) > month for _, march in joiners):
        return []
    ties = ties_of(seat, siege.besieger_id, *(home.id for home, _ in joiners))
    willing = (each for each in joiners if not ties.are_friends(each[0].id, siege.besieger_id))
    return [column(*each) for each in (leading, *willing)]


def _heads(clash: Clash) -> tuple[int, int]:
    return heads_of(clash.battle.attacker.units), heads_of(clash.battle.defender.units)


@campaign_query(Who.GM)
def possible_battles(seat: Seat, siege_id: str) -> list[PossibleBattle]:
    siege = find_open_siege(seat, siege_id)
    domains = parties_of(seat.db, [siege], [siege])
    arrivals = arriving_at(seat, domains[siege.target_id])
    names = {it.id: it.name for it in (*domains.values(), *(home for home, _ in arrivals))}
    found = []
    for (fight, march_id), clash in _clashes(seat, siege, domains, arrivals).items():
        (ours, theirs), leader = _heads(clash), clash.parties[0].side
        who = " and ".join(dict.fromkeys(names[it.domain_id] for it in clash.parties if it.side is leader))
        text = f"{fight.title()} by {who}: {ours:,} against {theirs:,}."
        found.append(PossibleBattle(fight=fight, march_id=march_id, text=text, heads=(ours, theirs)))
    return found


@campaign_command(Who.GM)
def fight_at_siege(seat: Seat, siege_id: str, asked: SiegeBattle) -> BattleView:
    """It takes the place of that battle at the close. Ruling: to fight a later enemy's march approves it."""
    seat.require_month_shown()
    siege = find_open_siege(seat, siege_id)
    if (asked.fight is Fight.CHALLENGE) != bool(asked.march_id):
        raise Illegal("A challenge needs a `march_id`, and no other battle takes one.")
    domains = parties_of(seat.db, [siege], [siege])
    arrivals = arriving_at(seat, target := domains[siege.target_id])
    clash = _clashes(seat, siege, domains, arrivals).get((asked.fight, asked.march_id))
    if clash is None and asked.fight is Fight.CHALLENGE:
        raise NotFound(f"No such enemy of {target.name} arrives this month.")
    if clash is None:
        lack = "troops inside" if asked.fight is Fight.SALLY else "accepted aid that arrives this month"
        raise Illegal(f"{target.name} has no {lack}.")
    # Another battle holds troops back, and would pass for a change of heads.
    for key in (siege.target_id, siege.besieger_id):
        if key in clash.domain_ids:
            require_can_fight(domains[key])
    ours, theirs = _heads(clash)
    seat.shown.require("heads", (ours, theirs), f"It is now {ours:,} against {theirs:,}. {AGAIN}")
    for home, march in arrivals:
        if march.id == asked.march_id:
            seat.save(home, with_march(home, replace(march, agreed=True)))
    return begin_battle(seat, clash, asked)
