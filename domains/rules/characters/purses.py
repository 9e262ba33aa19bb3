"""The money that a character starts with, and spends on gear."""

from collections.abc import Mapping, Sequence

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.models import Sheet
from domains.rules.characters.system import SheetT

#: Ruling: for the games that name no starting money. It is the most that any of the others gives.
MOST_STARTING_PURSE = 180


def purse_faults(sheet: Sheet) -> list[str]:
    if sheet.purse <= MOST_STARTING_PURSE:
        return []
    return [f"A character starts with at most {MOST_STARTING_PURSE}s, not {sheet.purse:,}s."]


def price_of(items: Sequence[str], prices: Mapping[str, int]) -> int:
    return sum(row(prices, name, "item") for name in items)


def paid_for(sheet: SheetT, items: Sequence[str], prices: Mapping[str, int], log: Log) -> SheetT:
    price = price_of(items, prices)
    if price > sheet.purse:
        raise Illegal(f"That costs {price:,}s, and the purse holds {sheet.purse:,}s.")
    log.say(f"Buys {', '.join(items)} for {price:,}s.")
    return sheet.changed(purse=sheet.purse - price)
