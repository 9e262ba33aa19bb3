"""Outcomes for a test: one of each kind, and dating them as an answer to a petition does."""

from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.services.core.transactions import writing
from domains.services.outcomes.dating import cancel_dated, date_outcomes


def one_of_each(other_id):
    return [
        {"money": -200},
        {"tax_months": 0.5},
        {"siz": 1},
        {"effect": {"name": "Toll", "months": 2, "payment": {"to": other_id, "amount": 5}}},
        {"troops": {"name": "Dwarves", "count": 40, "tier": "soldier", "kit": ["axe"]}},
        {"troops": -0.25},
        {"revolt": {"share": 0.01, "disperse": True}},
        {"attack": {"name": "Goblins", "count": 60, "engines": [{"engine": "catapult", "count": 1}]}},
        {"damage": {"wall": 2, "days": 5}},
        {"reveal": other_id},
        {"news": {"text": "A comet is seen.", "to": "everybody"}},
        {"roll": {"die": 6, "results": {"1-3": [{"money": 7}], "6": [{"news": "Ravens"}]}}},
    ]


def date(table, domain_id, month, outcomes):
    """Returns their id."""
    with writing(table.web.server.caller(table.gm.token), table.id) as seat:
        return date_outcomes(seat, domain_id, month, OUTCOMES.validate_python(outcomes))


def cancel(table, scheduled_id):
    with writing(table.web.server.caller(table.gm.token), table.id) as seat:
        return cancel_dated(seat, scheduled_id)
