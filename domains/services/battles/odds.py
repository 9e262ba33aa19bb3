"""The odds of a battle. Asking changes nothing."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.battle.battle import Battle
from domains.rules.battle.odds import DEFAULT_TRIALS, BattleOdds, odds
from domains.rules.battle.rules import WarRules
from domains.rules.battle.typed_in import BattleSheet
from domains.rules.dice.published import Hex32
from domains.rules.dice.sources import SEED_BYTES
from domains.rules.realm.domain import Domain
from domains.rules.realm.revolts import uprising
from domains.services.battles.choices import as_known
from domains.services.battles.consequences import what_disbands
from domains.services.battles.forces import Matchup, line_up, open_revolt
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.identity import require_token
from domains.services.core.problems import Busy
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.server import Caller
from domains.services.core.transactions import reading


class Trials(Request):
    trials: Annotated[int, Field(ge=1, strict=True)] = DEFAULT_TRIALS
    seed: Hex32 | None = None
    """The first trial is the battle that this seed gives."""

    def seed_to_use(self) -> bytes:
        return bytes.fromhex(self.seed) if self.seed else fresh_seed()


OUTLOOK = Trials(trials=2_000, seed=bytes(SEED_BYTES).hex())


class OddsQuestion(Trials, BattleSheet):
    pass


class MatchupQuestion(Matchup, Trials):
    pass


class RevoltOutlook(View):
    defenders: int
    """Heads at home."""
    troops: int | None
    """Heads at home and away. Only its rulers and the GMs are told."""
    odds: BattleOdds | None
    """Null with no defenders, and for an army too large for a quick answer."""
    if_it_falls: str
    """What the domain's army then suffers. Only its rulers and the GMs are told."""
    disperse: bool
    """Whether the rebels go home if they win."""
    waits_for_gm: bool
    battle_id: str | None
    """The unfinished battle that the domain is in."""

    @property
    def chance_of_holding(self) -> float | None:
        """The rebels must win outright, so a draw holds the domain too."""
        return self.odds.odds.defender + self.odds.odds.draw if self.odds else None


def battle_odds(caller: Caller, question: OddsQuestion) -> BattleOdds:
    require_token(caller)
    return _work_out(caller, question, question.to_battle(), caller.server.rulebook.war)


def matchup_odds(caller: Caller, campaign_id: str, question: MatchupQuestion) -> BattleOdds:
    with reading(caller, campaign_id) as seat:
        battle, rules = line_up(seat, question).battle, seat.rules.war
    return _work_out(caller, question, battle, rules)


def revolt_odds(caller: Caller, domain_id: str, revolt_id: str, asked: Trials) -> BattleOdds:
    with reading(caller, domain_id, by_domain=True) as seat:
        battle, rules = _rising(seat, seat.domain(domain_id), revolt_id), seat.rules.war
    return _work_out(caller, asked, battle, rules)


def revolt_outlook(
    caller: Caller, domain_id: str, revolt_id: str, asked: Trials | None = None, *, with_odds: bool = True
) -> RevoltOutlook:
    """Odds that were not asked for never keep a page from opening, and are the same after a reload."""
    with reading(caller, domain_id, by_domain=True) as seat:
        domain, rules = seat.domain(domain_id), seat.rules
        battle = _rising(seat, domain, revolt_id)
        own = seat.sight.rules_over(domain)
    engaged, revolt = domain.holdings.engaged if own else None, open_revolt(domain, revolt_id)
    defenders, chances = battle.defender.heads, None
    if asked:
        chances = _work_out(caller, asked, battle, rules.war)
    elif with_odds and defenders and len(battle.defender.troops) <= limits.UNITS_A_SIDE:
        with suppress(Busy):
            chances = _work_out(caller, OUTLOOK, battle, rules.war)
    return RevoltOutlook(
        defenders=defenders,
        troops=domain.troops if own else None,
        odds=chances,
        if_it_falls=what_disbands(domain, rules.war) if own and not revolt.disperse else "",
        disperse=revolt.disperse,
        waits_for_gm=rules.realm.revolts == "gm",
        battle_id=engaged.battle_id if engaged else None,
    )


def _work_out(caller: Caller, asked: Trials, battle: Battle, rules: WarRules) -> BattleOdds:
    with slow_work(caller):
        return odds(battle, asked.trials, asked.seed_to_use(), rules, caller.require_waiting)


def _rising(seat: Seat, domain: Domain, revolt_id: str) -> Battle:
    return uprising(as_known(seat, domain), [open_revolt(domain, revolt_id)], seat.rules.war).battle
