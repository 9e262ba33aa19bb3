"""What each kind of outcome does. One that does not fit raises ``Illegal`` before it changes anything."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from domains.rules.base.refusal import Illegal
from domains.rules.battle.muster import share_out
from domains.rules.battle.rules import kit_price, wall_hp, whole_hp
from domains.rules.battle.troops import Unit
from domains.rules.realm.army import unit_list
from domains.rules.realm.construction.forts import wall_of, with_wall_damage
from domains.rules.realm.construction.projects import with_projects
from domains.rules.realm.domain import Domain, Revolt
from domains.rules.realm.economy.focus import tax_in_force
from domains.rules.realm.economy.treasury import payable
from domains.rules.realm.effects.lifecycle import begin_effect
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.events.clocks import move
from domains.rules.realm.journal.wording import economy, sieges, treasury
from domains.rules.realm.journal.wording import outcomes as words
from domains.rules.realm.marches.troops_and_engines import at_home, heads_of, units_of
from domains.rules.realm.outcomes.raids import attack
from domains.rules.realm.outcomes.reveals import reveal_on_the_map, show_the_way
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.vocabulary import (
    ClockMove,
    Damage,
    EffectTerms,
    News,
    Rebels,
    Reveal,
    Troops,
)
from domains.rules.realm.rulebook import MAX_SIZ, portion


def money(scene: Scene, due: int, months: float = 0) -> None:
    if due > 0 and _kept_out(scene, money=True):
        return
    domain = scene.domain
    amount = due if due > 0 else -payable(-due, domain.treasury)
    told = treasury.granted(amount) if scene.fate.granted else words.money_moved(amount, due, months)
    scene.put(scene.clerk.book(domain, amount, told, reason=scene.fate.reason))
    scene.unpaid += amount - due


def _kept_out(scene: Scene, *, money: bool) -> bool:
    if kept_out := scene.fate.drawn and scene.domain.besieged:
        scene.tell(sieges.could_not_get_in(money))
    return kept_out


def tax_months(scene: Scene, months: float) -> None:
    """Ruling: a month's tax is what Taxation would bring, with the lasting effects in force."""
    fixed = scene.fate.tax
    amount = portion(tax_in_force(scene.domain, scene.clerk)[0] if fixed is None else fixed, abs(months))
    money(scene, amount if months > 0 else -amount, months)


def siz(scene: Scene, change: int) -> None:
    domain = scene.domain
    new = min(max(domain.siz + change, 0), MAX_SIZ)
    scene.tell(words.resized(domain.siz, new))
    scene.put(domain.resized(new))


def effect(scene: Scene, terms: EffectTerms) -> None:
    """Ruling: one that begins at a close counts from the next, so that it lasts as long as it says."""
    domain, clerk = scene.domain, scene.clerk
    receiver = scene.find(terms.payment.to) if terms.payment else None
    first = clerk.month + scene.closing
    changes = terms.tax_percent, terms.growth_roll, terms.unrest_roll, terms.payment
    begun = Effect(clerk.new_id(domain, "effect"), terms.name, first, first + terms.months - 1, *changes)
    scene.put(begin_effect(domain, begun, receiver, clerk, scene.fate.reason))


def troops(scene: Scene, terms: Troops) -> None:
    if terms.lose:
        return _lose_troops(scene, terms.lose)
    if _kept_out(scene, money=False):
        return None
    domain, clerk = scene.domain, scene.clerk
    kit_price(terms.kit, clerk.rules.war)
    heads = scene.heads(terms)
    unit = Unit(clerk.new_id(domain, "unit"), terms.name, terms.tier, heads, terms.kit, terms.traits)
    scene.put(unit_list.add(domain, unit))
    scene.tell(words.troops_joined(unit_list.labelled(scene.domain, unit)))
    return None


def _lose_troops(scene: Scene, share: float) -> None:
    """Ruling: the units at home share the loss by size. Those in a battle at the table are spared.

    So that no army is parked out of harm's way, those that stay with an ally count as at home.
    """
    domain, labels = scene.domain, unit_list.labels(scene.domain)
    spared = domain.holdings.engaged.unit_ids if domain.holdings.engaged else ()
    parked = (unit for it in domain.holdings.marches if it.staying for unit in units_of(domain, it))
    units = [unit for unit in (*at_home(domain, domain.holdings.units), *parked) if unit.id not in spared]
    shares = share_out(portion(heads_of(units), share), [unit.count for unit in units])
    losses = [(unit, lost) for unit, lost in zip(units, shares, strict=True) if lost]
    for unit, lost in losses:
        domain = unit_list.lose(domain, unit, lost)
    scene.tell(words.troops_lost([(labels[unit.id], lost) for unit, lost in losses], heads_of(units)))
    scene.put(domain)


