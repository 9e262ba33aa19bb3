"""One exchange of Deadly Weapons, for a table whose own game decides the hit."""

from domains.rules.characters.log import Line
from domains.rules.characters.systems.deadly_weapons.exchange import Exchange
from domains.rules.characters.systems.deadly_weapons.requests import DeadlyBlow
from domains.rules.characters.systems.deadly_weapons.system import DeadlyWeapons
from domains.rules.characters.systems.deadly_weapons.tables import DeadlyTables
from domains.rules.realm.journal.wording import characters as told
from domains.services.characters.log import rolling
from domains.services.characters.play import Rolling
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command


class AskedExchange(Rolling):
    blow: DeadlyBlow


class Exchanged(View):
    result: Exchange
    log: list[Line]


@campaign_command(Who.MEMBER)
def roll_exchange(seat: Seat, asked: AskedExchange) -> Exchanged:
    rules = seat.rules.characters
    with rolling(seat, asked.dice) as log:
        result = DeadlyWeapons(rules, rules.table(DeadlyTables)).exchange(asked.blow, log)
    rolled = told.exchanged(log.sentences, log.rolls, typed_in=log.physical)
    seat.clerk.note(None, rolled, reason=asked.reason)
    return Exchanged(result=result, log=log.lines)
