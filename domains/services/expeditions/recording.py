"""A GM records an expedition, corrects it, or takes it back. Each changes only what differs from before."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.journal.wording import expeditions as words
from domains.rules.realm.sites.expeditions import ACCOUNT, Account, settle_up, shares
from domains.rules.realm.sites.state import SiteState
from domains.services.characters.saving import save_characters
from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command
from domains.services.expeditions.accounts import account_of, every_character
from domains.services.expeditions.fog import explore
from domains.services.expeditions.reading import (
    WholeExpedition,
    find_expedition,
    version_of,
    whole_expedition,
)
from domains.services.expeditions.requests import NewExpedition
from domains.storage.queries.expeditions import Stored, set_audience
from domains.storage.queries.matching import count_matching, delete_matching
from domains.storage.queries.serials import next_serial
from domains.storage.queries.sites import add_changes, load_sites
from domains.storage.tables.base import new_id
from domains.storage.tables.characters import CharacterRow
from domains.storage.tables.expeditions import ExpeditionAccountRow, ExpeditionRow

Cast = Mapping[str, CharacterRow]
NOTHING = Account()


@campaign_command(Who.GM)
def record_expedition(seat: Seat, new: NewExpedition) -> WholeExpedition:
    seat.require_month_shown()
    return _record(seat, new_id("expedition"), new, None)


@campaign_command(Who.GM)
def correct_expedition(seat: Seat, expedition_id: str, new: NewExpedition) -> WholeExpedition:
    """One that was undone or taken back is recorded anew, in the open month."""
    found = _as_shown(seat, expedition_id)
    return _record(seat, found.id, new, found if found.stands else None)


@campaign_command(Who.GM)
def take_back_expedition(seat: Seat, expedition_id: str) -> WholeExpedition:
    """The GMs keep its words."""
    found = _as_shown(seat, expedition_id)
    if not found.stands:
        raise Conflict("This expedition has been undone or taken back already.")
    old = found.account
    _carry_out(seat, found.id, old, NOTHING, {})
    set_audience(seat.db, seat.campaign.id, old.line, Audience.GM)
    seat.clerk.note(None, words.withdrawn(found.title))
    _keep(seat, found.id, found.month, old, None, withdrawn=True)
    return whole_expedition(seat, found.id)


@campaign_command(Who.GM)
def remove_expedition(seat: Seat, expedition_id: str) -> None:
    """Only one that an undo has taken, since no undo can bring that back."""
    if not _as_shown(seat, expedition_id).undone:
        raise Conflict(
            "Only an expedition that an undo has taken can be removed. Take this one back instead."
        )
    delete_matching(seat.db, ExpeditionAccountRow, expedition_id=expedition_id)
    delete_matching(seat.db, ExpeditionRow, id=expedition_id)


def _as_shown(seat: Seat, expedition_id: str) -> Stored:
    found = find_expedition(seat, expedition_id)
    seat.shown.require(
        "version", version_of(found), f"This expedition has changed since you were shown it. {AGAIN}"
    )
    return found


def _record(seat: Seat, key: str, new: NewExpedition, standing: Stored | None) -> WholeExpedition:
    db, here, cast = seat.db, seat.campaign.id, every_character(seat)
    old, month = (standing.account, standing.month) if standing else (NOTHING, seat.campaign.month)
    private = standing.reader_ids is not None if standing else seat.rules.realm.fog == "own"
    # It counts as checked, even if no hoard is taken.
    seat.shown.get("hoards")
    account = _carry_out(seat, key, old, account_of(seat, new, old, cast, private), cast)
    text = {"title": new.title, "report": new.report, "gm_text": new.gm_text}
    db.merge(ExpeditionRow(id=key, campaign_id=here, serial=next_serial(db, ExpeditionRow, here), **text))
    db.flush()
    account = _tell(seat, month, old, account, _news(new.title, account, cast, private))
    if account != old:
        seat.clerk.note(None, words.recorded(new.title, corrected=standing is not None))
        _keep(seat, key, month, account, " ".join(account.players) if private else None)
    return whole_expedition(seat, key)


def _carry_out(seat: Seat, key: str, old: Account, new: Account, cast: Cast) -> Account:
    """Ruling: one who has died since keeps the share that they were paid."""
    party = [it.id for it in new.characters if it.id in old.paid or (it.id in cast and not cast[it.id].dead)]
    due = shares(new.hauls, party)
    before = seat.world(payees := [*old.paid, *due], payees)
    after, paid = settle_up(before, old.paid, due, seat.clerk)
    save_characters(seat, before, after)
    changes = list(_site_changes(old, new))
    there = load_sites(seat.db, seat.campaign.id, [site_id for site_id, _ in changes])
    add_changes(seat.db, seat.campaign.id, [each for each in changes if each[0] in there], key)
    return explore(seat, key, old, replace(new, paid=paid))


def _site_changes(old: Account, new: Account) -> Iterator[tuple[str, dict[str, object]]]:
    before, after = ({it.site.id: (it.state, it.hoard) for it in each.finds} for each in (old, new))
    for key in before | after:
        (was, taken), (state, hoard) = (each.get(key, (SiteState.SECRET, 0)) for each in (before, after))
        if (was, taken) != (state, hoard):
            yield key, {"state": None if state is was else state.value, "taken": hoard - taken}


def _news(title: str, account: Account, cast: Cast, private: bool) -> Told:
    seen = [it.name for it in account.characters if it.id in cast and not cast[it.id].hidden]
    if private:
        return words.returned_close_mouthed([*seen, *account.others])
    found, cleared = (
        [it.site.name for it in account.finds if it.state == state] for state in ("found", "cleared")
    )
    return words.returned(title, [*seen, *account.others], account.days, found, cleared)


def _tell(seat: Seat, month: int, old: Account, new: Account, told: Told) -> Account:
    """A line that has become untrue is left to the GMs, and another takes its place in its month."""
    if told.text == old.told:
        return replace(new, line=old.line, told=old.told)
    set_audience(seat.db, seat.campaign.id, old.line, Audience.GM)
    clerk = Clerk(month, seat.rules, seat.clerk.dice)
    clerk.note(None, told)
    seat.write_journal(clerk)
    return replace(new, line=seat.campaign.last_seq, told=told.text)


def _keep(
    seat: Seat, key: str, month: int, account: Account, readers: str | None, *, withdrawn: bool = False
) -> None:
    seat.write_journal()
    row = ExpeditionAccountRow(
        expedition_id=key,
        place=count_matching(seat.db, ExpeditionAccountRow, expedition_id=key) + 1,
        campaign_id=seat.campaign.id,
        seq=seat.campaign.last_seq,
        withdrawn=withdrawn,
        month=month,
        reader_ids=readers,
        body=ACCOUNT.dump_json(account).decode(),
    )
    seat.db.add(row)
    seat.db.flush()
