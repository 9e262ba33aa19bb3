"""Open dilemmas, as those who may answer them read them."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import Field

from domains.rules.realm.domain import Domain
from domains.rules.realm.events.dilemmas import in_order, price_of
from domains.rules.realm.events.prospects import known_result, payees, treasury_at_the_close
from domains.rules.realm.events.state import Dilemma
from domains.rules.realm.events.words import filled
from domains.rules.realm.outcomes.foresight import domains_named
from domains.rules.realm.world import World
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.treaties.standing import owing
from domains.storage.bulk import Rows
from domains.storage.queries import draws as stored
from domains.storage.queries.domains import domains_by_id, with_ids

AT_ONCE = 1_000


class ResultLine(View):
    text: str
    depth: int
    """How many rolls it lies within."""
    heading: bool
    """It gives the chance of the lines that follow it."""


class OptionView(View):
    number: int
    """Counted from 1."""
    label: str
    price: int
    """It was fixed when the dilemma was posed, and is paid in full at the close."""
    default: bool
    result: list[ResultLine]
    """All but the price, by today's figures."""
    affordable: bool
    """Whether the treasury is likely to cover the price at the close."""


class DilemmaView(View):
    id: str
    domain_id: str
    domain: str
    title: str
    text: str
    month: int
    """It is settled at this month's close."""
    options: list[OptionView]
    answer: int | None
    """The number of the option that was chosen. Without one, the default applies."""
    answered_by: str | None
    treasury: int
    """What the treasury is likely to hold by then, after the order as it stands."""
    warning: str | None
    """Why the answer may not be carried out."""


class DilemmaFilter(Paging):
    unanswered: bool = Field(default=False, description="Only those that have no answer.")


def dilemma_views(seat: Seat, listed: Rows) -> list[DilemmaView]:
    """``listed`` has the id of each, and of its domain."""
    if not listed:
        return []
    ids = list({domain_id for _, domain_id in listed})
    world = seat.world(ids)
    world = world.with_domains(owing(seat, [world.domains[key] for key in ids]))
    outcomes = [each for it in world.dilemmas for option in it.row.options for each in option.outcomes]
    paid = [payee for key in ids for payee in payees(world.domains[key])]
    found = domains_by_id(seat.db, [*paid, *domains_named(outcomes)], whole=set()).values()
    others = {domain.id: domain for campaign_id, domain in found if campaign_id == seat.campaign.id}
    names = {key: domain.name for key, domain in others.items() if seat.sight.sees(domain)}
    world = World(others | dict(world.domains), world.orders, dilemmas=world.dilemmas)
    views = {(each.id, each.domain_id): each for each in _views(seat, world, names)}
    return [views[key, domain_id] for key, domain_id in listed]


def _views(seat: Seat, world: World, names: Mapping[str, str]) -> Iterator[DilemmaView]:
    """A domain's second dilemma has what is left after the price of its first."""
    left: dict[str, int] = {}
    for dilemma in in_order(world):
        key = dilemma.domain_id
        if key not in left:
            left[key] = treasury_at_the_close(world, key, seat.campaign.month, seat.rules)
        yield (view := _view(seat, dilemma, world.domains[key], left[key], names))
        chosen = view.options[dilemma.option - 1]
        left[key] -= chosen.price * chosen.affordable


def _view(seat: Seat, it: Dilemma, domain: Domain, treasury: int, names: Mapping[str, str]) -> DilemmaView:
    month, options = seat.campaign.month, []
    for number, option in enumerate(it.row.options, 1):
        price = price_of(option, it.tax)
        lines = known_result(option, domain, it.tax, names, month, seat.rules)
        options.append(
            OptionView(
                number=number,
                label=filled(option.label, domain),
                price=price,
                default=number == it.default,
                result=[ResultLine.copied_from(each, heading=each.audience is None) for each in lines],
                affordable=price <= treasury and not (price and domain.besieged),
            )
        )
    chosen, default = options[it.option - 1], options[it.default - 1]
    short = (
        f"As things stand, the treasury will hold {treasury:,}s at the close, and this costs "
        f"{chosen.price:,}s. Unless it is all there, the default applies: “{default.label}”."
    )
    if domain.besieged:
        short = f"No price can be paid under siege. While it lasts, the default applies: “{default.label}”."
    return DilemmaView.copied_from(
        it,
        domain=domain.name,
        title=filled(it.row.title, domain),
        text=filled(it.row.text, domain),
        month=month,
        options=options,
        answer=it.answer and it.answer.option,
        answered_by=it.answer and it.answer.by,
        treasury=treasury,
        warning=None if chosen.affordable else short,
    )


@domain_query(Who.RULER)
def dilemmas_of(seat: Seat, domain: Domain) -> Page[DilemmaView]:
    listed = stored.list_dilemmas(seat.db, seat.sight, with_ids(domain.id))
    return Page(items=dilemma_views(seat, listed), next_cursor=None)


@campaign_query(Who.MEMBER)
def list_dilemmas(seat: Seat, asked: DilemmaFilter) -> Page[DilemmaView]:
    """Those of the domains that the member rules. For a GM, the players' come first."""
    where = [stored.UNANSWERED] * asked.unanswered
    listed = stored.list_dilemmas(seat.db, seat.sight, *where, offset=asked.cursor, limit=asked.limit + 1)
    return page_of(dilemma_views(seat, listed), asked)


@campaign_query(Who.GM)
def dilemmas_by_id(seat: Seat, ids: Sequence[str]) -> dict[str, DilemmaView]:
    listed = stored.list_dilemmas(seat.db, seat.sight, stored.with_id(stored.DILEMMAS, *ids))
    return {each.id: each for each in dilemma_views(seat, listed)}


@campaign_query(Who.MEMBER)
def export_dilemmas(seat: Seat) -> Download:
    """A row for each option."""
    texts = ("domain", "title", "text", "label", "result", "answered_by")
    columns = ("month", *texts[:3], "option", "label", "price", "result", "default", "chosen", "answered_by")
    listed = stored.list_dilemmas(seat.db, seat.sight)
    batches = (dilemma_views(seat, listed[at : at + AT_ONCE]) for at in range(0, len(listed), AT_ONCE))
    rows = [_row(view, option) for views in batches for view in views for option in view.options]
    chunks = csv_chunks((*columns, "id", "domain_id"), texts, in_chunks(iter(rows)))
    return Download(f"{seat.campaign.name} dilemmas.csv", chunks)


def _row(it: DilemmaView, option: OptionView) -> tuple[object, ...]:
    chosen, result = option.number == it.answer, " ".join(line.text for line in option.result)
    terms = option.number, option.label, option.price, result, option.default, chosen
    return (
        it.month,
        it.domain,
        it.title,
        it.text,
        *terms,
        it.answered_by if chosen else None,
        it.id,
        it.domain_id,
    )
