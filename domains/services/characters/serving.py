"""The characters who serve in a domain's army, as each member sees them."""

from collections import defaultdict
from collections.abc import Sequence

from domains.rules.base.namesakes import told_apart
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import Duty, duty_of
from domains.services.army.figures import Figures
from domains.services.characters.finding import commission_of, knows, labels_of, plays
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.storage.queries.characters import serving_characters
from domains.storage.tables.characters import CharacterRow


class Serving(View):
    id: str
    name: str
    label: str
    """The name, with its player or a number if another character has it too."""
    commander: bool
    fit: bool
    """False while it is out of action."""
    known: bool
    """False for a hidden character, of whom the army's rulers know only the name."""
    duty: Duty | None
    """What keeps it busy. Shown to the army's rulers and the GMs only."""
    figures: Figures | None
    """Shown to its own player and the GMs only, while it is fit."""


def serving(seat: Seat, domains: Sequence[Domain]) -> defaultdict[str, list[Serving]]:
    """By the id of each domain. A hidden character is left out, unless the member rules the army."""
    armies = {domain.id: domain for domain in domains}
    listed = [
        (row, domain)
        for row in serving_characters(seat.db, seat.campaign.id, list(armies))
        if (domain := armies.get(row.army_id or "")) and (knows(seat, row) or seat.sight.rules_over(domain))
    ]
    labels = labels_of(seat, {row.id: row.name for row, _ in listed if knows(seat, row)})
    labels |= told_apart((row.id, row.name) for row, _ in listed if not knows(seat, row))
    found = defaultdict[str, list[Serving]](list)
    for row, domain in sorted(listed, key=lambda pair: labels[pair[0].id].casefold()):
        found[domain.id].append(_view(seat, row, labels[row.id], domain))
    return found


@domain_query(Who.READER)
def serving_with(seat: Seat, domain: Domain) -> list[Serving]:
    return serving(seat, [domain])[domain.id]


def _view(seat: Seat, row: CharacterRow, label: str, domain: Domain) -> Serving:
    commission = commission_of(row)
    unit = next((each for each in domain.holdings.characters if each.id == row.id), None)
    return Serving.copied_from(
        row,
        label=label,
        commander=commission is not None and commission.commander,
        fit=unit is not None,
        known=knows(seat, row),
        duty=duty_of(domain, row.id) if seat.sight.rules_over(domain) else None,
        figures=Figures.of(unit, seat.rules) if unit and plays(seat, row) else None,
    )
