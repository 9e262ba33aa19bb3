"""The marches that stances have drawn: listed among the draws, vetoed, or given a GM's yes."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import listed, plural
from domains.rules.realm.events.state import Source
from domains.rules.realm.journal.wording import stances as words
from domains.rules.realm.marches.orders import needs_a_yes
from domains.rules.realm.stances.marching import obstacle
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.draws.views import NO_SUCH_DRAW, DrawView, MarchDrawn
from domains.services.notices.waiting import tell_gms
from domains.storage.queries import stances as stored
from domains.storage.queries.domains import domains_by_id
from domains.storage.queries.rulers import load_players


class Found(NamedTuple):
    drawn: stored.Listed
    #: The names of its target's players, by id.
    players: Mapping[str, str]

    @property
    def waits(self) -> bool:
        return needs_a_yes(self.drawn.march, self.players)

    @property
    def version(self) -> str:
        """A yes is given for one target, in the hands that the GM was shown."""
        march = self.drawn.march
        return hashlib.sha256(" ".join([march.target_id, march.aim, *self.players]).encode()).hexdigest()[:12]


def find_marches(seat: Seat, domain_id: str | None = None, march_id: str | None = None) -> list[Found]:
    """Those that wait for a yes come first, and then the others against players."""
    where = [stored.from_or_to(domain_id)] if domain_id else []
    where += [stored.with_march_id(march_id)] if march_id else []
    drawn = stored.drawn_marches(seat.db, seat.campaign.id, *where)
    players = load_players(seat.db, "campaign_id", [seat.campaign.id]) if drawn else {}
    found = (Found(each, players.get(each.march.target_id, {})) for each in drawn)
    return sorted(found, key=lambda it: (not it.waits, not it.players))


def drawn_march_views(seat: Seat, found: Sequence[Found]) -> list[DrawView]:
    ids = {key for it in found for key in (it.drawn.domain_id, it.drawn.march.target_id)}
    domains = {key: domain for key, (_, domain) in domains_by_id(seat.db, list(ids)).items()} if ids else {}
    return [
        _view(seat, it, obstacle(domains[it.drawn.domain_id], domains[it.drawn.march.target_id], seat.rules))
        for it in found
    ]


def _view(seat: Seat, found: Found, cause: str) -> DrawView:
    (domain_id, domain, target, march), players = found
    return DrawView(
        id=march.id,
        domain_id=domain_id,
        domain=domain,
        played=bool(players),
        kind="march",
        title=f"A march to {march.aim} {target}",
        text=f"{domain} marches to {march.aim} {target}, with all that it can spare at the close: "
        f"{plural(march.heads, 'troop')} when this was drawn. "
        f"It would win {'almost always' if march.percent > 97 else f'about {march.percent}% of the time'}.",
        month=seat.campaign.month,
        source=Source.DIE,
        obstacle=cause,
        version=found.version,
        march=MarchDrawn.copied_from(
            march,
            target=target,
            chance=march.percent / 100,
            needs_yes=found.waits,
            approved=bool(players) and march.aim.takes_the_domain and not found.waits,
        ),
    )


@campaign_query(Who.GM)
def marches_of(seat: Seat, domain_id: str) -> list[DrawView]:
    """Its own, and the one against it."""
    return drawn_march_views(seat, find_marches(seat, domain_id))


@campaign_query(Who.GM)
def waiting_marches(seat: Seat) -> dict[str, DrawView]:
    return {it.id: it for it in drawn_march_views(seat, [each for each in find_marches(seat) if each.waits])}


def _as_shown(seat: Seat, march_id: str) -> Found | None:
    seat.require_month_shown()
    for found in find_marches(seat, march_id=march_id):
        it, players = found.drawn, listed(list(found.players.values())) or "the GMs"
        now = f"{it.domain} now marches to {it.march.aim} {it.target}, which is played by {players}."
        seat.shown.require("version", found.version, f"{now} {AGAIN}")
        yes = "needs a GM’s yes again" if found.waits else "has been allowed meanwhile"
        seat.shown.require("needs_yes", found.waits, f"The march of {it.domain} {yes}. {AGAIN}")
        return found
    return None


def veto_march(seat: Seat, march_id: str) -> bool:
    """Whether there was such a march."""
    if found := _as_shown(seat, march_id):
        home = seat.domain(found.drawn.domain_id)
        seat.save(home, home.with_holdings(drawn_march=None))
        seat.clerk.note(home, words.vetoed(found.drawn.march.aim, home.name, found.drawn.target))
    return found is not None


@campaign_command(Who.GM)
def approve_march(seat: Seat, march_id: str) -> DrawView:
    """It may take the target from those who play it now, and from nobody else."""
    if not (found := _as_shown(seat, march_id)):
        raise NotFound(NO_SUCH_DRAW.replace("draw", "drawn march", 1))
    (domain_id, _, target, march), players = found
    if not march.aim.takes_the_domain or not players:
        raise Illegal("This march can take no player’s domain, so it goes unless it is vetoed.")
    if found.waits:
        home = seat.domain(domain_id)
        seat.save(home, home.with_holdings(drawn_march=replace(march, may_oust=frozenset(players))))
        seat.clerk.note(home, words.approved(march.aim, home.name, target))
    return drawn_march_views(seat, find_marches(seat, march_id=march_id))[0]


def tell_of_waiting(seat: Seat, domain_id: str | None = None) -> None:
    if any(each.waits for each in find_marches(seat, domain_id)):
        tell_gms(seat)


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """Those that wait for a yes. The others are among the month's draws."""
    for it in (each.drawn for each in find_marches(seat) if each.waits):
        yield DeskItem(
            kind="conquest",
            subject_id=it.march.id,
            text=f"{it.domain} means to {it.march.aim} {it.target}, a player’s domain, if a GM says yes.",
            since=seat.month_row.opened_at,
            path=f"/domains/{it.domain_id}/gm#stance",
            domain_id=it.domain_id,
        )
