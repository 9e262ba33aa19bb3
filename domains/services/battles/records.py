"""Storing battles, and reading them as a member may see them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, Table, and_, insert, select, true

from domains.rules.base.wording import capitalised
from domains.rules.battle.at_the_table import SpentSeed
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.results import BattleResult
from domains.rules.battle.transcript import TRANSCRIPT, Transcript
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Clash, Stakes
from domains.rules.realm.battles.log import Fought, Spoils, WarLog
from domains.rules.realm.battles.record import RECORD, Record
from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.storage.queries.battles import BATTLES, OPEN_BATTLES, Stored, as_json
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.members import RULERS
from domains.storage.tables.base import new_id


class BattleView(View):
    id: str
    month: int
    stakes: Stakes
    attacker: str
    defender: str
    allies: list[str]
    """The domains whose aid stood with the defender."""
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


def rulers_by_domain(seat: Seat) -> dict[str, frozenset[str]]:
    """The ids of the players who rule each played domain of the campaign."""
    rulers: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    query = select(RULERS.c.domain_id, RULERS.c.member_id).where(RULERS.c.campaign_id == seat.campaign.id)
    for domain_id, member_id in seat.db.connection().execute(query):
        rulers[domain_id] |= {member_id}
    return rulers


def store_open(seat: Seat, battle: Stored) -> None:
    seat.db.connection().execute(insert(OPEN_BATTLES), _row(seat, battle, rulers_by_domain(seat)))


def store_finished(seat: Seat, battles: Sequence[tuple[Stored, Transcript]]) -> None:
    """Call it before a conquest changes who rules, so that the losers can read of their defeat."""
    if not battles:
        return
    rulers = rulers_by_domain(seat)
    seat.write_journal()
    seq = seat.campaign.last_seq
    rows = [_row(seat, each, rulers) | {"seq": seq, "transcript": told.as_json()} for each, told in battles]
    seat.db.connection().execute(insert(BATTLES), rows)


def _row(seat: Seat, battle: Stored, rulers: Mapping[str, frozenset[str]]) -> dict[str, object]:
    parties = battle.record.clash.parties
    return {
        "campaign_id": seat.campaign.id,
        "id": battle.id,
        "month": battle.month,
        "rulebook_id": battle.rulebook_id,
        "seed": battle.seed.hex(),
        "body": as_json(battle.record),
        "witnesses": " ".join(key for party in parties for key in sorted(rulers.get(party.domain_id, ()))),
    }


def store_fought(seat: Seat, log: WarLog) -> None:
    month, rulebook_id = seat.campaign.month, seat.campaign.rulebook_id

    def stored(fought: Fought) -> Stored:
        record = Record(fought.clash, (), fought.result, fought.label, spoils=log.spoils.get(fought.seed))
        return Stored(new_id("battle"), month, rulebook_id, fought.seed, record)

    store_finished(seat, [(stored(each), each.transcript) for each in log.battles])


def transcript_of(seat: Seat, finished: Stored) -> Transcript:
    query = select(BATTLES.c.transcript).where(BATTLES.c.id == finished.id)
    return TRANSCRIPT.validate_json(seat.db.connection().execute(query).scalar_one())


def load(
    seat: Seat, table: Table, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> list[Stored]:
    """The matching battles that the member may see, the latest first."""
    row = table.c
    # A finished battle has no transcript if the upgrade found its record damaged.
    sound = row.transcript != "" if table is BATTLES else true()
    query = select(*row["id", "month", "rulebook_id", "seed", "body"])
    query = query.where(_seen(seat, table), sound, *where)
    query = query.order_by((row.seq if table is BATTLES else row.month).desc(), row.id)
    rows = seat.db.connection().execute(query.offset(offset).limit(limit)).all()
    battles = []
    for key, month, rulebook_id, seed, body in rows:
        try:
            battles.append(Stored(key, month, rulebook_id, bytes.fromhex(seed), RECORD.validate_json(body)))
        except ValueError:
            # An unfinished one is passed over, so that it does not hold up the game.
            if table is BATTLES:
                raise _damaged(key) from None
    return battles


def _seen(seat: Seat, table: Table) -> ColumnElement[bool]:
    witness = true() if seat.member.gm else table.c.witnesses.contains(seat.member.id, autoescape=True)
    return and_(table.c.campaign_id == seat.campaign.id, witness)


def _damaged(battle_id: str) -> Conflict:
    return Conflict(f"The record of {battle_id} is damaged, so its report cannot be told.")


def find(seat: Seat, battle_id: str) -> Stored:
    for table in (OPEN_BATTLES, BATTLES):
        if found := load(seat, table, table.c.id == battle_id):
            return found[0]
    for table in (OPEN_BATTLES, BATTLES):
        if seat.db.scalar(select(table.c.id).where(_seen(seat, table), table.c.id == battle_id)):
            raise _damaged(battle_id)
    raise NotFound("There is no such battle.")


def named(seat: Seat, battles: Sequence[Stored]) -> Iterator[Battle]:
    """Each battle with its sides called what the member may call them."""
    return _named(battles, _names_seen(seat, battles))


def _names_seen(seat: Seat, battles: Sequence[Stored]) -> dict[str, str]:
    ids = {party.domain_id for each in battles for party in each.record.clash.parties}
    query = select(DOMAINS.c.id, DOMAINS.c.name).where(DOMAINS.c.id.in_(ids), seat.sight.seen_domains())
    return {row.id: row.name for row in seat.db.connection().execute(query)}


def _named(battles: Sequence[Stored], names: Mapping[str, str]) -> Iterator[Battle]:
    def force(clash: Clash, side: Side) -> Force:
        own, leader = clash.battle.force(side), clash.leader(side)
        if leader:
            return replace(own, name=names.get(leader.domain_id, capitalised(UNKNOWN_DOMAIN)))
        return replace(own, name=own.name or f"The {side}")

    for each in battles:
        clash = each.record.clash
        yield replace(
            clash.battle, attacker=force(clash, Side.ATTACKER), defender=force(clash, Side.DEFENDER)
        )


def views(seat: Seat, battles: Sequence[Stored]) -> list[BattleView]:
    names = _names_seen(seat, battles)
    return [
        BattleView(
            id=each.id,
            month=each.month,
            stakes=each.record.clash.stakes,
            attacker=battle.attacker.name,
            defender=battle.defender.name,
            allies=[names.get(ally.domain_id, UNKNOWN_DOMAIN) for ally in each.record.clash.allies],
            finished=each.record.result is not None,
            result=each.record.result,
            spoils=each.record.spoils,
            reason=each.record.reason,
            seed=each.seed.hex() if each.record.result else None,
            label=each.record.label,
            spent_seeds=list(each.record.spent) if each.record.result else [],
        )
        for each, battle in zip(battles, _named(battles, names), strict=True)
    ]
