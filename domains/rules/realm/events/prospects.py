"""What a dilemma's rulers may know beforehand: each option's price and result, and whether they can pay."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.domain import UNKNOWN_DOMAIN, Domain, Holdings
from domains.rules.realm.effects.payments import make_payments
from domains.rules.realm.events.rows import Option, takes_money
from domains.rules.realm.events.words import outcomes_for
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import carry_out_focuses, pay_train_and_build
from domains.rules.realm.outcomes.foresight import Foreseen, domains_named, foresee_own
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import News, Outcome
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.treaties.tribute import assessed
from domains.rules.realm.world import World

_DISCOVERY = Outcome(news=News(text="Word may come of a place that you do not know."))
_SURVEY = Outcome(news=News(text="More of the map may become known."))


def known_result(
    option: Option, domain: Domain, tax: int, names: Mapping[str, str], month: int, rules: Rulebook
) -> list[Foreseen]:
    """All but its price, by today's figures. It spoils no news, and names no clock and no unknown domain."""
    besides_the_price = [each for each in outcomes_for(option.outcomes, domain) if not takes_money(each)]
    outcomes = tuple(_told_beforehand(besides_the_price))
    others = {key: Domain(key, names.get(key, UNKNOWN_DOMAIN), siz=1) for key in domains_named(outcomes)}
    world = World(others | {domain.id: unhindered(domain)})
    return foresee_own(world, Fate(domain.id, outcomes, tax=tax, drawn=True), month, rules)


def unhindered(domain: Domain) -> Domain:
    """A copy on which outcomes are told in full, whatever today's treasury or battle at the table."""
    return replace(domain, treasury=limits.MONEY // 2).with_holdings(engaged=None)


def _told_beforehand(outcomes: Sequence[Outcome]) -> Iterator[Outcome]:
    for outcome in outcomes:
        if roll := outcome.roll:
            results = [
                each.model_copy(update={"outcomes": tuple(_told_beforehand(each.outcomes))})
                for each in roll.results
            ]
            if any(each.outcomes for each in results):
                yield outcome.model_copy(update={"roll": roll.model_copy(update={"results": results})})
        elif outcome.reveal and (outcome.reveal.hexes or outcome.reveal.within):
            yield _SURVEY
        elif outcome.reveal:
            yield _DISCOVERY
        elif not (outcome.news or outcome.clock):
            yield outcome


def payees(domain: Domain) -> list[str]:
    """The ids of those that it pays at a close."""
    by_effects = [each.payment.to for each in domain.holdings.effects if each.payment]
    return by_effects + [each.payee_id for each in domain.holdings.tributes]


def treasury_at_the_close(world: World, domain_id: str, month: int, rules: Rulebook) -> int:
    """After its focus, payments, tribute, upkeep and building. No war is counted, nor what others owe it."""
    clerk, domain = Clerk(month, rules, SeededDice(b"")), world.domains[domain_id]
    domain = assessed(domain, domain.holdings.tributes, clerk)
    orders = {domain_id: order} if (order := world.orders.get(domain_id)) else {}
    alone = carry_out_focuses(World({domain_id: domain}, orders), clerk)
    paid = map(world.domains.get, payees(domain))
    together = alone.with_domains(replace(each, treasury=0, holdings=Holdings()) for each in paid if each)
    return pay_train_and_build(make_payments(together, clerk), clerk).domains[domain_id].treasury
