"""Armies on their way to retake a home. Each is known to those for whom it fights, and the GMs."""

from domains.rules.realm.allies.state import Exiles
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import Engines
from domains.rules.realm.marches.troops_and_engines import as_engines, counted, heads_of
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.allies import WITH_EXILES
from domains.storage.queries.domains import load_domains, of_campaign


class ExilesView(View):
    domain_id: str | None
    """The home that it has lost. Null if that is now hidden from you."""
    domain: str
    heads: int
    engines: list[Engines]
    arrives: int
    """The month at whose close it attacks, unless a siege or a battle at the table keeps it waiting."""
    text: str


@campaign_query(Who.MEMBER)
def list_exiles(seat: Seat, paging: Paging) -> Page[ExilesView]:
    homes = load_domains(seat.db, of_campaign(seat.campaign.id), WITH_EXILES).values()
    known = [_view(seat, home, it) for home in homes for it in home.holdings.exiles if _knows(seat, home, it)]
    return page_of(known[paging.cursor :][: paging.limit + 1], paging)


def _knows(seat: Seat, home: Domain, exiles: Exiles) -> bool:
    if exiles.player_ids is None:
        return seat.sight.rules_over(home)
    return seat.member.gm or seat.member.id in exiles.player_ids


def _view(seat: Seat, home: Domain, exiles: Exiles) -> ExilesView:
    name, heads, arrives = (
        seat.sight.name_of(home),
        heads_of(exiles.units),
        max(exiles.due, seat.campaign.month),
    )
    return ExilesView(
        domain_id=seat.sight.id_of(home),
        domain=name,
        heads=heads,
        engines=list(as_engines(counted(exiles.batteries))),
        arrives=arrives,
        text=f"The old army of {name}, {heads:,} strong, tries to retake it at the close of month {arrives}. "
        "It takes no orders, and disbands if it fails.",
    )
