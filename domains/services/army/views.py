"""Reading a domain's army."""

from collections.abc import Sequence

from domains.rules.battle.rules import shot_price, shot_reserve, strength, wall_hp, whole_hp
from domains.rules.battle.troops import Tier, Traits, Unit
from domains.rules.realm.army.training import in_training, listed_for_training, monthly_limit, training_price
from domains.rules.realm.army.unit_list import alike, labels
from domains.rules.realm.army.units import idle_shields
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.army.veterans import NEXT_TIER, can_rise, veterans
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.construction.walls import unmended
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.wording.army import describe, kit_remarks
from domains.rules.realm.marches.availability import Duty, duty_of, free_engines, strength_lost
from domains.rules.realm.revolts import REBELS_ID
from domains.rules.realm.rulebook import Rulebook
from domains.services.army.figures import Figures
from domains.services.army.requests import OwnWall
from domains.services.characters.serving import Serving, serving
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.storage.queries.domains import load_domains, with_ids
from domains.storage.queries.world import load_offers


class UnitView(View):
    id: str
    name: str
    label: str
    """The name, with a number such as `#2` if another of the domain's units has it too."""
    tier: Tier
    count: int
    kit: list[str]
    kit_remarks: list[str]
    """What it carries to no purpose, such as a shield with full armour."""
    rebels: bool
    """The garrison of the rebels who hold the domain."""
    traits: Traits | None
    figures: Figures
    strength: int
    """Heads × HP, by which armies are compared."""
    strength_lost: int
    """STR lost in battle. It returns when the month closes."""
    trainable: int
    """Heads that may rise one tier."""
    rises_to: Tier | None
    """Null for champions and individuals."""
    training_price: int | None
    """Shillings a head."""
    duty: Duty | None
    """What keeps it busy. Shown to its rulers and the GMs only."""


class BatteryView(View):
    engine: str
    count: int
    bombs: bool
    shot: int
    """Shillings for one shot of one engine."""
    reserve: int
    """What the treasury must hold for this battery to take part in a battle."""
    busy: int
    """Engines on a march or in a battle. Shown to its rulers and the GMs only."""


class WallView(View):
    material: str
    damage: int
    hp: int
    """What it has left. At 0 it can be crossed."""
    most_hp: int
    armour: int
    unmended: int
    """Lost HP that no repair has been ordered for."""
    added_hp: int
    """What towers and a moat add under the house rule `forts`. It is part of `most_hp`."""
    stronghold: bool
    """It is a fort, keep or castle, which is stronger than any wall of the domain's own."""
    own: OwnWall | None
    """The wall that encloses the domain, which is what a GM sets."""


class OfferView(View):
    id: str
    incoming: bool
    domain_id: str | None
    """The other domain. Null if it is hidden from you."""
    domain: str
    goods: str


class Army(View):
    usurped: bool
    """Rebels hold the domain. Its units, engines and wall are then theirs, and obey no player."""
    units: list[UnitView]
    characters: list[Serving]
    """They fight beside the units, and count towards neither `troops` nor `strength`."""
    stragglers: int
    """Heads that come home unarmed at the next close. They are not among the `troops`."""
    batteries: list[BatteryView]
    wall: WallView | None
    troops: int
    strength: int
    upkeep: int
    """Shillings a month."""
    training: list[str]
    """The ids of the units to be trained, in their turn. Shown to its rulers and the GMs only."""
    training_listed: list[str]
    """Those of them that the instruction names."""
    training_everyone: bool
    """Whether it goes on to every other unit that has earned it."""
    training_limit: int
    """The most heads that can be trained in a month."""
    offers: list[OfferView]
    """Shown to its rulers and the GMs only."""
    told: Sequence[str] = ()
    """In the reply to a change: what it did, as the domain's events have it."""

    def partners_of(self, unit: UnitView) -> list[UnitView]:
        """The units that could merge into this one."""
        one = _as_unit(unit)
        others = (other for other in self.units if other.id != unit.id and not other.duty)
        return [] if one.individual else [other for other in others if alike(one, _as_unit(other))]


