"""What outcomes would do, before they do it, and what their form offers."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.outcomes import foresight
from domains.rules.realm.outcomes.foresight import Foreseen
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import Outcomes
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.journal.reading import MonthNumber
from domains.services.outcomes.applying import Happening, world_of
from domains.services.outcomes.dating import require_to_come
from domains.services.outcomes.targets import Aimed, examples, sound_world
from domains.services.sites.known import known_sites
from domains.storage.queries.outcomes import names_of_clocks


class OutcomesDraft(Aimed):
    outcomes: Outcomes = ()
    price: bool = False
    month: MonthNumber | None = None
    """They strike at its close, and not now."""


class Preview(View):
    lines: list[Foreseen]
    """By today's figures. No die is rolled, and no attack is fought."""
    refusal: str
    """Why it would be refused. If it would, there are no lines."""
    siz: int | None
    """The domain's, on which the figures rest."""
    example: str = ""
    """Of several domains, the name of the one whose figures these are."""


class OutcomeChoices(View):
    kit: list[str]
    engines: list[str]
    sites: dict[str, str]
    """Their names by id, each with its hex and state."""


@domain_query(Who.GM)
def preview_happening(seat: Seat, domain: Domain, it: Happening) -> Preview:
    return foresee(seat, domain.id, it.outcomes, price=it.price)


@campaign_query(Who.GM)
def preview_draft(seat: Seat, draft: OutcomesDraft) -> Preview:
    return foresee(seat, draft.domain_id, draft.outcomes, price=draft.price, month=draft.month)


@campaign_query(Who.GM)
def preview_aimed(seat: Seat, draft: OutcomesDraft) -> Preview:
    """They strike at a close, which is this month's unless the draft gives another."""
    targets, when = draft.targets, draft.month or seat.campaign.month
    try:
        require_to_come(seat, when)
        world = sound_world(seat, targets, draft.outcomes)
    except Illegal as refusal:
        return Preview(lines=[], refusal=str(refusal), siz=None)
    example = next(iter(examples(seat, targets)), None)
    lines = foresight.foresee_for(world, targets, example, draft.outcomes, when, seat.rules)
    name = world.domains[example].name if example and targets.several else ""
    return Preview(lines=lines, refusal="", siz=None, example=name)


def foresee(
    seat: Seat, domain_id: str | None, outcomes: Outcomes, *, price: bool = False, month: int | None = None
) -> Preview:
    """For a GM, as it names hidden domains. With ``month``, they are dated for its close."""
    fate, when = Fate(domain_id, outcomes, price=price), month or seat.campaign.month
    try:
        require_to_come(seat, when)
        world = world_of(seat, [fate])
        lines = foresight.foresee(world, fate, when, seat.rules, closing=month is not None)
    except Illegal as refusal:
        return Preview(lines=[], refusal=str(refusal), siz=None)
    return Preview(lines=lines, refusal="", siz=world.domains[domain_id].siz if domain_id else None)


@campaign_query(Who.GM)
def outcome_choices(seat: Seat) -> OutcomeChoices:
    war = seat.rules.war
    sites = {key: f"{it.name} ({it.hex}, {it.state})" for key, it in known_sites(seat).items()}
    return OutcomeChoices(kit=list(war.kit.prices), engines=list(war.engines), sites=sites)


@campaign_query(Who.GM)
def clock_names(seat: Seat) -> dict[str, str]:
    """By id."""
    return names_of_clocks(seat.db, seat.campaign.id)
