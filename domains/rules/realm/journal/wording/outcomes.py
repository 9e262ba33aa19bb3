"""What outcomes do. A line never says where one came from, so open books give away no petition."""

from collections.abc import Sequence

from domains.rules.base.wording import plural
from domains.rules.battle.troops import Unit
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.army import describe
from domains.rules.realm.journal.wording.battles import RollCall, roll_call

_MONTHS = {
    0.25: "a quarter of a month’s",
    0.5: "half a month’s",
    0.75: "three quarters of a month’s",
    1: "a month’s",
}


@event("outcome")
def money_moved(amount: int, due: int, months: float) -> str:
    """``months`` is 0 unless the sum was reckoned in tax."""
    tax = f", {_MONTHS.get(abs(months), f'{abs(months):g} months’')} tax" if months else ""
    if not due:
        return f"The treasury is unchanged, as 0s is all that it comes to{tax}."
    if amount == due:
        return f"The treasury {'gains' if due > 0 else 'loses'} {abs(due):,}s{tax}."
    if amount:
        return f"The treasury loses {-amount:,}s, all that it has, of {-due:,}s{tax}."
    return f"The treasury is empty, and loses none of {-due:,}s{tax}."


@event("outcome")
def resized(before: int, siz: int) -> str:
    if siz == before:
        return f"SIZ stays at {siz}, and can go no {'higher' if siz else 'lower'}."
    return f"SIZ {'rises' if siz > before else 'drops'} from {before} to {siz}."


@event("army")
def troops_joined(unit: Unit) -> str:
    return f"The army gains {describe(unit)}."


@event("army")
def troops_lost(losses: RollCall, at_home: int) -> str:
    if not losses:
        return "None of the troops at home is lost." if at_home else "There are no troops at home to lose."
    return f"Lost from the {at_home:,} at home: {roll_call(losses)}."


@event("revolt")
def rebels_rose(rebels: int, fought_in: int | None, disperse: bool) -> str:
    """``fought_in`` is None where revolts wait for the GM."""
    when = f" They attack at the close of month {fought_in}." if fought_in else ""
    then = " Even if they win, they will disperse." if disperse else ""
    return f"A revolt of {plural(rebels, 'rebel')} breaks out.{when}{then}"


@event("raid")
def raiders_came(raiders: Unit, defenders: int, wall: str | None) -> str:
    behind = f" behind a {wall} wall" if wall else ""
    against = f"{plural(defenders, 'defender')}{behind}" if defenders else "no defenders"
    return f"A raid by {describe(raiders)} meets {against}."


@event("wall")
def wall_harmed(material: str, lost: int, left: int, hp: int) -> str:
    if not lost:
        return f"The {material} wall is breached already."
    state = f"has {left} of its {hp} left" if left else "is breached"
    return f"The {material} wall loses {lost} HP, and {state}."


@event("wall")
def no_wall_to_harm() -> str:
    return "There is no wall to harm."


@event("construction")
def projects_set_back(days_lost: Sequence[tuple[str, int]]) -> str:
    if not days_lost:
        return "There is no unfinished work to set back."
    each = (f"{name} by {plural(days, 'day')}" for name, days in days_lost)
    return f"Work is set back: {', '.join(each)}."


@event("news", Audience.PUBLIC)
def revealed(name: str) -> str:
    return f"Word spreads of {name}, which was unknown until now."


@event("outcome", Audience.RULERS)
def learned_of(domain: Mention) -> str:
    return f"Word comes of {domain}."


@event("correction", Audience.GM)
def revealed_to(name: str, players: Sequence[str]) -> str:
    return f"{name} becomes known to {' and '.join(players) or 'no further player'}."


@event("correction", Audience.GM)
def known_already(name: str) -> str:
    return f"{name} is not hidden, so there is nothing to reveal."


@event("news", Audience.PUBLIC)
def proclaimed(text: str) -> str:
    return text


@event("outcome", Audience.RULERS)
def confided(text: str) -> str:
    return text


@event("outcome")
def rolled(sides: int, face: int) -> str:
    return f"A d{sides} is rolled, and shows {face}."


@event("outcome")
def rolled_apart(sides: int, face: int, label: str, seed: str) -> str:
    """With dice that are not the month's."""
    return rolled(sides, face).text + (f" Its label is {label}, and its seed {seed}." if seed else "")


def on_faces(sides: int, faces: range, anything: bool) -> str:
    shown = f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else faces[0]
    return f"If a d{sides} shows {shown} ({100 * len(faces) / sides:.3g}%){':' if anything else ', nothing.'}"


@event("outcome", Audience.GM)
def dropped(kind: str, cause: str, source: str = "") -> str:
    """``kind`` is blank if all of a fate's outcomes are dropped."""
    if kind:
        return f"The outcome “{kind}”{f' of {source}' if source else ''} is dropped. {cause}"
    return f"{f'The outcomes of {source}' if source else 'Dated outcomes'} are dropped. {cause}"


@event("outcome", Audience.GM)
def dated(month: int, count: int) -> str:
    return f"The GM dates {plural(count, 'outcome')} for the close of month {month}."


@event("outcome", Audience.GM)
def called_off(month: int) -> str:
    return f"The GM calls off what was dated for the close of month {month}."


@event("outcome", Audience.RULERS)
def came_to_pass(text: str) -> str:
    return text
