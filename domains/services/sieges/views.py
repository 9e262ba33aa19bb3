"""A siege as a member may see it. Its sides see how it stands, and each of them only its own choice."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from domains.rules.base.wording import capitalised, plural
from domains.rules.battle.battle import SIDES
from domains.rules.battle.rules import wall_hp, whole_hp
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording.sieges import how_it_ended
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of
from domains.rules.realm.sieges import forces
from domains.rules.realm.sieges.chances import hunger_chances
from domains.rules.realm.sieges.choices import refusal_of, standing_choice
from domains.rules.realm.sieges.state import CHOICES, Choice, EndedSiege, Ending, Siege, SiegeStatus
from domains.rules.realm.sieges.stewards import has_a_steward
from domains.rules.realm.sieges.supplies import RATIONS, supplies_of
from domains.rules.realm.sieges.terms import SurrenderTerms
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.storage.queries.allies import stationed_beside
from domains.storage.queries.rulers import load_players
from domains.storage.queries.sieges import parties_of

Role = Literal["defender", "besieger"]
ROLES: dict[Side, Role] = {Side.DEFENDER: "defender", Side.ATTACKER: "besieger"}
Found = Siege | EndedSiege


class SiegeOption(View):
    choice: Choice
    text: str
    """What comes of it."""
    refusal: str | None
    """Why it cannot be chosen now."""


class SiegeSide(View):
    """A side that you play."""

    role: Role
    domain_id: str
    domain: str
    march_id: str | None
    """The besieger's."""
    troops: int
    """Its heads inside the wall, or before it, with its allies'."""
    choice: Choice | None
    """For the coming close. The other side does not see it."""
    chosen_by: str | None
    options: list[SiegeOption]
    by_default: str
    """What happens with no choice."""
    remarks: list[str]
    battle_id: str | None
    """The unfinished battle at the table that its domain is in."""


class SiegeAlly(View):
    """A domain that you play, whose troops are guests inside or have joined the camp."""

    role: Role
    domain_id: str
    domain: str
    troops: int


class SiegeStanding(View):
    supplies: int
    """The defender's."""
    besieger_supplies: int
    supplied: bool
    terms: SurrenderTerms
    amount: int
    """With `percent`, the tribute that fealty would bring."""
    percent: int
    demand: str
    """The terms in words."""
    wall: str | None
    wall_hp: int
    wall_left: int
    chance_to_fall: float
    """To hunger, exactly, if both sides hold and a supplied besieger is always paid for."""
    mean_closes: float
    """Until hunger ends the siege, either way."""
    sides: list[SiegeSide]
    allies: list[SiegeAlly]


class SiegeView(View):
    id: str
    target_id: str | None
    """Null if it is hidden from you, as is `besieger_id`."""
    target: str
    besieger_id: str | None
    besieger: str
    status: SiegeStatus
    began: int
    """The month at whose close it began."""
    ended: int | None
    ending: Ending | None
    sworn: bool
    """It was taken on terms of fealty, and stayed its rulers'."""
    text: str
    standing: SiegeStanding | None
    """Only while it is open, and only for its sides and the GMs."""


def siege_of(found: Found) -> Siege:
    return found.siege if isinstance(found, EndedSiege) else found


def taken_part_in(seat: Seat, sieges: Sequence[Siege]) -> set[Siege]:
    """Ruling: guests and joiners see how a siege stands, though they have no choice in it."""
    ruled = seat.member.ruled
    own = {it for it in sieges if seat.member.gm or not ruled.isdisjoint(it.party(side) for side in SIDES)}
    beside = stationed_beside(seat.db, ruled) if ruled and len(own) < len(sieges) else ()
    return own | {it for it in sieges if it.target_id in beside}


def siege_views(seat: Seat, found: Sequence[Found]) -> list[SiegeView]:
    own = taken_part_in(seat, [it for it in found if isinstance(it, Siege)])
    domains = parties_of(seat.db, [*map(siege_of, found)], own)
    players = load_players(seat.db, "domain_id", domains) if own else {}
    armies = Armies(domains)
    standings = {it.id: _standing(seat, it, armies, players) for it in own}
    return [_view(seat, it, domains, standings.get(siege_of(it).id)) for it in found]


def _view(
    seat: Seat, found: Found, domains: Mapping[str, Domain], standing: SiegeStanding | None
) -> SiegeView:
    siege, end = siege_of(found), found if isinstance(found, EndedSiege) else None
    target, besieger = domains[siege.target_id], domains[siege.besieger_id]
    name, enemy = seat.sight.name_of(target), seat.sight.name_of(besieger)
    text = f"{capitalised(enemy)} has besieged {name} since the close of month {siege.began}."
    if end:
        how = how_it_ended(end.ending.public, end.sworn)
        text = f"The siege of {name} by {enemy} ends in month {end.month}: {how}."
    return SiegeView(
        id=siege.id,
        target_id=seat.sight.id_of(target),
        target=name,
        besieger_id=seat.sight.id_of(besieger),
        besieger=enemy,
        status=end.ending.status if end else SiegeStatus.OPEN,
        began=siege.began,
        ended=end.month if end else None,
        ending=end.ending.public if end else None,
        sworn=bool(end and end.sworn),
        text=text,
        standing=standing,
    )


