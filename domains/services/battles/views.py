"""Finding battles, and showing them as a member may see them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import Field

from domains.rules.base.wording import capitalised
from domains.rules.battle.at_the_table import SpentSeed
from domains.rules.battle.battle import SIDES, Battle
from domains.rules.battle.results import BattleResult
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Clash, Stakes
from domains.rules.realm.battles.war_log import Spoils
from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.storage.queries.battles import Stored, battle_exists, finished_battles, open_battles
from domains.storage.queries.domains import names_by_id, with_ids


class BattleView(View):
    id: str
    month: int
    stakes: Stakes
    attacker: str
    defender: str
    allies: list[str]
    """The domains whose aid stood with the defender."""
    joiners: list[str] = Field(exclude_if=lambda it: not it)
    """The domains that attacked beside the attacker, if any did."""
    finished: bool
    result: BattleResult | None
    """Null while it is being played."""
    spoils: Spoils | None
    """What the attacker took, if it won a raid, a conquest or a revolt. Old battles may lack it."""
    reason: str
    """The GM's, if they named the winner."""
    seed: str | None
    """Hex. Null while it is being played."""
    label: str | None
    """For a battle of a close: its seed is the HMAC-SHA256 of the month's seed and this label."""
    spent_seeds: list[SpentSeed]
    """Earlier seeds, if an undo reopened the battle after its seed was shown."""


def finished(
    seat: Seat, offset: int = 0, limit: int = 1, battle_id: str | None = None, until: int | None = None
) -> list[Stored]:
    """Those that the member may see, the latest first."""
    found = finished_battles(seat.db, seat.sight, offset, limit, battle_id, until)
    if damaged := [key for key, battle in found.items() if battle is None]:
        raise _damaged(damaged[0])
    return [battle for battle in found.values() if battle]


def _damaged(battle_id: str) -> Conflict:
    return Conflict(f"The record of {battle_id} is damaged, so its report cannot be told.")


def look_up(seat: Seat, battle_id: str) -> list[Stored]:
    """The battle, open or finished, if the member may see it."""
    return open_battles(seat.db, seat.sight, battle_id) or finished(seat, battle_id=battle_id)


def find(seat: Seat, battle_id: str) -> Stored:
    if found := look_up(seat, battle_id):
        return found[0]
    if battle_exists(seat.db, seat.sight, battle_id):
        raise _damaged(battle_id)
    raise NotFound("There is no such battle.")


def named(seat: Seat, stored: Stored) -> Battle:
    """The battle with its sides called what the member may call them."""
    clash, names = stored.record.clash, _names_seen(seat, [stored])
    attacker, defender = (replace(clash.battle.force(side), name=_name(clash, side, names)) for side in SIDES)
    return replace(clash.battle, attacker=attacker, defender=defender)


def _names_seen(seat: Seat, battles: Sequence[Stored]) -> dict[str, str]:
    ids = {key for each in battles for key in each.record.clash.domain_ids}
    return names_by_id(seat.db, with_ids(*ids), seat.sight.seen_domains())


def _name(clash: Clash, side: Side, names: Mapping[str, str]) -> str:
    if leader := clash.leader(side):
        return names.get(leader.domain_id, capitalised(UNKNOWN_DOMAIN))
    return clash.battle.force(side).name or f"The {side}"


def battle_views(seat: Seat, battles: Sequence[Stored]) -> list[BattleView]:
    names = _names_seen(seat, battles)
    return [
        BattleView.copied_from(
            each.record,
            id=each.id,
            month=each.month,
            stakes=each.record.clash.stakes,
            attacker=_name(each.record.clash, Side.ATTACKER, names),
            defender=_name(each.record.clash, Side.DEFENDER, names),
            allies=[names.get(ally.domain_id, UNKNOWN_DOMAIN) for ally in each.record.clash.allies],
            joiners=[names.get(ally.domain_id, UNKNOWN_DOMAIN) for ally in each.record.clash.joiners],
            finished=each.record.result is not None,
            seed=each.seed.hex() if each.record.result else None,
            spent_seeds=list(each.record.spent) if each.record.result else [],
        )
        for each in battles
    ]
