"""What a peace and an alliance do to marches."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import marches, stances
from domains.rules.realm.journal.wording.marches import Obstacle
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.state import MarchStage
from domains.rules.realm.marches.travel import give_up, tell
from domains.rules.realm.marches.troops_and_engines import march_on, with_march
from domains.rules.realm.treaties.state import Treaties, Treaty
from domains.rules.realm.world import World


def require_no_peace(treaties: Treaties, home: Domain, target: Domain, gm: bool) -> None:
    """Only for the rulers of ``home`` and the GMs, who know its treaties."""
    binding = [it for it in treaties.between(home.id, target.id) if it.in_force and it.terms.keeps_peace]
    if not binding:
        return
    ends = [it.last_month for it in binding]
    if None in ends:
        way_out = "It lasts until it is broken, and then until the next close."
    else:
        way_out = f"It lasts until month {max(filter(None, ends))} has closed."
    way_out += " You can annul it." * gm
    raise Illegal(f"{home.name} is at peace with {target.name}, and cannot attack it. {way_out}")


def take_effect(world: World, treaty: Treaty, clerk: Clerk) -> World:
    """Under a new peace both sides' armies turn back, and under an alliance aid needs no more answer."""
    if not treaty.terms.keeps_peace:
        return world
    one, other = (world.domains[key] for key in treaty.parties)
    pairs = (one, other), (other, one)
    return world.with_domains(stand_down(home, target, treaty.terms.allies, clerk) for home, target in pairs)


def buys_off_an_army(world: World, treaty: Treaty) -> bool:
    """Whether its payee has an army on the road to its payer, or camped there."""
    if not (buyer := treaty.buyer_id):
        return False
    march = march_on(world.domains[treaty.other_than(buyer)], buyer)
    return march is not None and march.hostile and march.away


def stand_down(home: Domain, target: Domain, allied: bool, clerk: Clerk) -> Domain:
    """Ruling: a battle that has begun at the table is played out, unless the GM abandons it."""
    for march in home.holdings.marches:
        if march.target_id != target.id or march.stage is MarchStage.RETURNING or battle_of(home, march):
            continue
        if march.hostile:
            home = give_up(home, march, target, Obstacle.AT_PEACE, clerk)
        elif allied and not march.agreed:
            tell(clerk, home, march, target, marches.agreed)
            home = with_march(home, replace(march, agreed=True))
    if (drawn := home.holdings.drawn_march) and drawn.target_id == target.id:
        clerk.note(home, stances.lapsed(drawn.aim, home.name, target.name, stances.AT_PEACE), other=target)
        home = home.with_holdings(drawn_march=None)
    return home
