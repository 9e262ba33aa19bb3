"""What other features ask of the treaties that stand. Nothing here minds who may know them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from domains.rules.base import limits
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import tax
from domains.rules.realm.effects.terms import Effect, Payment
from domains.rules.realm.treaties.endings import end_those_out_of_play
from domains.rules.realm.treaties.state import Treaties
from domains.rules.realm.treaties.terms import Owed
from domains.rules.realm.treaties.tribute import is_withheld, owed_by_payer
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.storage.queries.domains import domains_by_id
from domains.storage.queries.rulers import load_players
from domains.storage.queries.sieges import open_sieges
from domains.storage.queries.treaties import load_treaties


def treaties_of(seat: Seat, *domain_ids: str) -> Treaties:
    return Treaties(load_treaties(seat.db, domain_ids))


def ties_of(seat: Seat, domain_id: str, *other_ids: str) -> World:
    """No more of a world than tells whether these others share a ruler or a treaty with the domain."""
    players = load_players(seat.db, "domain_id", [domain_id, *other_ids])
    return World({}, players=players, treaties=treaties_of(seat, domain_id))


def _flowing(seat: Seat, domain_ids: Sequence[str]) -> dict[str, tuple[Owed, ...]]:
    """By payer, the tributes of these domains, less those that a siege stops of which the member knows."""
    treaties = [it for it in load_treaties(seat.db, domain_ids) if it.in_force and it.terms.tribute]
    sieges = {each.target_id: each for each in open_sieges(seat.db, seat.sight)} if treaties else {}
    owed = owed_by_payer(each for each in treaties if not is_withheld(each, sieges))
    return {key: tuple(it for it in debts if it.payee_id not in sieges) for key, debts in owed.items()}


def owing(seat: Seat, domains: Collection[Domain]) -> list[Domain]:
    """Each with the tribute that it owes, as its steward would find it at the close. Never store these."""
    owed = _flowing(seat, [each.id for each in domains]) if domains else {}
    return [each.with_holdings(tributes=owed[each.id]) if each.id in owed else each for each in domains]


def tribute_to(seat: Seat, domains: Collection[Domain]) -> dict[str, list[Effect]]:
    """By payee, as the payments of effects. A share is reckoned from what the member knows of its payer."""
    ids = {each.id for each in domains}
    owed = _flowing(seat, list(ids))
    sharing = [key for key, debts in owed.items() if any(it.percent and it.payee_id in ids for it in debts)]
    payers = domains_by_id(seat.db, sharing, whole=set()).values() if sharing else ()
    taxes = {payer.id: tax(payer, seat.rules) for _, payer in payers if seat.sight.sees(payer)}
    found = defaultdict[str, list[Effect]](list)
    for key, debts in owed.items():
        for it in debts:
            if it.payee_id in ids and (amount := it.due(taxes.get(key, 0))):
                last = it.last_month or seat.campaign.month + limits.FORECAST_MONTHS
                paid = Effect("", "Tribute", it.first_month, last, payment=Payment(it.payee_id, amount))
                found[it.payee_id].append(paid)
    return found


def end_if_fallen(seat: Seat, domain: Domain) -> None:
    """For a deed that takes a domain out of play, before it gets other rulers. It saves no domain."""
    if not domain.active and (treaties := treaties_of(seat, domain.id)):
        parties = domains_by_id(seat.db, treaties.parties, whole=set())
        world = World({key: it for key, (_, it) in parties.items()} | {domain.id: domain}, treaties=treaties)
        seat.save_world(world, end_those_out_of_play(world, seat.clerk, [domain.id]))
