"""The exact odds of one roll in any system: the request and reply of ``POST /odds/roll``."""

from pydantic import ConfigDict

from domains.rules.base.fields import Name
from domains.rules.characters.models import Model, parse
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.dice.odds import Odds


class RollRequest(Model):
    """``system``, and beside it the fields of that system's ``odds_model``."""

    model_config = ConfigDict(extra="allow")

    system: Name


def roll_odds(rules: CharacterRules, request: RollRequest) -> Odds:
    system = rules.system(request.system)
    return system.roll_odds(parse(system.odds_model, request.model_extra))
