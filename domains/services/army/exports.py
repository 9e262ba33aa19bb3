"""Armies as CSV: a row for each unit, each character, each battery and the wall."""

from collections.abc import Iterator, Sequence

from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.rulebook import Rulebook
from domains.services.army.figures import Figures
from domains.services.army.views import battery_views, unit_views, wall_view
from domains.services.characters.serving import Serving, serving
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.storage.queries.domains import load_domains

_COLUMNS = (
    *("domain", "kind", "name", "count", "tier", "kit", "hp", "str", "wil", "armour", "melee", "missile"),
    *("strength", "str_lost", "trainable", "duty", "unit_id", "domain_id", "label", "held_by"),
)
_USERS_TEXT = ("domain", "name", "label", "kit")


@campaign_query(Who.MEMBER)
def export_campaign_units(seat: Seat) -> Download:
    domains = load_domains(seat.db, seat.sight.readable_domains())
    return _export(seat, seat.campaign.name, list(domains.values()))


@domain_query(Who.READER)
def export_domain_units(seat: Seat, domain: Domain) -> Download:
    return _export(seat, domain.name, [domain])


def _export(seat: Seat, whose: str, domains: Sequence[Domain]) -> Download:
    # The rows are made while the file is sent, after the transaction has ended.
    rules, sight, characters = seat.rules, seat.sight, serving(seat, domains)
    rows = (
        list(map((_home(domain) | cells).get, _COLUMNS))
        for domain in domains
        for cells in _cells(domain, characters[domain.id], rules, sight.rules_over(domain))
    )
    return Download(f"{whose} units.csv", csv_chunks(_COLUMNS, _USERS_TEXT, in_chunks(rows)))


def _home(domain: Domain) -> dict[str, object]:
    held_by = "rebels" if domain.status is Status.USURPED else None
    return {"domain": domain.name, "domain_id": domain.id, "held_by": held_by}


def _cells(
    domain: Domain, characters: Sequence[Serving], rules: Rulebook, own: bool
) -> Iterator[dict[str, object]]:
    for unit in unit_views(domain, rules, own=own):
        yield {
            **unit.model_dump(include={"name", "label", "count", "strength", "trainable", "duty"}),
            **_figures(unit.figures),
            "kind": "rebels" if unit.rebels else "unit",
            "tier": unit.tier.value,
            "kit": ", ".join(unit.kit),
            "str_lost": unit.strength_lost,
            "unit_id": unit.id,
        }
    for character in characters:
        yield {
            **character.model_dump(include={"name", "label"}),
            **(_figures(character.figures) if character.figures else {}),
            "kind": "character",
            "count": 1,
            "duty": character.duty if character.fit else "out of action",
            "unit_id": character.id,
            # Characters do not fight for usurpers.
            "held_by": None,
        }
    for fled in domain.holdings.stragglers:
        yield {"kind": "stragglers", "name": fled.name, "count": fled.count, "tier": fled.tier.value}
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


def _figures(figures: Figures) -> dict[str, object]:
    return {
        **figures.model_dump(include={"hp", "wil", "armour"}),
        "str": figures.strength,
        "melee": _dice(figures.melee),
        "missile": _dice(figures.missile),
    }


def _dice(sides: Sequence[int]) -> str:
    return " ".join(f"d{each}" for each in sides)
