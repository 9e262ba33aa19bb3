"""Numbers and names as a report writes them."""

import re
from collections.abc import Sequence


def plural(count: int, noun: str) -> str:
    """Such as "1 catapult" or "1,200 soldiers"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def figure(number: int) -> str:
    """With a true minus sign."""
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return figure(number) if number < 0 else f"+{figure(number)}"


def money(amount: float, signed: bool = False) -> str:
    return f"{'+' * (signed and amount > 0)}{figure(round(amount))}s"


def percent(chance: float) -> str:
    """A chance that is not certain never reads as 0% or 100%."""
    text = f"{round(chance * 100, 2):g}%"
    if 0 < chance < 1:
        return {"0%": "<0.01%", "100%": ">99.99%"}.get(text, text)
    return text


def capitalised(text: str) -> str:
    """Unlike ``str.capitalize``, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def possessive(name: str) -> str:
    return f"{name}’" if name.endswith("s") else f"{name}’s"


def listed(names: Sequence[str]) -> str:
    """Such as "spear, bow and shield"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def excerpt(text: str, most: int = 100) -> str:
    """The beginning of somebody's words, on one line. It ends with a whole word if it can."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most].rsplit(' ', 1)[0].rstrip(',;:.')}…"


def abridged(text: str) -> str:
    """Seeds and commitments are cut short. The page of dice has them whole."""
    return re.sub(r"\b([0-9a-f]{8})[0-9a-f]{56}\b\.?", r"\1…", text)


def duration(seconds: float) -> str:
    days, rest = divmod(int(seconds // 60), 24 * 60)
    hours, minutes = divmod(rest, 60)
    parts = (days, "day"), (hours, "hour"), (minutes if days < 1 else 0, "minute")
    return " ".join(plural(count, unit) for count, unit in parts if count) or "less than a minute"
