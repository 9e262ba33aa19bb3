"""Outcomes as a line of text: ``tax -0.5; effect "Plague", months 3, growth -2``.

It mirrors their JSON field by field, so a new kind can be read and written with no change here.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from domains.rules.base.mistakes import worded
from domains.rules.base.refusal import Illegal, require_listed
from domains.rules.base.wording import excerpt
from domains.rules.realm.outcomes.vocabulary import DEEPEST, OUTCOMES, Outcome, Outcomes

#: For "domain", "site" and "clock", the names by id.
Names = Mapping[str, Mapping[str, str]]

_SHORT = {"tax_months": "tax", "tax_percent": "tax", "growth_roll": "growth", "unrest_roll": "unrest"}
_SHORT |= {"site_id": "site"}
_KINDS = {_SHORT.get(kind, kind): kind for kind in Outcome.model_fields}
_FIELDS = {short: field for field, short in _SHORT.items() if field not in Outcome.model_fields}
#: The field for which bare text stands, if it is not the name.
_LEADING = {"news": "text", "reveal": "domain_id", "clock": "clock_id", "engines": "engine"}
#: The fields that hold an id, which is written as a name.
_IDS = {("reveal", "domain_id"): "domain", ("payment", "to"): "domain", ("clock", "clock_id"): "clock"}
_IDS |= {("reveal", "site_id"): "site"}

_WORD = r"[^\W\d]\w*"
_TEXT = r'"((?:[^"]|"")*)"(?!")|[“„”]([^“”"]*)[“”"]'
_NUMBER = r"([-+−–]?) ?(\d[\d.,]{0,399}(?<=\d)|\.\d{1,20})(?: ?(%)|s\b)?"
_DEEPEST_BRACKETS = 3


def read_outcomes(text: str, names: Names) -> Outcomes:
    reader = _Reader(text, names)
    given = reader.outcomes(depth=0)
    reader.expect(r"\Z", "a comma before the next term, or a semicolon before the next outcome")
    try:
        return OUTCOMES.validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        steps = [_SHORT.get(step, step) for step in fault["loc"] if isinstance(step, str)]
        place = " ".join(step for step in steps if step not in ("results", "outcomes"))
        raise Illegal(f"{place or 'outcomes'}: {worded(fault)}.") from None


class _Reader:
    def __init__(self, text: str, names: Names) -> None:
        self._text, self._names, self._at = text, names, 0

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(rf"[^\S\n]*+(?P<all>{pattern})", re.IGNORECASE).match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def expect(self, pattern: str, what: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        rest = excerpt(self._text[self._at :], 30)
        raise Illegal(f"{f'At “{rest}”' if rest else 'At the end'}, there should be {what}.")

    def outcomes(self, depth: int) -> list[object]:
        found: list[object] = []
        self.take(r"[\s;]+")
        while word := self.take(_WORD):
            said = word["all"].lower()
            kind = said if said in Outcome.model_fields else _KINDS.get(said, "")
            if not kind:
                require_listed(_KINDS, said[:30], "outcome")
            found.append({kind: self._roll(depth + 1) if kind == "roll" else self._terms(kind, 0)})
            if not self.take(r"[;\n][\s;]*"):
                return found
        self.expect(r"(?=\))|\Z", f"an outcome: {', '.join(_KINDS)}")
        return found

    def _roll(self, depth: int) -> dict[str, object]:
        if depth > DEEPEST:
            raise Illegal(f"There may be at most {DEEPEST} rolls one within another.")
        sides, results = int(self.expect(r"1?d(\d{1,9})\b", "a die, such as d6")[2]), []
        while self.take(r"\s*\("):
            faces = self.expect(r"(\d+(?: ?[-–] ?\d+)?) ?:", "faces and a colon, such as 1-2:")[2]
            results.append({"on": faces, "outcomes": self.outcomes(depth)})
            self.expect(r"\)", "a closing bracket, or a semicolon before the next outcome")
        if not results:
            self.expect(r"\(", "a result in brackets, such as (1-2: siz -1)")
        return {"die": sides, "results": results}

    def _terms(self, of: str, depth: int) -> object:
        """A number by itself is left to the vocabulary's short forms."""
        terms: dict[str, object] = {}
        while True:
            if word := self.take(_WORD):
                field = _FIELDS.get(word["all"].lower(), word["all"].lower())
                value = True if self.take(r"(?=[,;)\n]|\Z)") else self._value(field, depth)
            elif isinstance(value := self._value(of, depth), str):
                field = _LEADING.get(of, "name")
            elif not terms and not depth and not self.take("(?=,)"):
                return value
            else:
                field = "share" if isinstance(value, float) else "count"
            if field in terms:
                raise Illegal(f"{_SHORT.get(of, of)} has its {_SHORT.get(field, field)} twice.")
            terms[field] = self._id_of(_IDS[of, field], str(value)) if (of, field) in _IDS else value
            if not self.take(r",\s*"):
                return terms

    def _value(self, field: str, depth: int) -> object:
        if text := self.take(_TEXT):
            return text[3] if text[2] is None else text[2].replace('""', '"')
        if number := self.take(_NUMBER):
            figure = _figure(number[3], field) * (-1 if number[2] not in ("", "+") else 1)
            if number[4] and field != "tax_percent":
                return float(figure.scaleb(-2))
            return int(figure) if figure.as_tuple().exponent == 0 else float(figure)
        if depth < _DEEPEST_BRACKETS and self.take(r"\(\s*"):
            terms = self._terms(field, depth + 1)
            self.expect(r"\s*\)", "a comma or a closing bracket")
            return terms
        if depth < _DEEPEST_BRACKETS and self.take(r"\[\s*"):
            items = [self._value(field, depth + 1)]
            while self.take(r",\s*"):
                items.append(self._value(field, depth + 1))
            self.expect(r"\s*\]", "a comma or a closing square bracket")
            return items
        words = self.expect(rf"{_WORD}(?: {_WORD})*", "a number, or words between two quotation marks")
        return words["all"].lower()

    def _id_of(self, what: str, name: str) -> str:
        known = self._names.get(what, {})
        ids = [name] if name in known else _called(name, known)
        if len(ids) != 1:
            raise Illegal(
                f"This campaign has {'more than one' if ids else 'no'} {what} called “{name[:120]}”."
            )
        return ids[0]


