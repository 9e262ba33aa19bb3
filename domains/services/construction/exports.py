"""Structures and projects as CSV."""

from collections.abc import Sequence

from domains.rules.realm.construction.state import Date
from domains.rules.realm.domain import Domain
from domains.services.construction.views import ProjectView, ProjectViews, all_works
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.storage.queries.domains import HAS_WORKS, load_domains

_FIELDS = (
    *("name", "structure", "material", "size", "measure", "stage", "paused", "after_name", "crews"),
    *("price", "paid", "wages", "wages_paid", "work", "done", "mounts", "income", "upkeep"),
)
_DATES = ("start_month", "start_day", "finish_month", "finish_day")
_COLUMNS = ("domain", *_FIELDS, *_DATES, "project_id", "domain_id", "route", "does")
_USERS_TEXT = ("domain", "name", "structure", "measure", "after_name")


@campaign_query(Who.MEMBER)
def export_campaign_projects(seat: Seat) -> Download:
    domains = load_domains(seat.db, seat.sight.readable_domains(), HAS_WORKS)
    return _export(seat, seat.campaign.name, list(domains.values()))


@domain_query(Who.READER)
def export_domain_projects(seat: Seat, domain: Domain) -> Download:
    return _export(seat, domain.name, [domain])


def _export(seat: Seat, whose: str, domains: Sequence[Domain]) -> Download:
    views = ProjectViews(seat)
    rows = [_cells(each, view) for each in domains for view in views.of(each, all_works(each))]
    return Download(f"{whose} projects.csv", csv_chunks(_COLUMNS, _USERS_TEXT, [rows]))


def _cells(domain: Domain, view: ProjectView) -> list[object]:
    fields = (getattr(view, name) for name in _FIELDS)
    dates = *_date(view.starts), *_date(view.finishes)
    return [domain.name, *fields, *dates, view.id, domain.id, " ".join(view.route), view.does]


def _date(date: Date | None) -> tuple[int | None, int | None]:
    return (date.month, date.day) if date else (None, None)
