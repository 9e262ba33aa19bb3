"""The rules that a ruler needs beside the order form."""

from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query

_KINDS_OF_KIT = {
    "Weapon": "melee",
    "Missiles": "missiles",
    "Armour": "armour",
    "Shield": "shields",
    "Mount": "mounts",
}


class MonthTerms(View):
    default_focus: str
    revolts_wait_for_gm: bool
    kit: dict[str, dict[str, int]]
    """Prices a head, by kind of kit and name."""


@campaign_query(Who.MEMBER)
def month_terms(seat: Seat) -> MonthTerms:
    realm, table = seat.rules.realm, seat.rules.war.kit
    prices = table.prices
    kit = {
        kind: {name: prices[name] for name in getattr(table, field)} for kind, field in _KINDS_OF_KIT.items()
    }
    return MonthTerms(default_focus=realm.default_focus, revolts_wait_for_gm=realm.revolts == "gm", kit=kit)
