"""A roster's stances. Foes and friends are named, and may be in the sheet or in the campaign already."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.stances.changes import check_stance, require_unplayed
from domains.rules.realm.stances.state import StandingStance
from domains.services.roster.cells import write_players
from domains.services.roster.columns import Column
from domains.services.roster.drafts import DomainDraft
from domains.services.spreadsheets.findings import quoted
from domains.storage.queries.domains import name_key

COLUMNS = Column.STANCE, Column.FOES, Column.FRIENDS, Column.LIEGE


def with_stance(domain: Domain, draft: DomainDraft, played: bool, names: Mapping[str, str]) -> Domain:
    """``names`` has every domain's by its key. Until ``with_ids``, the stance holds those keys for ids."""
    if not (kind := draft.values.get(Column.STANCE)):
        for column in filter(draft.values.get, COLUMNS):
            draft.fault(column, f"{domain.name} needs a stance before it can have these.")
        return domain
    foes, friends, liege = (_keys(draft, column, names) for column in COLUMNS[1:])
    if liege[1:]:
        draft.fault(Column.LIEGE, "A domain has one liege at most.")
    stance = StandingStance(kind, foes, friends, liege[0] if liege else None)
    try:
        require_unplayed(domain, played)
        check_stance(replace(domain, id=name_key(domain.name)), stance, names)
    except Illegal as refusal:
        draft.fault(Column.STANCE, str(refusal))
    return domain.with_holdings(stance=stance)


def _keys(draft: DomainDraft, column: Column, names: Mapping[str, str]) -> tuple[str, ...]:
    written: Sequence[str] = draft.values.get(column, ())
    if (whole := name_key(" and ".join(written))) in names and any(
        name_key(it) not in names for it in written
    ):
        return (whole,)
    for name in (each for each in written if name_key(each) not in names):
        mend = "Correct it, or put quotation marks around a name with a comma in it."
        draft.fault(column, f"No domain in the sheet or the campaign is called {quoted(name)}. {mend}")
    return tuple(name_key(each) for each in written if name_key(each) in names)


def with_ids(domain: Domain, ids: Mapping[str, str]) -> Domain:
    """``ids`` has every domain's by the key of its name."""
    if not (it := domain.holdings.stance):
        return domain
    foes, friends = (tuple(sorted(ids[key] for key in keys)) for keys in (it.foes, it.friends))
    return domain.with_holdings(stance=StandingStance(it.kind, foes, friends, ids.get(it.liege_id or "")))


def stance_cells(domain: Domain, names: Mapping[str, str]) -> dict[Column, object]:
    """``names`` has every domain's by its id."""
    if not (it := domain.holdings.stance):
        return {}
    named = *it.named(names), [names[it.liege_id]] if it.liege_id else []
    return dict(zip(COLUMNS, (it.kind.value, *map(write_players, named)), strict=True))
