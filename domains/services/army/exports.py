"""Armies as CSV: a row for each unit, each battery and the wall."""

from collections.abc import Iterator, Sequence

from domains.rules.realm.domain import Domain
from domains.rules.realm.rulebook import Rulebook
from domains.services.army.views import battery_views, unit_views, wall_view
from domains.services.seat import Seat
from domains.services.sheets import Download, csv_chunks, in_chunks
from domains.services.transactions import Who, campaign_query, domain_query
from domains.storage.domains import load_domains

_COLUMNS = (
    *("domain", "kind", "name", "count", "tier", "kit", "hp", "str", "wil", "armour", "melee", "missile"),
    *("strength", "str_lost", "trainable", "duty", "unit_id", "domain_id"),
)


@campaign_query(Who.MEMBER)
def export_campaign_units(seat: Seat) -> Download:
    domains = load_domains(seat.db, seat.sight.readable_domains())
    return _export(seat, seat.campaign.name, list(domains.values()))


@domain_query(Who.READER)
def export_domain_units(seat: Seat, domain: Domain) -> Download:
    return _export(seat, domain.name, [domain])


def _export(seat: Seat, whose: str, domains: Sequence[Domain]) -> Download:
    # The rows are made while the file is sent, after the transaction has ended.
    rules, sight = seat.rules, seat.sight
    rows = (
        [({"domain": domain.name, "domain_id": domain.id} | cells).get(column) for column in _COLUMNS]
        for domain in domains
        for cells in _cells(domain, rules, sight.rules_over(domain))
    )
    return Download(f"{whose} units.csv", csv_chunks(_COLUMNS, ("domain", "name", "kit"), in_chunks(rows)))


def _cells(domain: Domain, rules: Rulebook, own: bool) -> Iterator[dict[str, object]]:
    for unit in unit_views(domain, rules, own=own):
        yield {
            **unit.model_dump(include={"name", "count", "strength", "trainable", "duty"}),
            **unit.figures.model_dump(include={"hp", "wil", "armour"}),
            "kind": "unit",
            "tier": unit.tier.value,
            "kit": ", ".join(unit.kit),
            "str": unit.figures.strength,
            "melee": _dice(unit.figures.melee),
            "missile": _dice(unit.figures.missile),
            "str_lost": unit.strength_lost,
            "unit_id": unit.id,
        }
    for battery in battery_views(domain, rules, own=own):
        yield {
            "kind": "engines",
            "name": battery.engine,
            "count": battery.count,
            "kit": "bombs" if battery.bombs else "",
            "missile": _dice([rules.war.engine(battery.engine).die]),
        }
    if wall := wall_view(domain, rules):
        yield {"kind": "wall", "name": wall.material, "hp": wall.hp, "armour": wall.armour}


def _dice(sides: Sequence[int]) -> str:
    return " ".join(f"d{each}" for each in sides)
