"""What a victorious attacker came for: a month's tax, or the domain."""

from dataclasses import replace

from domains.rules.base import limits
from domains.rules.realm.allies.exile import dispossessed
from domains.rules.realm.army.offers import call_off
from domains.rules.realm.army.state import Training
from domains.rules.realm.army.veterans import veterans, with_veterans
from domains.rules.realm.battles.clash import Party
from domains.rules.realm.battles.downfall import lose_marches, tell_of_garrison
from domains.rules.realm.battles.war_log import Spoils, WarLog
from domains.rules.realm.characters.thrones import depose
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.economy.focus import tax
from domains.rules.realm.economy.treasury import payable, receivable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import battles, outcomes, sieges
from domains.rules.realm.journal.wording.domains import played_by
from domains.rules.realm.marches import troops_and_engines as troops
from domains.rules.realm.marches.availability import without_units
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stances.changes import after_conquest
from domains.rules.realm.treaties.endings import end_with_fall
from domains.rules.realm.world import World


def prize_in(target: Domain, rules: Rulebook) -> int:
    return payable(tax(target, rules), target.treasury)


def plunder(target: Domain, raider: Domain | None, clerk: Clerk) -> tuple[Domain, int]:
    """A raid takes up to one month's tax from the treasury, once per target and month."""
    plundered = target.holdings.raided == clerk.month
    loot = 0 if plundered else prize_in(target, clerk.rules)
    if raider:
        loot = receivable(loot, raider.treasury)
    told = battles.plundered(raider.mention if raider else None, loot, plundered)
    if not loot:
        clerk.note(target, told, other=raider)
        if raider:
            clerk.note(raider, battles.raided(target.mention, 0, plundered), other=target)
        return target, 0
    target = clerk.book(target, -loot, told, other=raider)
    return target.with_holdings(raided=clerk.month), loot


def bank(raider: Domain, target: Domain, loot: int, clerk: Clerk) -> Domain:
    loot = receivable(loot, raider.treasury)
    return clerk.book(raider, loot, battles.raided(target.mention, loot), other=target) if loot else raider


def conquer(
    victor: Domain, army: Party, target: Domain, ruler: str, clerk: Clerk, *, spared: bool = False
) -> tuple[Domain, Domain, Spoils]:
    """The victor and the target afterwards. The target's revolts and projects stay. ``end_dealings`` follows.

    The conqueror's survivors become the garrison, and whatever was left of the old one disbands, unless
    it has surrendered and is ``spared``. Units for which there is then no room go home.
    Ruling: the loser's plan, training instruction and characters do not pass to the victor.
    """
    march = troops.march_of(victor, army.march_id)
    going = set(march.unit_ids if march else army.unit_ids)
    kept = troops.at_home(target, target.holdings.units) if spared else ()
    garrison = tuple(unit for unit in victor.holdings.units if unit.id in going)
    garrison = garrison[: max(limits.UNITS_A_SIDE - len(kept), 0)]
    staying = {unit.id for unit in garrison}
    wounds = tuple(wound for wound in victor.holdings.wounds if wound.unit_id in staying)
    earned = {unit_id: heads for unit_id, heads in veterans(victor).items() if unit_id in staying}

    brought = march.engines if march else troops.as_engines(troops.counted(army.engines + army.idle))
    victor, engines = troops.take_out(victor, brought)
    if march:
        victor = troops.with_march(victor, replace(march, engines=()))
    victor = with_veterans(without_units(victor, garrison), {})

    old = target.holdings
    beaten = () if spared else troops.at_home(target, old.units)
    if not spared:
        tell_of_garrison(target, clerk)
    elif kept:
        clerk.note(target, sieges.garrison_spared(troops.heads_of(kept)))
        earned = veterans(target) | earned
    spoils = Spoils(taken=True, garrison=troops.heads_of(garrison), disbanded=troops.heads_of(beaten))
    disbanded = {unit.id for unit in beaten}
    holdings = replace(
        old,
        units=tuple(unit for unit in old.units if unit.id not in disbanded) + garrison,
        wounds=tuple(wound for wound in old.wounds if wound.unit_id not in disbanded) + wounds,
        characters=(),
        stragglers=old.stragglers if spared else (),
        training=Training(),
        plan=None,
    )
    target = replace(target, ruler=ruler, status=Status.ACTIVE, holdings=holdings)
    target = with_veterans(troops.take_in(target, engines), earned)

    clerk.note(victor, battles.conquered(target.mention, spoils.garrison), other=target)
    clerk.note(target, battles.conquered_by(target.name, victor.mention, spoils.garrison), other=victor)
    # The other two lines are in the books, so this is how the neighbours hear of it.
    clerk.note(target, battles.conquest_announced(target.name))
    return victor, target, spoils


def end_dealings(world: World, conquered_id: str, clerk: Clerk, ruler: str = "") -> World:
    """Ruling: the loser's marches, offers and dilemmas' answers end, as do outcomes meant for its rulers.

    ``ruler`` is the name of the one who has lost it.
    """
    lost = lose_marches(world.domains[conquered_id], clerk)
    if lost.holdings.exiles:
        world = world.with_domains([dispossessed(lost, world.players_of(conquered_id), ruler)])
    world = end_with_fall(world, conquered_id, "conquered", clerk)
    for offer in world.offers_of(conquered_id):
        world = call_off(world, offer, False, clerk)
    domain = world.domains[conquered_id]
    if lapsed := {each.id for each in world.scheduled if each.personal and each.targets.only == domain.id}:
        clerk.note(domain, outcomes.dropped("", f"They were meant for those who have lost {domain.name}."))
        world = replace(world, scheduled=tuple(each for each in world.scheduled if each.id not in lapsed))
    unsaid = (replace(it, answer=None) if it.domain_id == domain.id else it for it in world.dilemmas)
    return replace(world, dilemmas=tuple(unsaid)).with_domains([troops.scatter(domain)])


def hand_to_victors(before: World, clerk: Clerk, log: WarLog) -> World:
    """A conquered domain goes to those who played its conqueror when the fighting began.

    The loser's order, stance, throne and enlistments end. Call it once the neighbours have heard the news.
    """
    world, log.lines = before, len(clerk.events)
    if not log.conquests:
        return world
    taken, rulers = [], dict(before.players)
    for key, victor in log.conquests.items():
        world = depose(world, key, clerk)
        log.losses[key] = len(clerk.events)
        domain, players = world.domains[key], before.players_of(victor)
        if players != before.players_of(key):
            names = [players[member_id] for member_id in sorted(players)]
            clerk.note(domain, played_by(domain.name, names), reason="Conquest")
        taken.append(after_conquest(domain, before.domains.get(victor), bool(players), clerk))
        rulers[key] = players
    orders = {key: order for key, order in world.orders.items() if key not in log.conquests}
    return replace(world.with_domains(taken), orders=orders, players=rulers)
