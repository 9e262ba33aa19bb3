"""Listing battles, and their reports."""

from domains.rules.battle.at_the_table import play
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.read_aloud import read_aloud
from domains.rules.battle.report import Report
from domains.rules.battle.report_builder import report_of
from domains.rules.battle.results import Standing
from domains.rules.battle.rules import whole_hp
from domains.services.battles.consequences import Consequences, consequences, domain_at_risk
from domains.services.battles.views import BattleView, battle_views, find, finished, named
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_query, reading
from domains.storage.queries.battles import load_transcript, open_battles
from domains.storage.queries.rulebooks import load_rulebook


class BattleReport(View):
    battle: BattleView
    standing: Standing
    """Each unit's id, and how it stands."""
    wall_hp: int | None
    """The HP of the defender's wall when it is whole."""
    consequences: Consequences | None
    """While it is being played: what a retreat or a named winner would bring."""
    report: Report
    text: str
    """The report, to be read aloud."""


@campaign_query(Who.MEMBER)
def list_battles(seat: Seat, paging: Paging) -> Page[BattleView]:
    """The unfinished ones, and then the latest first."""
    unfinished = open_battles(seat.db, seat.sight)
    past = finished(seat, max(paging.cursor - len(unfinished), 0), paging.limit + 1)
    return page_of(battle_views(seat, unfinished[paging.cursor :] + past), paging)


@campaign_query(Who.MEMBER)
def unfinished_battles(seat: Seat) -> list[BattleView]:
    return battle_views(seat, open_battles(seat.db, seat.sight))


@campaign_query(Who.MEMBER)
def get_battle(seat: Seat, battle_id: str) -> BattleView:
    return battle_views(seat, [find(seat, battle_id)])[0]


@campaign_query(Who.MEMBER)
def battle_so_far(seat: Seat, battle_id: str) -> tuple[BattleView, tuple[Instructions, ...]]:
    """It changes whenever the report does, and costs far less."""
    stored = find(seat, battle_id)
    return battle_views(seat, [stored])[0], stored.record.rounds


def battle_report(
    caller: Caller, campaign_id: str, battle_id: str, from_round: int | None = 1
) -> BattleReport:
    """With None, the report holds only the latest round."""
    with reading(caller, campaign_id) as seat:
        stored = find(seat, battle_id)
        battle, (view,) = named(seat, stored), battle_views(seat, [stored])
        rules = load_rulebook(seat.db, stored.rulebook_id).war
        record, at_risk, in_force = stored.record, domain_at_risk(seat, stored), seat.rules.war
        ended = (record.result.standing(), load_transcript(seat.db, stored.id)) if record.result else None
    with slow_work(caller):
        if ended:
            standing, transcript = ended
        else:
            played = play(battle, stored.seed, record.rounds, rules, spent=record.spent)
            standing, transcript = played.standing, played.transcript
        report = report_of(battle, transcript, from_round or standing.rounds)
    return BattleReport(
        battle=view,
        standing=standing,
        wall_hp=whole_hp(battle.wall, rules) if battle.wall else None,
        consequences=None if ended else consequences(record.clash, view, at_risk, standing, in_force),
        report=report,
        text=read_aloud(report, standing),
    )