def _standing(
    seat: Seat, siege: Siege, armies: Armies, players: Mapping[str, Collection[str]]
) -> SiegeStanding:
    """Ruling: those who are camped before a wall can see how it stands."""
    domains = armies.domains
    target, war = domains[siege.target_id], seat.rules.war
    wall, supplies = wall_of(target, seat.rules), supplies_of(target)
    chances = hunger_chances(supplies, siege.besieger_supplies, siege.order.supplied)
    own = ((side, domains[siege.party(side)]) for side in ROLES)
    return SiegeStanding.copied_from(
        siege.order,
        supplies=supplies,
        besieger_supplies=siege.besieger_supplies,
        wall=wall.material if wall else None,
        wall_hp=whole_hp(wall, war) if wall else 0,
        wall_left=wall_hp(wall, war) if wall else 0,
        chance_to_fall=float(chances.falls),
        mean_closes=float(chances.mean_closes),
        sides=[
            _side(siege, side, armies, players.get(domain.id, ()))
            for side, domain in own
            if plays(seat, domain)
        ],
        allies=[
            SiegeAlly(
                role="defender" if march.staying else "besieger",
                domain_id=home.id,
                domain=home.name,
                troops=heads_of(units_of(home, march)),
            )
            for home, march in forces.allies_at(armies, siege)
            if plays(seat, home)
        ],
    )


def plays(seat: Seat, domain: Domain) -> bool:
    """The GMs choose for the rebels who hold a domain, whoever its rightful rulers are."""
    return seat.member.gm or (domain.active and domain.id in seat.member.ruled)


def troops_on(side: Side, siege: Siege, armies: Armies) -> int:
    columns = (
        forces.inside(armies, siege.target_id) if side is Side.DEFENDER else forces.outside(armies, siege)
    )
    return heads_of(forces.troops_of(columns))


def _side(siege: Siege, side: Side, armies: Armies, players: Collection[str]) -> SiegeSide:
    domain, heads = armies.domains[siege.party(side)], troops_on(side, siege, armies)
    chosen, engaged = standing_choice(siege, side, domain, players), domain.holdings.engaged
    default = "its steward chooses" if has_a_steward(domain, side) else "it holds"
    desperate = side is Side.DEFENDER and players and domain.active and heads and not siege.sallied
    return SiegeSide(
        role=ROLES[side],
        domain_id=domain.id,
        domain=domain.name,
        march_id=siege.march_id if side is Side.ATTACKER else None,
        troops=heads,
        choice=chosen.choice if chosen else None,
        chosen_by=chosen.by if chosen else None,
        options=[
            SiegeOption(
                choice=choice,
                text=_meaning(siege, side, choice, armies.domains[siege.target_id].active),
                refusal=refusal_of(siege, side, choice, bool(heads)),
            )
            for choice in CHOICES[side]
        ],
        by_default=f"With no choice, {default}."
        + " If its Supplies then run out, the garrison sallies before it surrenders." * bool(desperate),
        remarks=list(_camp_remarks(siege, armies, heads)) if side is Side.ATTACKER else [],
        battle_id=engaged.battle_id if engaged else None,
    )


def _meaning(siege: Siege, side: Side, choice: Choice, can_swear: bool) -> str:
    if choice is Choice.HOLD:
        lose = "you surrender on the besieger’s terms" if side is Side.DEFENDER else "the army goes home"
        return f"Wait, and let hunger work. At Supplies 0 {lose}."
    if choice is Choice.SURRENDER:
        if siege.order.terms is SurrenderTerms.FEALTY and can_swear:
            return f"Keep the domain and its garrison, and swear {siege.order.demand}."
        return "The domain passes to the besieger, with its treasury and its garrison."
    return {
        Choice.SALLY: "Attack the camp in the field, with any aid that arrives. A victory lifts the siege.",
        Choice.ASSAULT: "Attack the wall. A victory conquers the domain, and a defeat ends the siege.",
        Choice.WITHDRAW: "Lift the siege and go home. Only a sally strikes first, and only if the army "
        f"has less than {forces.TIMES_TO_GET_AWAY} times the strength inside.",
    }[choice]


def _camp_remarks(siege: Siege, armies: Armies, heads: int) -> Iterator[str]:
    home, price = armies.domains[siege.besieger_id], RATIONS * heads
    if not any(share.batteries for share in forces.outside(armies, siege)):
        yield "The army has no engines, so an assault on a wall that counts is a draw with no losses."
    if not (siege.order.supplied and price):
        return
    if home.besieged:
        yield f"{home.name} is itself besieged and cannot supply the army, which rolls for hunger."
    else:
        months = home.treasury // price
        covers = f"covers {plural(months, 'month')}" if months else "cannot cover that, so it may go hungry"
        yield f"Supplying the army costs {price:,}s a month. The treasury {covers}."
