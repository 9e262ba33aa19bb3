"""Saying who fights: domains, or forces typed in on the spot."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import model_validator

from domains.rules.base.fields import Id, Label, Name
from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import SIDES, Force
from domains.rules.battle.troops import Points
from domains.rules.battle.typed_in import Lines, typed_force, typed_wall
from domains.rules.characters.fight import Side
from domains.rules.realm.battles import clash
from domains.rules.realm.battles.clash import Clash, Contingent, Stakes
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain, Revolt
from domains.rules.realm.marches.orders import require_owned
from domains.rules.realm.marches.state import Engines
from domains.rules.realm.marches.troops_and_engines import counted
from domains.rules.realm.sites.garrisons import force_of
from domains.services.allies.forces import guests_of, whole_army
from domains.services.battles.choices import as_known, garrison_of
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.marches.coming_battles import aid_against, attacking_march
from domains.services.sites.known import find_site


class Belligerent(Request):
    domain_id: Id | None = None
    troops: Lines | None = None
    """In place of `domain_id`: units and engines, as in `POST /odds/battle`."""
    name: Label = ""
    """What the report calls typed-in troops."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if sum(each is not None for each in self.ways) != 1:
            raise ValueError("give either domain_id or troops")
        return self

    @property
    def ways(self) -> tuple[object, ...]:
        return self.domain_id, self.troops


class Defender(Belligerent):
    site_id: Id | None = None
    """In place of `domain_id`: the garrison of a site, if you are told it."""

    @property
    def ways(self) -> tuple[object, ...]:
        return *super().ways, self.site_id


class Assailant(Belligerent):
    unit_ids: tuple[Id, ...] | None = None
    """The domain's units and characters that attack. Left out, all at home do, with all engines."""
    engines: tuple[Engines, ...] = ()
    """The engines that go with `unit_ids`."""
    march_id: Id | None = None
    """In place of `unit_ids`: a raid or conquest that the domain has ordered, with its troops and engines."""

    @model_validator(mode="after")
    def _chosen_from_a_domain(self) -> Self:
        if (self.unit_ids is not None and not self.domain_id) or (self.engines and self.unit_ids is None):
            raise ValueError("unit_ids needs domain_id, and engines needs unit_ids")
        if self.march_id and (not self.domain_id or self.unit_ids is not None):
            raise ValueError("march_id needs domain_id, and takes the place of unit_ids")
        return self


class Matchup(Request):
    attacker: Assailant
    defender: Defender
    """A domain defends with all that is at home and any guests, behind its wall."""
    wall: Name | None = None
    """The material of a typed-in defender's wall."""
    wall_damage: Points = 0
    """The HP that this wall has already lost."""
    first: Side | None = None
    stakes: Literal["field", "raid", "conquer"] | None = None
    """What the attacker gains by winning. Left out, it is the field, or the aim of a march on its target."""


def line_up(seat: Seat, matchup: Matchup) -> Clash:
    """Only domains whose books the member may read can be drawn up."""
    attacker, defender, stakes = matchup.attacker, matchup.defender, Stakes(matchup.stakes or Stakes.FIELD)
    if attacker.domain_id and attacker.domain_id == defender.domain_id:
        raise Illegal("A domain cannot attack itself.")
    if stakes is not Stakes.FIELD and not defender.domain_id:
        raise Illegal("Only a domain can be raided or conquered.")
    if stakes is Stakes.CONQUER and not attacker.domain_id:
        raise Illegal("Only a domain can conquer. Typed-in troops can raid, or fight for the field.")
    if matchup.wall and defender.domain_id:
        raise Illegal("A domain defends behind its own wall, so leave out `wall`.")
    if matchup.wall and defender.site_id:
        raise Illegal("A site has no wall, so leave out `wall`.")
    attacking, defending = _side(seat, attacker, Side.ATTACKER), _side(seat, defender, Side.DEFENDER)
    if defender.site_id:
        stakes, defending = Stakes.CLEAR, _garrison(seat, defender.site_id)
    if isinstance(attacking, list) and attacker.unit_ids is not None:
        domain = attacking[0].domain
        require_owned(domain, attacker.unit_ids)
        if lacking := counted(attacker.engines) - counted(domain.holdings.batteries):
            raise Illegal(f"{domain.name} has too few of the engine “{next(iter(lacking))}”.")
        attacking = [clash.detachment(domain, attacker.unit_ids, attacker.engines)]
    aid: list[Contingent] = []
    if isinstance(attacking, list) and attacker.march_id:
        home = attacking[0].domain
        if not (army := whole_army(seat, home, attacking_march(home, attacker.march_id))):
            raise Illegal("This march has no battle ahead until its leader has agreed to it.")
        march, attacking = army
        if isinstance(defending, list) and (target := defending[0].domain).id == march.target_id:
            if matchup.stakes not in (None, Stakes.of(march.aim)):
                raise Illegal(f"This march is to {march.aim} {target.name}, so leave out `stakes`.")
            stakes, aid = Stakes.of(march.aim), aid_against(seat, march, target)
    wall = typed_wall(matchup.wall, matchup.wall_damage)
    if isinstance(defending, list):
        host = defending[0].domain
        foes = {it.domain.id for it in attacking} if isinstance(attacking, list) else ()
        guests = [it for it in guests_of(seat, host) if it.domain.id not in foes]
        wall, defending = wall_of(host, seat.rules), clash.defenders_of(host, guests + aid)
    drawn_up = clash.draw_up(stakes, attacking, defending, seat.rules.war, wall, matchup.first)
    return replace(drawn_up, site_id=defender.site_id)


def _garrison(seat: Seat, site_id: str) -> Force:
    site = find_site(seat, site_id)
    if site.cleared:
        raise Illegal(f"{site.name} is cleared already.")
    if not (seat.member.gm or site.garrison_shown):
        raise Forbidden(f"You do not know what guards {site.name}. Type in the defenders that you expect.")
    return force_of(site)


def require_as_shown(seat: Seat, matchup: Matchup) -> None:
    """A battle is fought only between the forces that its GM saw."""
    for side, belligerent in zip(SIDES, (matchup.attacker, matchup.defender), strict=True):
        told = "The sides have changed, so nothing was fought. Check their troops first."
        seat.shown.require(f"{side}_id", belligerent.domain_id, told)
        if belligerent.domain_id:
            garrison = garrison_of(seat, belligerent.domain_id)
            told = f"The forces of {garrison.name} have changed, so nothing was fought. Check them first."
            for name, now in garrison.as_shown(side).items():
                seat.shown.require(name, now, told)
    if matchup.defender.site_id:
        site = find_site(seat, matchup.defender.site_id)
        told = f"The garrison of {site.name} has changed, so nothing was fought. Check it first."
        seat.shown.require("garrison", site.garrison, told)


def _side(seat: Seat, belligerent: Belligerent, side: Side) -> list[Contingent] | Force:
    if belligerent.domain_id is None:
        return Force(typed_force(belligerent.troops or (), side).troops, name=belligerent.name)
    return [clash.home_guard(as_known(seat, seat.domain(belligerent.domain_id)))]


def open_revolt(domain: Domain, revolt_id: str) -> Revolt:
    for revolt in domain.holdings.revolts:
        if revolt.id == revolt_id:
            return revolt
    raise NotFound(f"{domain.name} has no such open revolt. It may have ended meanwhile.")
