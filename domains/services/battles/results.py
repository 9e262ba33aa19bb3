"""Storing finished battles, and what the losers of a domain may still read."""

from collections.abc import Iterable

from domains.rules.battle.transcript import Transcript
from domains.rules.realm.battles.record import Record
from domains.rules.realm.battles.war_log import Fought, WarLog
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.storage.queries.battles import Stored, insert_finished_battles
from domains.storage.queries.reigns import end_reign
from domains.storage.queries.rulers import insert_loss
from domains.storage.tables.base import new_id


def store_results_of_close(seat: Seat, before: World, log: WarLog, clerk: Clerk) -> list[str]:
    """Returns the ids of the battles."""

    def stored(fought: Fought) -> Stored:
        record = Record(fought.clash, (), fought.result, fought.label, spoils=log.spoils.get(fought.seed))
        return Stored(new_id("battle"), clerk.month, seat.campaign.rulebook_id, fought.seed, record)

    battles = [(stored(each), each.transcript) for each in log.battles]
    store_results(seat, before, log, clerk, battles)
    return [battle.id for battle, _ in battles]


def store_results(
    seat: Seat, before: World, log: WarLog, clerk: Clerk, battles: Iterable[tuple[Stored, Transcript]]
) -> None:
    """The clerk's lines must be the journal's latest. The players of ``before`` can read of their defeat."""
    db, campaign = seat.db, seat.campaign
    start = campaign.last_seq - len(clerk.events)
    insert_finished_battles(db, campaign.id, battles, before.players, start + log.lines)
    for domain_id, lines in log.losses.items():
        insert_loss(db, campaign, domain_id, before.players_of(domain_id), start + lines)
        losers = before.players_of(domain_id)
        if not losers or losers != before.players_of(log.conquests[domain_id]):
            end_reign(db, campaign, domain_id, list(losers), start + lines)