def _as_unit(view: UnitView) -> Unit:
    return Unit(view.id, view.name, view.tier, view.count, tuple(view.kit), view.traits)


def army(seat: Seat, domain: Domain) -> Army:
    held, rules, own = domain.holdings, seat.rules, seat.sight.rules_over(domain)
    return Army(
        usurped=domain.status is Status.USURPED,
        units=unit_views(domain, rules, own=own),
        characters=serving(seat, [domain])[domain.id],
        stragglers=sum(unit.count for unit in held.stragglers),
        batteries=battery_views(domain, rules, own=own),
        wall=wall_view(domain, rules),
        troops=domain.troops,
        strength=strength(held.units, rules.war),
        upkeep=upkeep_for(domain.troops, rules),
        training=in_training(domain) if own else [],
        training_listed=listed_for_training(domain) if own else [],
        training_everyone=own and held.training.everyone,
        training_limit=monthly_limit(domain, rules),
        offers=_offers(seat, domain) if own else [],
    )


def changed_army(seat: Seat, before: Domain, after: Domain) -> Army:
    """Store a change, and reply with the army and what became of it."""
    told = tuple(event.text for event in seat.clerk.events if event.domain_id == after.id)
    return army(seat, seat.save(before, after)).model_copy(update={"told": told})


def unit_views(domain: Domain, rules: Rulebook, *, own: bool) -> list[UnitView]:
    earned, called = veterans(domain), labels(domain)
    return [
        UnitView.copied_from(
            unit,
            label=called[unit.id],
            kit_remarks=kit_remarks(idle_shields(unit.kit, rules.war)),
            rebels=unit.id == REBELS_ID,
            figures=Figures.of(unit, rules),
            strength=strength([unit], rules.war),
            strength_lost=strength_lost(domain, [unit.id]),
            trainable=earned[unit.id],
            rises_to=NEXT_TIER[unit.tier] if can_rise(unit) else None,
            training_price=training_price(NEXT_TIER[unit.tier], rules) if can_rise(unit) else None,
            duty=duty_of(domain, unit.id) if own else None,
        )
        for unit in domain.holdings.units
    ]


def battery_views(domain: Domain, rules: Rulebook, *, own: bool) -> list[BatteryView]:
    return [
        BatteryView.copied_from(
            each,
            shot=shot_price(each, rules.war),
            reserve=shot_reserve(each, rules.war),
            busy=each.count - free_engines(domain, each.engine) if own else 0,
        )
        for each in domain.holdings.batteries
    ]


def wall_view(domain: Domain, rules: Rulebook) -> WallView | None:
    wall = wall_of(domain, rules)
    if wall is None:
        return None
    own = domain.holdings.wall
    return WallView.copied_from(
        wall,
        hp=wall_hp(wall, rules.war),
        most_hp=whole_hp(wall, rules.war),
        armour=rules.war.wall(wall.material).armour,
        unmended=unmended(domain, rules),
        stronghold=not (own and own.material == wall.material),
        own=OwnWall(material=own.material, damage=own.damage) if own else None,
    )


def _offers(seat: Seat, domain: Domain) -> list[OfferView]:
    offers = load_offers(seat.db, domain.id)
    others = [each.giver_id if each.receiver_id == domain.id else each.receiver_id for each in offers]
    found = load_domains(seat.db, with_ids(*set(others))) if others else {}
    return [
        OfferView(
            id=offer.id,
            incoming=offer.receiver_id == domain.id,
            domain_id=seat.sight.id_of(other),
            domain=seat.sight.name_of(other),
            goods=describe(offer.goods),
        )
        for offer, other in zip(offers, (found[key] for key in others), strict=True)
    ]


get_army = domain_query(Who.READER)(army)
