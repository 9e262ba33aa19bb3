"""What an event and a dilemma's option both do: their outcomes, their news and their follow-up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domains.rules.realm.events.rows import TableEvent, Upshot
from domains.rules.realm.events.state import REST, Draw, Source, resting
from domains.rules.realm.events.words import filled, news_for, outcomes_for
from domains.rules.realm.journal.wording import draws as words
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.striking import strike


def bring_about(
    scene: Scene, domain_id: str, row: TableEvent, upshot: Upshot, tax: int | None = None
) -> Draw | None:
    """Returns the follow-up, if it has one."""
    domain, clerk = scene.find(domain_id), scene.clerk
    if upshot.outcomes:
        outcomes, title = outcomes_for(upshot.outcomes, domain), filled(row.title, domain)
        strike(scene, Fate(domain.id, outcomes, title, source=f"the event “{title}”", tax=tax, drawn=True))
    if upshot.news:
        clerk.note(domain, words.heard_of(news_for(upshot.news, domain, clerk.month)))
    if not (sequel := upshot.leads_to):
        return None
    key, month = clerk.new_id(domain, "draw"), clerk.month + sequel.months
    return Draw(key, domain.id, month, sequel.key, Source.FOLLOW_UP, after=row.key)


def with_follow_ups(
    draws: Sequence[Draw], follow_ups: Sequence[Draw], recent: Mapping[str, str]
) -> tuple[Draw, ...]:
    """Ruling: a follow-up waits until its row has rested, and is none if that row is on its way already."""
    coming, added = {(each.domain_id, each.key) for each in draws} if follow_ups else set(), []
    for each in follow_ups:
        if (each.domain_id, each.key) not in coming:
            coming.add((each.domain_id, each.key))
            struck = resting(recent.get(each.domain_id, ""), each.month).get(each.key)
            added.append(each if struck is None else replace(each, month=struck + REST + 1))
    return *draws, *added
