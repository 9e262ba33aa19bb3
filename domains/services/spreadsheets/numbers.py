"""Numbers and money as people write them."""

import re
from collections.abc import Callable
from fractions import Fraction

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.services.spreadsheets.findings import quoted

#: Whole numbers stay ints, which are many times faster.
Exact = int | Fraction

SHILLING, GUILDER = 1, 100
_COINS: dict[str, Exact] = {
    **dict.fromkeys(("g", "guilder", "guilders"), GUILDER),
    **dict.fromkeys(("s", "shilling", "shillings"), SHILLING),
    **dict.fromkeys(("p", "penny", "pennies", "pence"), Fraction(1, 10)),
}
_LONGEST = 60

_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.'’ ])(?:\d{2,3}(?P=mark))*\d{3}|\d+)"
    r"(?:(?!(?P=mark))[.,](?P<part>\d+))?"
)
_POINT_AND_THREE = re.compile(r"[1-9]\d{0,2}\.\d{3}")
#: As guilders, this is whole shillings whether its comma marks thousands or decimals.
_COMMA_EITHER_WAY = re.compile(r"[1-9]\d{0,2},(?!000)\d\d0")
_SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?e\+?(\d{1,2})")
_COIN = re.compile(r"(\d(?:[\d,.'’ ]*\d)?) ?([a-z]+)\.?(?:[ ,+]+(?:and )?|(?=\d)|$)")


def whole_number(text: str, least: int, most: int, times: int = 1) -> int:
    number = int(text) if text.isdecimal() and len(text) < _LONGEST else _number(_tidied(text))
    if number is None or (number := number * times).denominator != 1 or not least <= number <= most:
        raise Illegal(f"{quoted(text)} is not a whole number from {least:,} to {most // times:,}.")
    return int(number)


def shillings(text: str, coin: int = SHILLING) -> int:
    """``coin`` is what a bare number counts."""
    tidied = _tidied(text)
    if tidied.startswith(("-", "−", "(")):
        raise Illegal(f"{quoted(text)} is a debt, and a treasury is never below 0s.")
    bare = _count_of(coin, tidied)
    amount = _coins(tidied) if bare is None else bare * coin
    if amount is None:
        raise Illegal(f"{quoted(text)} is not a sum of money. Write it as 3000, 3,000s or 12g 50s.")
    if amount.denominator != 1:
        raise Illegal(f"{quoted(text)} is not whole shillings. Round it up or down.")
    if amount > limits.MONEY:
        raise Illegal(f"A treasury holds at most {limits.MONEY:,}s.")
    return int(amount)


def with_sign(read: Callable[[str], int], text: str) -> int:
    """``read`` takes what follows any minus sign."""
    figure = text.strip()
    return -read(figure[1:]) if figure.startswith(("-", "−")) else read(figure)


def _tidied(text: str) -> str:
    """An apostrophe in front is how a spreadsheet is told to keep a figure as text."""
    return " ".join(text.lower().split()).removeprefix("'").removeprefix("+")


def _count_of(coin: Exact | None, text: str) -> Exact | None:
    if coin == GUILDER and _COMMA_EITHER_WAY.fullmatch(text):
        raise Illegal(
            f"{quoted(text)} guilders could mean {text.replace(',', '')}g or "
            f"{float(text.replace(',', '.')):g}g. Write one of those."
        )
    return _number(text)


def _number(text: str) -> Exact | None:
    if len(text) > _LONGEST:
        return None
    if _POINT_AND_THREE.fullmatch(text):
        raise Illegal(
            f"{quoted(text)} could mean {int(text.replace('.', '')):,} or {float(text):g}. "
            "Write it without the point."
        )
    if found := _SCIENTIFIC.fullmatch(text):
        first, rest, power = found.groups("")
        if len(rest) >= int(power):
            return Fraction(int(first + rest), 10 ** (len(rest) - int(power)))
        raise Illegal(f"{quoted(text)} may have lost digits. Format the column as numbers and save again.")
    if not (found := _NUMBER.fullmatch(text)):
        return None
    whole, part = int(found["whole"].replace(found["mark"] or " ", "")), found["part"]
    return whole + Fraction(int(part), 10 ** len(part)) if part else whole


def _coins(text: str) -> Exact | None:
    """Such as "12g 50s". No coin may come twice."""
    counted: dict[Exact, Exact] = {}
    position = 0
    while len(text) <= _LONGEST and (found := _COIN.match(text, position)):
        coin = _COINS.get(found[2])
        number = _count_of(coin, found[1])
        if coin is None or number is None or coin in counted:
            return None
        counted[coin], position = number * coin, found.end()
    return sum(counted.values()) if counted and position == len(text) else None
