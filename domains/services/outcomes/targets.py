"""Whom a scheduled event or a clock befalls."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Id, Note
from domains.rules.realm.outcomes.foresight import domains_paid, require_sound
from domains.rules.realm.outcomes.state import Among, Fate, Targets
from domains.rules.realm.outcomes.vocabulary import Outcomes
from domains.rules.realm.world import World
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.domains.search import MOST_CHOSEN
from domains.services.outcomes.applying import world_named
from domains.storage.queries.outcomes import first_among

#: Of what a caller was shown, ``month`` is always the campaign's.
_SHOWN_AS = {"month": "strikes"}
NamedDomains = Annotated[tuple[Id, ...], Field(max_length=MOST_CHOSEN)]


class Aimed(Request):
    """Give one of these, or none for outcomes that befall no domain."""

    domain_id: Id | None = None
    domain_ids: NamedDomains = ()
    among: Among | None = None
    """All the domains in play, or all the players', as they are when it strikes."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if sum(map(bool, (self.domain_id, self.domain_ids, self.among))) > 1:
            raise ValueError("give only one of domain_id, domain_ids and among")
        return self

    @property
    def targets(self) -> Targets:
        return Targets(tuple(dict.fromkeys(filter(None, (self.domain_id, *self.domain_ids)))), self.among)


class AimedChange(Aimed, Change):
    """One of `domain_id`, `domain_ids` and `among` takes the place of all three."""

    clearable: ClassVar[tuple[str, ...]] = ("domain_id", "among")

    text: Note | None = None
    outcomes: Outcomes | None = None

    def edits(self, seat: Seat, stored: object) -> dict[str, Any]:
        """The fields of ``stored`` that the caller edited, unless they clash with another's edits."""
        own = [name for name in type(self).model_fields if name not in Aimed.model_fields]
        typed = {name: getattr(self, name) for name in own if name in self.model_fields_set}
        if self.model_fields_set & Aimed.model_fields.keys():
            typed["targets"] = self.targets
        now = {name: getattr(stored, name) for name in (*own, "targets")}
        edited = seat.shown.edits(_as_shown(typed), _as_shown(now), _clash)
        return {name: value for name, value in typed.items() if _SHOWN_AS.get(name, name) in edited}


def _as_shown(values: dict[str, Any]) -> dict[str, Any]:
    return {_SHOWN_AS.get(name, name): value for name, value in values.items()}


def _clash(name: str, now: object) -> str:
    words = {
        "targets": "It now befalls other domains.",
        "outcomes": "Its outcomes have changed.",
        "strikes": f"It is now for the close of month {now}.",
    }
    return words.get(name) or now_is(name, now)


def sound_world(seat: Seat, targets: Targets, outcomes: Outcomes) -> World:
    """The named domains, or one of a group, and what the outcomes name. It refuses as ``world_of`` does."""
    paid = set(domains_paid(outcomes))
    ids = targets.domain_ids
    subject = next((key for key in ids if key in paid), ids[0]) if ids else targets.among
    require_sound(Fate(subject, outcomes), seat.rules)
    return world_named(seat, ids or examples(seat, targets), outcomes)


def examples(seat: Seat, targets: Targets) -> tuple[str, ...]:
    """The domain in whose figures the outcomes are told, if there is any."""
    if targets.among:
        return first_among(seat.db, seat.campaign.id, targets.among)
    return targets.domain_ids[:1]