def _called(name: str, known: Mapping[str, str]) -> list[str]:
    return [key for key, each in known.items() if each.casefold() == name.casefold()]


def _figure(digits: str, field: str) -> Decimal:
    """A comma is a decimal mark, unless it stands before three digits."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits) and field not in ("tax_months", "share", "lose"):
        return Decimal(digits.replace(",", ""))
    if not re.fullmatch(r"\d{0,18}([.,]\d+)?", digits) or re.fullmatch(
        r"[1-9]\d{0,2}(,\d{3}|\.\d\d0)", digits
    ):
        raise Illegal(f"“{digits[:30]}” could be read in more ways than one. Write it like 1500 or 1.5.")
    return Decimal(digits.replace(",", "."))


def write_outcomes(outcomes: Sequence[Outcome], names: Names) -> str:
    return "; ".join(_outcome(each, names) for each in outcomes)


def _outcome(outcome: Outcome, names: Names) -> str:
    if roll := outcome.roll:
        results = (f"({it.on}: {write_outcomes(it.outcomes, names)}".rstrip() + ")" for it in roll.results)
        return f"roll d{roll.die} {' '.join(results)}"
    kind = outcome.kind
    terms = outcome.model_dump(mode="json", exclude_defaults=True)[kind]
    said = _terms(kind, terms, names) if isinstance(terms, dict) else _value(kind, terms, names)
    return f"{_SHORT.get(kind, kind)} {said}"


def _terms(of: str, terms: Mapping[str, Any], names: Names) -> str:
    said = []
    leading = _LEADING.get(of, "name")
    for field, value in sorted(terms.items(), key=lambda term: term[0] != leading):
        if what := _IDS.get((of, field)):
            known = names.get(what, {})
            words = _quoted(known[value] if _called(known.get(value, ""), known) == [value] else value)
        else:
            words = _quoted(value) if field == leading else _value(field, value, names)
        bare = field in (leading, "count", "share")
        said.append(words if bare else f"{_SHORT.get(field, field)} {words}".rstrip())
    return ", ".join(said)


def _value(field: str, value: Any, names: Names) -> str:
    match value:
        case bool():
            return ""
        case str():
            return value if re.fullmatch("[a-z]+( [a-z]+)*", value) else _quoted(value)
        case dict():
            return f"({_terms(field, value, names)})"
        case list():
            return f"[{', '.join(_value(field, each, names) for each in value)}]"
    if field in ("share", "lose"):
        return f"{Decimal(str(value)).scaleb(2).normalize():f}%"
    sign = "+" if field in (*_SHORT, "money", "siz") else ""
    return f"{Decimal(str(value)).normalize():{sign}f}{'%' * (field == 'tax_percent')}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
