"""Founding a sheet's domains, with their players and armies: all of them or none."""

import hashlib
from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_core import to_json

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording.roster import forces_imported
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.rulebook import Rulebook
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.idempotency import once
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_query, reading, writing
from domains.services.domains.coats_of_arms import new_domain_ids
from domains.services.domains.editing import add_domains, require_room
from domains.services.members import membership
from domains.services.roster import stances
from domains.services.roster.cells import readers
from domains.services.roster.columns import Column, are_headings
from domains.services.roster.drafts import DomainDraft, domain_of, drafts_of
from domains.services.roster.entries import EntryReader
from domains.services.roster.views import Imported, ImportOptions, Preview, answers, imported_domain
from domains.services.spreadsheets.files import rows_of
from domains.services.spreadsheets.findings import FaultySheet, Findings, Place, quoted
from domains.services.spreadsheets.words import plain, read_name
from domains.storage.queries.domains import name_key, names_by_id, of_campaign
from domains.storage.queries.map import load_grid

_REPLY = TypeAdapter(Imported)
#: A domain, with the names of its players and of those to whom it is known.
_Named = tuple[Domain, list[str], list[str]]
_CHANGED = "Nothing is imported, since this would not make what the preview showed. Check the new preview."


@campaign_query(Who.GM)
def import_terms(seat: Seat) -> tuple[Rulebook, set[str], Grid | None]:
    """The rules, members' names and map that a sheet is read by. Whoever is refused need not send it."""
    seat.require_in_play()
    names = {name_key(row.name) for row in membership.current_members(seat)}
    return seat.rules, names, load_grid(seat.db, seat.campaign.id)


def import_roster(caller: Caller, campaign_id: str, data: bytes, options: ImportOptions) -> Imported:
    (rules, seated, grid), findings = import_terms(caller, campaign_id), Findings()
    reader = EntryReader(readers(rules, seated, grid), options, findings, has_map=grid is not None)
    meant = answers(options.player)
    dry_run, written = options.dry_run or options.preview, dict[str, str]()
    try:
        with slow_work(caller):
            drafts = drafts_of(reader.entries(rows_of(data, options.sheet, are_headings)))
            players = [_players(each, Column.PLAYER, meant, written) for each in drafts]
            knowers = [_players(each, Column.KNOWN_TO, meant, written) for each in drafts]
            domains = [domain_of(each, rules) for each in drafts if all(row.sound for row in each.entries)]
        for choice in (*reader.columns, *reader.left_out, *(meant.keys() - written.keys())):
            if not options.preview:
                raise Illegal(f"Nothing is imported. No heading, row or player is called {quoted(choice)}.")
            findings.remark("These choices fit no heading, row or player", choice)

        def work() -> Imported:
            held = names_by_id(seat.db, of_campaign(seat.campaign.id))
            _require_free_names(held, drafts, findings)
            names = {name_key(name): name for name in (*held.values(), *(each.name for each in domains))}
            found = zip(domains, drafts, players, knowers, strict=True)
            named = [(stances.with_stance(it, draft, bool(by), names), by, to) for it, draft, by, to in found]
            findings.refuse_any()
            return _found(seat, named, held, findings, dry_run)

        with (reading if dry_run else writing)(caller, campaign_id) as seat:
            seat.require_gm()
            seat.require_in_play()
            request = ("roster", campaign_id, options, hashlib.sha256(data).hexdigest())
            made = work() if dry_run else once(caller, seat.db, campaign_id, request, _REPLY, work)
    except FaultySheet:
        if not options.preview:
            raise
        made = Imported(dry_run=True, created=0, new_players=[], remarks=findings.remarks(), domains=[])
    if not options.preview:
        return made
    unknown = [name for key, name in written.items() if key not in seated]
    return Preview(**dict(made), faults=findings.faults(), tables=reader.tables, unknown_names=unknown)


def _players(draft: DomainDraft, column: Column, meant: dict[str, str], written: dict[str, str]) -> list[str]:
    """Those whom the GM says that its names mean. ``written`` gathers the names as the sheet has them."""
    names = [written.setdefault(name_key(name), name) for name in draft.values.get(column, ())]
    chosen = filter(None, (meant.get(name_key(name), name) for name in names))
    return list({name_key(name): read_name(name) for name in chosen}.values())


def _require_free_names(stored: dict[str, str], drafts: list[DomainDraft], findings: Findings) -> None:
    held = {name_key(name): name for name in stored.values()}
    for draft in drafts:
        if taken := held.get(name_key(draft.values[Column.NAME])):
            cause = f"This campaign already has a domain called {taken}. Rename it here, or leave it out."
            draft.fault(Column.NAME, cause)
    if not (drafts or findings.faults()):
        findings.fault(Place("", 1), "The sheet has no domain under its headings.")
    findings.refuse_any()


def _found(
    seat: Seat, found: list[_Named], held: dict[str, str], findings: Findings, dry_run: bool
) -> Imported:
    """``held`` has the names of the campaign's domains, by id."""
    require_room(seat, len(found))
    seated = {name_key(row.name): row for row in membership.current_members(seat)}
    names, rules = {key: row.name for key, row in seated.items()}, seat.rules

    def spelt(written: list[str]) -> list[str]:
        return [names.setdefault(name_key(name), name) for name in written]

    def ids_of(written: list[str]) -> list[str]:
        return [seated[name_key(name)].id for name in written]

    called = {name_key(name): name for name in (*held.values(), *(each.name for each, _, _ in found))}
    views = [imported_domain(domain, spelt(by), spelt(to), called, rules) for domain, by, to in found]
    alike: dict[str, str] = {}
    for key, name in names.items():
        if (other := alike.setdefault(plain(name), name)) != name and key not in seated:
            findings.remark("Spelt much alike, and taken for two players", f"“{name}” and “{other}”")
    new, remarks = [name for key, name in names.items() if key not in seated], findings.remarks()
    made = Imported(dry_run=dry_run, created=len(views), new_players=new, remarks=remarks, domains=views)
    made.fingerprint = hashlib.sha256(to_json([views, new])).hexdigest()
    seat.shown.require("fingerprint", made.fingerprint, _CHANGED)
    seat.shown.require_all_checked()
    if not dry_run:
        joined = membership.seat_members(seat, [membership.NewMember(name=name) for name in new])
        seated |= {name_key(row.name): row for row in joined}
        fresh = new_domain_ids(seat)
        founded = [(replace(d, id=next(fresh)).made_known(ids_of(to)), ids_of(by)) for d, by, to in found]
        every = (*held.items(), *((each.id, each.name) for each, _ in founded))
        ids = {name_key(name): key for key, name in every}
        add_domains(seat, [(stances.with_ids(each, ids), by) for each, by in founded])
        for (domain, _), view in zip(founded, made.domains, strict=True):
            view.id = domain.id
            if view.units or view.engines or view.wall:
                seat.clerk.note(domain, forces_imported(view.name, view.units, view.engines, view.wall))
    return made
