"""What each of the allies on one side gets of a victory."""

from collections.abc import Mapping

from domains.rules.battle.muster import share_out
from domains.rules.battle.rules import WarRules, strength
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Clash, Party
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import receivable
from domains.rules.realm.marches.troops_and_engines import heads_of, march_of

#: A joiner or a guest earns training only with one part in so many of its side's strength.
PARTS_TO_TRAIN = 10


def shares_of(loot: int, clash: Clash, domains: Mapping[str, Domain]) -> dict[str, int]:
    """By the attackers' domains. Ruling: by the heads that went into the battle, characters aside.

    The leader's treasury must have room for it all, and takes what another's cannot.
    """
    leader, *joiners = parties = [it for it in clash.parties if it.side is Side.ATTACKER]
    heads = [_heads(clash, it, domains[it.domain_id]) for it in parties]
    due = share_out(loot, heads)[1:] if joiners and any(heads) else [0] * len(joiners)
    shares = {
        it.domain_id: receivable(share, domains[it.domain_id].treasury)
        for it, share in zip(joiners, due, strict=True)
    }
    return {leader.domain_id: loot - sum(shares.values()), **shares}


def _heads(clash: Clash, party: Party, domain: Domain) -> int:
    held = domain.holdings
    characters = {it.id for it in held.characters} | {it.character_id for it in held.casualties}
    units = zip(party.unit_ids, clash.units_of(party), strict=True)
    return heads_of(unit for key, unit in units if key not in characters)


def is_a_token(clash: Clash, party: Party, domain: Domain, rules: WarRules) -> bool:
    """Ruling: small units draw no attacks, so a few who tag along with an ally learn nothing of war."""
    march = march_of(domain, party.march_id)
    if not (march and march.ally_id):
        return False
    whole = strength(clash.battle.force(party.side).units, rules)
    return PARTS_TO_TRAIN * strength(clash.units_of(party), rules) < whole
