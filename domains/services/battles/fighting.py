"""Fighting between closes: at once, or round by round at the table."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base.fields import Reason
from domains.rules.base.refusal import Illegal
from domains.rules.battle.at_the_table import play
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.remarks import lack_of_shots
from domains.rules.characters.fight import Side
from domains.rules.dice.published import Hex32
from domains.rules.realm.battles.between_closes import engage, release, require_can_fight
from domains.rules.realm.battles.clash import Clash, Party, Stakes
from domains.rules.realm.battles.record import Record
from domains.rules.realm.battles.spoils import hand_to_victors
from domains.rules.realm.battles.war_log import Fought, WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.journal.wording import battles
from domains.rules.realm.marches.orders import require_due, require_ready
from domains.rules.realm.revolts import uprising
from domains.rules.realm.sieges.between_closes import conclude_with_sieges
from domains.rules.realm.treaties.peace import require_no_peace
from domains.services.battles.consequences import require_disbanding_shown
from domains.services.battles.forces import Matchup, line_up, open_revolt, require_as_shown
from domains.services.battles.results import store_results
from domains.services.battles.views import BattleView, battle_views, find, named
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.map.watches import keep_watch
from domains.services.marches.coming_battles import find_march
from domains.services.sites.editing import require_no_battle
from domains.services.sites.known import find_site
from domains.services.treaties.standing import treaties_of
from domains.storage.queries.battles import Stored, insert_open_battle, update_open_battle
from domains.storage.queries.domains import load_domains, store_changes, with_ids
from domains.storage.queries.matching import delete_matching
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.queries.rulers import load_players
from domains.storage.queries.world import with_sites
from domains.storage.tables.base import new_id
from domains.storage.tables.battles import OpenBattleRow


class Staging(Request):
    at_the_table: bool = False
    """Play it round by round. Only a GM can."""
    seed: Hex32 | None = None
    """Only a GM can choose it. The journal says that it was chosen."""


class NewBattle(Matchup, Staging):
    pass


class Verdict(Request):
    winner: Side
    """The other side retreats, with the losses so far."""
    reason: Reason


@campaign_command(Who.GM)
def start_battle(seat: Seat, new: NewBattle) -> BattleView:
    require_as_shown(seat, new)
    clash = line_up(seat, new)
    if clash.site_id:
        require_no_battle(find_site(seat, clash.site_id))
        if not new.attacker.march_id:
            raise Illegal("Only a march can fight at a site. Order one first.")
    if army := clash.leader(Side.ATTACKER):
        home = seat.domain(army.domain_id)
        if clash.stakes is not Stakes.FIELD and new.defender.domain_id:
            require_no_peace(treaties_of(seat, home.id), home, seat.domain(new.defender.domain_id), gm=True)
        if army.march_id:
            target_id = clash.site_id or new.defender.domain_id
            require_due(home, march := find_march(home, army.march_id), target_id, seat.campaign.month)
            for party in clash.joiners:
                _require_come(seat, seat.domain(party.domain_id), party)
            if not (march.site or march.camped) and seat.domain(march.target_id).besieged:
                raise Illegal(
                    "Its target is besieged, so it meets the besieger first. Fight that from the siege."
                )
        else:
            require_ready(home, army.unit_ids, army.engines + army.idle)
    return begin_battle(seat, clash, new)


def _require_come(seat: Seat, home: Domain, party: Party) -> None:
    if (arrival := find_march(home, party.march_id or "").arrival(seat.campaign.month)) > seat.campaign.month:
        raise Illegal(
            f"The march of {home.name} joins this one at the close of month {arrival}. "
            "Fight in that month, or turn that march back."
        )


@domain_command(Who.RULER)
def fight_revolt(seat: Seat, domain: Domain, revolt_id: str, staging: Staging) -> BattleView:
    seat.require_unlocked()
    if staging.at_the_table or staging.seed:
        seat.require_gm()
    if seat.rules.realm.revolts == "gm" and not seat.member.gm:
        raise Forbidden("In this campaign revolts wait for the GM.")
    clash = uprising(domain, [open_revolt(domain, revolt_id)], seat.rules.war)
    if not clash.battle.defender.units:
        raise Illegal(f"{domain.name} has no troops at home to fight the rebels.")
    troops = clash.battle.defender.heads
    told = f"The troops at home now number {troops:,}, so nothing was fought. Check the odds again."
    seat.shown.require("troops", troops, told)
    return begin_battle(seat, clash, staging)


@campaign_command(Who.GM)
def play_round(seat: Seat, battle_id: str, instructions: Instructions) -> BattleView:
    return _advance(seat, _unfinished(seat, battle_id), (instructions,))


@campaign_command(Who.GM)
def finish_battle(seat: Seat, battle_id: str) -> BattleView:
    return _advance(seat, _unfinished(seat, battle_id), (), to_the_end=True)


@campaign_command(Who.GM)
def settle_battle(seat: Seat, battle_id: str, verdict: Verdict) -> BattleView:
    return name_winner(seat, battle_id, verdict.winner, verdict.reason)


def name_winner(seat: Seat, battle_id: str, winner: Side, reason: str) -> BattleView:
    """Ruling: the loser retreats, with the losses so far."""
    return _advance(seat, _unfinished(seat, battle_id), (Instructions(retreat=winner.enemy),), reason=reason)


@campaign_command(Who.GM)
def abandon_battle(seat: Seat, battle_id: str) -> None:
    clash = _unfinished(seat, battle_id).record.clash
    before = load_domains(seat.db, with_ids(*clash.domain_ids))
    _note(seat, before, battles.abandoned())
    store_changes(seat.db, seat.campaign.id, before, release(before, clash))
    delete_matching(seat.db, OpenBattleRow, id=battle_id)


def begin_battle(seat: Seat, clash: Clash, staging: Staging) -> BattleView:
    seed = bytes.fromhex(staging.seed) if staging.seed else fresh_seed()
    stored = Stored(new_id("battle"), seat.campaign.month, seat.campaign.rulebook_id, seed, Record(clash))
    before = load_domains(seat.db, with_ids(*clash.domain_ids))
    for domain in before.values():
        require_can_fight(domain)
    if staging.at_the_table:
        _require_a_round(seat, clash, seed)
    if staging.seed:
        _note(seat, before, battles.seed_chosen())
    if staging.at_the_table:
        _note(seat, before, battles.begun())
        store_changes(seat.db, seat.campaign.id, before, engage(before, clash, stored.id))
        players = load_players(seat.db, "domain_id", clash.domain_ids)
        insert_open_battle(seat.db, seat.campaign.id, stored, players)
    return _advance(seat, stored, (), to_the_end=not staging.at_the_table)


def _require_a_round(seat: Seat, clash: Clash, seed: bytes) -> None:
    """A GM who asks for rounds does not expect a result to be recorded before the first."""
    played = play(clash.battle, seed, (), seat.rules.war)
    if played.transcript.victor:
        cause = f"the {played.transcript.victor.enemy} has no troops to fight"
    elif played.result and (idle := clash.battle.attacker.idle):
        cause = f"it is a draw at the wall, since the attacker’s {lack_of_shots(idle[0], seat.rules.war)}"
    elif played.result:
        cause = "the attacker has no engines that can breach the wall, which is a draw"
    else:
        return
    raise Illegal(f"There is no round to play: {cause}. Change the forces, or fight at once to record that.")


def _advance(
    seat: Seat, stored: Stored, more: tuple[Instructions, ...], *, to_the_end: bool = False, reason: str = ""
) -> BattleView:
    if any(each.retreat for each in more):
        require_disbanding_shown(seat, stored)
    record = replace(stored.record, rounds=stored.record.rounds + more)
    clash, rules = record.clash, load_rulebook(seat.db, stored.rulebook_id).war
    battle = named(seat, stored)
    played = play(battle, stored.seed, record.rounds, rules, to_the_end=to_the_end, spent=record.spent)
    stored = replace(stored, month=seat.campaign.month, record=replace(record, result=played.result))
    if played.result:
        delete_matching(seat.db, OpenBattleRow, id=stored.id)
        stored = _apply(seat, stored, Fought(clash, stored.seed, played.result, played.transcript), reason)
    elif more:
        update_open_battle(seat.db, stored)
        _note(seat, {}, battles.round_played(played.standing.rounds))
    return battle_views(seat, [stored])[0]


def _apply(seat: Seat, stored: Stored, fought: Fought, reason: str) -> Stored:
    before, log, clerk = seat.world(fought.clash.domain_ids), WarLog(), seat.clerk
    if site_id := fought.clash.site_id:
        before = with_sites(seat.db, seat.campaign.id, before, [site_id])
    if not before.domains:
        _note(seat, {}, battles.ended_between_typed_forces(), reason)
    after = seat.save_world(before, conclude_with_sieges(before, fought, clerk, log, reason))
    seat.save_world(after, hand_to_victors(after, clerk, log))
    if log.conquests and after.grid:
        keep_watch(seat, log.conquests)
    seat.write_journal()
    stored = replace(stored, record=replace(stored.record, spoils=log.spoils.get(stored.seed), reason=reason))
    store_results(seat, before, log, clerk, [(stored, fought.transcript)])
    return stored


def _note(seat: Seat, domains: Mapping[str, Domain], told: Told, reason: str = "") -> None:
    """With no domain to tell, the GMs still get a line, so that an undo warns them of what it would drop."""
    for domain in domains.values():
        seat.clerk.note(domain, told, reason=reason)
    if not domains:
        seat.clerk.note(None, told, Audience.GM, reason=reason)


def _unfinished(seat: Seat, battle_id: str) -> Stored:
    stored = find(seat, battle_id)
    if stored.record.result:
        raise Conflict("This battle is finished, and its result has been applied.")
    played, shown = len(stored.record.rounds), seat.shown.get("rounds")
    undone = isinstance(shown, int) and shown > played
    cause = "A round has been undone" if undone else "That round has been played"
    seat.shown.require("rounds", played, f"{cause}, so nothing was done. Round {played + 1} is next.")
    return stored