def revolt(scene: Scene, terms: Rebels) -> None:
    """Ruling: SIZ stays as it is, and the rulers have the whole of the next month to answer the rebels."""
    domain, clerk = scene.domain, scene.clerk
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and has no ruler to rise against.")
    risen = Revolt(clerk.new_id(domain, "revolt"), clerk.month, scene.heads(terms), terms.disperse)
    by_gm = clerk.rules.realm.revolts == "gm"
    scene.tell(words.rebels_rose(risen.rebels, None if by_gm else clerk.month + 1, risen.disperse))
    if by_gm:
        clerk.note(domain, economy.revolt_left_to_gm(domain.name))
    clerk.tallies[domain.id].rebels += risen.rebels
    scene.put(domain.with_holdings(revolts=(*domain.holdings.revolts, risen)))


def damage(scene: Scene, terms: Damage) -> None:
    if terms.wall:
        _harm_the_wall(scene, terms.wall)
    if terms.days:
        _set_back_projects(scene, terms.days)


def _harm_the_wall(scene: Scene, hp: int) -> None:
    wall, rules = wall_of(scene.domain, scene.clerk.rules), scene.clerk.rules.war
    if wall is None:
        scene.tell(words.no_wall_to_harm())
        return
    most, standing = whole_hp(wall, rules), wall_hp(wall, rules)
    left = max(standing - hp, 0)
    scene.tell(words.wall_harmed(wall.material, standing - left, left, most))
    scene.put(with_wall_damage(scene.domain, wall, most - left, scene.clerk.rules))


def _set_back_projects(scene: Scene, days: int) -> None:
    """Ruling: each loses that many days of its crews' work, which is done and paid for again."""
    before = scene.domain.holdings.works.projects
    after = [replace(each, done=max(each.done - days * each.crews, 0)) for each in before]
    pairs = zip(before, after, strict=True)
    lost = [(old.name, new.days_left - old.days_left) for old, new in pairs if old.done]
    scene.tell(words.projects_set_back(lost))
    scene.put(with_projects(scene.domain, after))


def reveal(scene: Scene, terms: Reveal) -> None:
    if not terms.domain_id:
        reveal_on_the_map(scene, terms)
        return
    found = scene.find(terms.domain_id)
    if found.hidden:
        _make_known(scene, found, scene.is_public(terms.to))
    elif not terms.way:
        scene.clerk.note(found, words.known_already(found.name))
    if terms.way:
        show_the_way(scene, scene.find(found.id), terms)


def _make_known(scene: Scene, found: Domain, public: bool) -> None:
    clerk = scene.clerk
    if public:
        clerk.note(found, words.revealed(found.name))
        scene.put(replace(found, hidden=False))
    else:
        known = found.holdings.known_to | scene.world.players_of(found.id).keys()
        learners = {key: name for key, name in scene.players.items() if key not in known}
        if learners:
            clerk.note(scene.domain, words.learned_of(found.mention), other=found)
        clerk.note(found, words.revealed_to(found.name, list(learners.values())))
        scene.put(found.made_known(found.holdings.known_to | learners.keys()))


def clock(scene: Scene, terms: ClockMove) -> None:
    scene.put_clock(move(scene.clock(terms.clock_id), terms.by, scene.clerk))


def news(scene: Scene, terms: News) -> None:
    """Ruling: news for everybody reaches them even from a hidden domain, and then does not name it."""
    domain = scene.subject
    if scene.is_public(terms.to):
        scene.clerk.note(None if domain and domain.hidden else domain, words.proclaimed(terms.text))
    else:
        scene.clerk.note(domain, words.confided(terms.text))


#: By the name of the outcome's field. A roll is not here, as it only chooses among the others.
KINDS: dict[str, Callable[[Scene, Any], None]] = {
    kind.__name__: kind
    for kind in (money, tax_months, siz, effect, troops, revolt, attack, damage, reveal, clock, news)
}
