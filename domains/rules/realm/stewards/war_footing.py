"""What a steward does besides, for a domain whose stance is to march: it raises and arms a host."""

from dataclasses import replace

from domains.rules.realm.army.unit_list import places
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.levy import full_levy
from domains.rules.realm.journal.wording.stewards import Reason
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import Rulebook, portion
from domains.rules.realm.stewards.danger import chance_lost_by
from domains.rules.realm.stewards.decision import SLIGHT, SURPLUS, Decision, decide
from domains.rules.realm.stewards.doctrine import Doctrine
from domains.rules.realm.stewards.options import Options

#: So many times what a steward keeps against revolts: a guard, and odds of 2 to 1 against its like.
HOST = 3.5
#: The best grade of kit that it buys for them. The next has horses.
BEST_GRADE = 3
#: More engines than this add nothing to a hit on a wall.
SIEGE_TRAIN = 6
#: A levy at a smaller SIZ would leave nobody to tax.
LEAST_SIZ = 2


def aim_of(domain: Domain, rules: Rulebook) -> Aim | None:
    """What it keeps a host for, if it does."""
    stance = domain.holdings.stance
    return stance.aim if stance and rules.realm.wars != "off" else None


def heads_wanted(siz: int, doctrine: Doctrine) -> int:
    realm = doctrine.rules.realm
    return int(portion(realm.populace(siz), realm.revolt_share) * doctrine.establishment.heads_a_rebel * HOST)


def decide_for_war(domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> Decision:
    """The domain's safety comes first. Then it levies while it is short of troops, and then it buys kit."""
    decision = decide(domain, goal, month, doctrine)
    if decision.order.levy or domain.holdings.revolts or domain.holdings.marches or domain.holdings.engaged:
        return decision
    options = Options(domain, month, doctrine, doctrine.policy(goal, domain, month))
    guard, spare = options.danger.later, domain.treasury - options.dues - options.upkeep
    if levy := _levy(domain, month, doctrine, options):
        return levy
    if decision.refits:
        return decision
    spare -= options.danger.prospects[domain.siz].orders[decision.order].cost
    grades = range(len(doctrine.armoury.grades))[: BEST_GRADE + 1]
    grade = max((each for each in grades if guard[each][1] <= spare), default=0)
    better = ((unit, kind.refits[grade][0].unit.kit) for unit, kind in guard.to_arm if grade)
    return decision._replace(refits=[(unit, kit) for unit, kit in better if set(kit) != set(unit.kit)])


def _levy(domain: Domain, month: int, doctrine: Doctrine, options: Options) -> Decision | None:
    """Ruling: none whose pay the tax could not bear, and none that would stake the domain."""
    if domain.conscription_barred or domain.siz < LEAST_SIZ:
        return None
    prospects, rules = options.danger.prospects, doctrine.rules
    taxation, levies = prospects[domain.siz - 1].taxation, prospects[domain.siz].levies
    if not (taxation and levies) or domain.troops >= heads_wanted(domain.siz - 1, doctrine):
        return None
    unpayable = upkeep_for(domain.troops + levies[0].heads, rules) > (1 - SURPLUS) * taxation.income
    if unpayable or places(domain) < len(levies[0].levy):
        return None
    for levy in levies:
        order = replace(levy.order, levy=full_levy(domain, rules, month))
        affordable = levy.cost <= max(domain.treasury - options.dues, 0)
        if affordable and (chance := chance_lost_by(domain, order, month, doctrine)) <= SLIGHT:
            return Decision(order, Reason.HOST, chance, [])
    return None


def engines_to_buy(domain: Domain, rules: Rulebook) -> tuple[str, int] | None:
    """Ruling: only a conqueror buys any, with money to spare, so a manned wall turns raiders away."""
    engines = {name: each for name, each in rules.war.engines.items() if not each.needs_wall}
    if aim_of(domain, rules) is not Aim.CONQUER or not engines or domain.holdings.revolts:
        return None
    name = min(engines, key=lambda name: (-engines[name].die, engines[name].shot, engines[name].price))
    lacking = SIEGE_TRAIN - sum(each.count for each in domain.holdings.batteries if each.engine in engines)
    spare = (domain.treasury - upkeep_for(domain.troops, rules)) // 4
    return (name, lacking) if lacking > 0 and lacking * engines[name].price <= spare else None
