"""Drawn events at a close. They strike after unrest, so a focus does what its card promised."""

from dataclasses import replace

from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import tax_in_force
from domains.rules.realm.events.aftermath import bring_about, with_follow_ups
from domains.rules.realm.events.conditions import Conditions, Moment, fits, moment_of
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.state import Dilemma, Draw, Hook, Source, remembering
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.wilds import Wilds
from domains.rules.realm.events.words import filled, naming
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import dilemmas
from domains.rules.realm.journal.wording import draws as words
from domains.rules.realm.outcomes.reveals import spread_rumour
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.striking import conclude
from domains.rules.realm.sites.discovery import known_to_all, learners
from domains.rules.realm.sites.state import Site
from domains.rules.realm.world import World

#: For how many closes a hook waits for a party, in a player's domain and in one of the GMs'.
PLAYERS_HOOKS, GMS_HOOKS = 12, 3
#: For a row that has no signs of its own.
VAGUE_SIGNS = "Travellers bring odd rumours, and the old people say that something is coming."
_SPENT = {"signs": "", "hook": "", "news": (), "when": Conditions()}


def obstacle(draw: Draw, row: TableEvent | None, domain: Domain, when: Moment) -> str:
    """Why it would be dropped, if it would."""
    if row is None:
        return "Its row is gone from the table, or switched off."
    if not domain.active:
        return f"{domain.name} is {domain.status}."
    if domain.still and draw.source is not Source.GM:
        return f"{domain.name} is still."
    if draw.lair_id and draw.lair_id not in when.wilds.lairs:
        return "The lair that it would come from is cleared, or gone."
    return "" if draw.picked or fits(row.when, domain, when) else f"It no longer fits {domain.name}."


def lair_of(draw: Draw, row: TableEvent, domain: Domain, wilds: Wilds) -> Site | None:
    """A follow-up has none of its own, and takes the nearest."""
    if draw.lair_id:
        return wilds.lairs.get(draw.lair_id)
    return wilds.lair_near(domain) if row.when.lair else None


def signs_of(row: TableEvent, domain: Domain) -> str:
    return filled(row.signs, domain) or VAGUE_SIGNS


def strike_draws(world: World, table: EventTable, clerk: Clerk, log: WarLog) -> World:
    """Those of this close strike, and those of the next show their signs."""
    if not (world.draws or world.hooks):
        return world
    month, places = clerk.month, {key: place for place, key in enumerate(world.domains)}
    due = [each for each in world.draws if each.first_month <= month]
    striking = _Striking(world, table, clerk)
    for draw in sorted(due, key=lambda it: (places[it.domain_id], it.month, it.source, it.key)):
        striking.take(draw)
    later = [*striking.foretold, *(each for each in world.draws if each.first_month > month)]
    return replace(
        conclude(striking.scene, log),
        draws=with_follow_ups(later, striking.follow_ups, striking.recent),
        dilemmas=(*world.dilemmas, *striking.dilemmas),
        hooks=(*(each for each in world.hooks if each.last_month > month), *striking.hooks),
        recent_events=striking.recent,
    )


class _Striking:
    def __init__(self, world: World, table: EventTable, clerk: Clerk) -> None:
        self.scene, self.table, self.clerk = Scene(world, clerk, closing=True), table, clerk
        self.recent = dict(world.recent_events)
        self.foretold: list[Draw] = []
        self.follow_ups: list[Draw] = []
        self.dilemmas: list[Dilemma] = []
        self.hooks: list[Hook] = []
        #: By the identity of each row, which is kept so that no other can take its place.
        self._trimmed: dict[int, tuple[TableEvent, TableEvent]] = {}
        self._wilds = Wilds(world.grid, world.sites.values())
        self._moments = [moment_of(clerk.month + it, clerk.rules.calendar, self._wilds) for it in (0, 1)]

    def take(self, draw: Draw) -> None:
        clerk, domain, row = self.clerk, self.scene.find(draw.domain_id), draw.row_in(self.table)
        later = draw.month > clerk.month
        if (cause := obstacle(draw, row, domain, self._moments[later])) or row is None:
            clerk.note(domain, words.lapsed(row.title if row else draw.key, cause))
        elif later:
            clerk.note(domain, words.foretold(signs_of(row, domain)))
            self.foretold.append(draw)
        else:
            self._strike(domain, row, lair_of(draw, row, domain, self._wilds))

    def _strike(self, domain: Domain, stored: TableEvent, lair: Site | None) -> None:
        """Ruling: players whom a lair troubles hear of it. Open books name it only once all have."""
        clerk, month, scene = self.clerk, self.clerk.month, self.scene
        row, lair = stored, lair and scene.site(lair.id)
        if lair and (lair.rumoured or known_to_all(scene.world, domain, clerk)):
            row = naming(stored, lair)
        title, text = filled(row.title, domain), filled(row.text, domain)
        if row.options:
            tax, _ = tax_in_force(domain, clerk)
            key, posed = clerk.new_id(domain, "dilemma"), self._posed(row)
            self.dilemmas.append(Dilemma(key, domain.id, posed, tax, lair_id=lair.id if lair else None))
            clerk.note(domain, dilemmas.posed(row.key, title, text, month + 1))
        else:
            clerk.note(domain, words.struck(row.key, title, text))
        if lair and learners(scene.world, domain):
            spread_rumour(scene, lair, domain)
        if follow_up := bring_about(self.scene, domain.id, row, row):
            self.follow_ups.append(follow_up)
        if row.hook:
            last = month + (PLAYERS_HOOKS if self.scene.world.players_of(domain.id) else GMS_HOOKS)
            key, idea = clerk.new_id(domain, "hook"), filled(naming(stored, lair).hook, domain)
            self.hooks.append(Hook(key, domain.id, month, last, row.key, title, text, idea))
        self.recent[domain.id] = remembering(self.recent.get(domain.id, ""), row.key, month)

    def _posed(self, row: TableEvent) -> TableEvent:
        """A dilemma keeps only what it still needs of its row, since every snapshot will carry it."""
        if id(row) not in self._trimmed:
            self._trimmed[id(row)] = row, row.model_copy(update=_SPENT)
        return self._trimmed[id(row)][1]
