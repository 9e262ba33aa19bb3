"""Battles as CSV."""

from collections.abc import Iterator

from domains.services.battles.views import battle_views, finished
from domains.services.core.csv_export import Download, Rows, csv_chunks
from domains.services.core.server import Caller
from domains.services.core.transactions import reading

CHUNK = 1000
COLUMNS = (
    *("month", "stakes", "attacker", "defender", "winner", "rounds"),
    *("attacker_losses", "defender_losses", "breached", "seed", "battle_id"),
    *("attacker_casualties", "defender_casualties", "attacker_stragglers", "defender_stragglers"),
)


def export_battles(caller: Caller, campaign_id: str) -> Download:
    with reading(caller, campaign_id) as seat:
        name, last_seq = seat.campaign.name, seat.campaign.last_seq
    rows = _rows(caller, campaign_id, last_seq)
    return Download(f"{name} battles.csv", csv_chunks(COLUMNS, ("attacker", "defender"), rows))


def _rows(caller: Caller, campaign_id: str, last_seq: int) -> Iterator[Rows]:
    offset = 0
    while True:
        with reading(caller, campaign_id) as seat:
            chunk = battle_views(seat, finished(seat, offset, CHUNK, until=last_seq))
        if not chunk:
            return
        yield [
            (
                *(each.month, each.stakes.value, each.attacker, each.defender, end.winner.value, end.rounds),
                *(end.attacker.losses, end.defender.losses, end.breached, each.seed, each.id),
                *(end.attacker.casualties, end.defender.casualties),
                *(end.attacker.stragglers, end.defender.stragglers),
            )
            for each in chunk
            if (end := each.result)
        ]
        offset += CHUNK
