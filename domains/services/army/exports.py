"""Armies as CSV: a row for each unit, each character, each battery and the wall."""

from collections.abc import Iterator, Sequence

from domains.rules.battle.rules import strength
from domains.rules.battle.troops import Unit
from domains.rules.realm.army.unit_list import labels
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.marches.availability import duty_of, strength_lost
from domains.rules.realm.revolts import REBELS_ID
from domains.rules.realm.rulebook import Rulebook
from domains.services.army.figures import Figures
from domains.services.army.views import wall_view
from domains.services.characters.serving import Serving, serving
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.storage.queries.domains import load_domains

_FIGURES = "hp", "str", "wil", "armour", "melee", "missile"
_COLUMNS = (
    *("domain", "kind", "name", "count", "tier", "kit", *_FIGURES, "strength", "str_lost", "trainable"),
    *("duty", "unit_id", "domain_id", "label", "held_by"),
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
    maker, sight, characters = _RowMaker(seat.rules), seat.sight, serving(seat, domains)
    rows = (row for it in domains for row in maker.rows(it, characters[it.id], own=sight.rules_over(it)))
    return Download(f"{whose} units.csv", csv_chunks(_COLUMNS, _USERS_TEXT, in_chunks(rows)))


class _RowMaker:
    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        #: The cells that follow from a tier, a kit and traits, which most units share with many others.
        self._alike: dict[object, tuple[object, ...]] = {}

    def rows(self, domain: Domain, characters: Sequence[Serving], *, own: bool) -> Iterator[Sequence[object]]:
        held, rules = domain.holdings, self._rules
        held_by = "rebels" if domain.status is Status.USURPED else None
        earned, called = veterans(domain), labels(domain)
        for it in held.units:
            yield (
                *(domain.name, "rebels" if it.id == REBELS_ID else "unit", it.name, it.count),
                *self._arms(it),
                *(strength([it], rules.war), strength_lost(domain, [it.id]), earned[it.id]),
                *(duty_of(domain, it.id) if own else None, it.id, domain.id, called[it.id], held_by),
            )
        for cells in _besides_units(domain, characters, rules):
            home = {"domain": domain.name, "domain_id": domain.id, "held_by": held_by}
            yield list(map((home | cells).get, _COLUMNS))

    def _arms(self, unit: Unit) -> tuple[object, ...]:
        if (arms := self._alike.get(key := (unit.tier, unit.kit, unit.traits))) is None:
            figures = _figures(Figures.of(unit, self._rules))
            arms = self._alike[key] = unit.tier.value, ", ".join(unit.kit), *figures.values()
        return arms


def _besides_units(
    domain: Domain, characters: Sequence[Serving], rules: Rulebook
) -> Iterator[dict[str, object]]:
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
    for battery in domain.holdings.batteries:
        yield {
            "kind": "engines",
            "name": battery.engine,
            "count": battery.count,
            "kit": "bombs" if battery.bombs else "",
            "missile": _dice([rules.war.engine(battery.engine).die]),
        }
    if wall := wall_view(domain, rules):
        yield {"kind": "wall", "name": wall.material, "hp": wall.hp, "armour": wall.armour}


def _figures(it: Figures) -> dict[str, object]:
    cells = it.hp, it.strength, it.wil, it.armour, _dice(it.melee), _dice(it.missile)
    return dict(zip(_FIGURES, cells, strict=True))


def _dice(sides: Sequence[int]) -> str:
    return " ".join(f"d{each}" for each in sides)
