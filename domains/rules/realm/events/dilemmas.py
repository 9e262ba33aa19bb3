"""Answering a dilemma, and carrying the answer out at the close."""

from dataclasses import replace

from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.events.aftermath import bring_about, with_follow_ups
from domains.rules.realm.events.rows import Option, takes_money
from domains.rules.realm.events.state import Dilemma, Draw
from domains.rules.realm.events.words import filled
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import dilemmas as words
from domains.rules.realm.journal.wording import sites
from domains.rules.realm.journal.wording.sieges import answer_barred
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.striking import conclude
from domains.rules.realm.rulebook import portion
from domains.rules.realm.world import World


def price_of(option: Option, tax: int) -> int:
    """Ruling: what it takes outside rolls, all of which must be in the treasury before it gives anything."""
    taking = filter(takes_money, option.outcomes)
    return sum(-each.money if each.money else portion(tax, -(each.tax_months or 0)) for each in taking)


def in_order(world: World) -> list[Dilemma]:
    """That in which they are settled."""
    places = {key: place for place, key in enumerate(world.domains)}
    return sorted(world.dilemmas, key=lambda it: (places[it.domain_id], it.row.title, it.id))


def settle_dilemmas(world: World, clerk: Clerk, log: WarLog) -> World:
    if not world.dilemmas:
        return world
    scene = Scene(world, clerk, closing=True)
    follow_ups = [follow_up for each in in_order(world) if (follow_up := _settle(scene, each))]
    draws = with_follow_ups(world.draws, follow_ups, world.recent_events)
    return replace(conclude(scene, log), dilemmas=(), draws=draws)


def _settle(scene: Scene, dilemma: Dilemma) -> Draw | None:
    """The price is paid in full, or the default applies."""
    clerk, domain, row = scene.clerk, scene.find(dilemma.domain_id), dilemma.row
    title, option, by = filled(row.title, domain), row.options[dilemma.option - 1], dilemma.answer
    if not domain.active:
        clerk.note(domain, words.lapsed(title))
        return None
    if dilemma.lair_id and not ((lair := scene.world.sites.get(dilemma.lair_id)) and lair.breeds_raiders):
        clerk.note(domain, sites.lair_fell_silent(title))
        return None
    if by and domain.besieged and price_of(option, dilemma.tax):
        clerk.note(domain, answer_barred(title, filled(option.label, domain)))
        option, by = row.options[dilemma.default - 1], None
    if by and (price := price_of(option, dilemma.tax)) > domain.treasury:
        clerk.note(domain, words.unaffordable(title, filled(option.label, domain), price, domain.treasury))
        option, by = row.options[dilemma.default - 1], None
    label, text = filled(option.label, domain), filled(option.text, domain)
    clerk.note(domain, words.settled(row.key, title, label, text, chosen=by is not None))
    return bring_about(scene, domain.id, row, option, dilemma.tax)
