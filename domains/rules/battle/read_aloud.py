"""A battle report in words that a GM can read to the table.

It is in the past tense, whose verbs suit a side called Ashford and one called Bandits alike.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from domains.rules.base.wording import figure, possessive, signed
from domains.rules.battle import report as record
from domains.rules.battle.results import Standing
from domains.rules.characters.fight import Side

#: What a line of a round tells of: whose turn it is, what was tried, or the harm that it did.
Part = Literal["turn", "deed", "hit"]

_MANNERS = {record.Manner.MELEE: "Melee", record.Manner.MISSILE: "Shot", record.Manner.ENGINE: "Engine shot"}
_FATES = {
    record.Fate.BROKE: "broken and disbanded",
    record.Fate.WIPED_OUT: "wiped out",
    record.Fate.OUT_OF_THE_FIGHT: "out of the fight",
    record.Fate.SLAIN: "slain",
}


def read_aloud(report: record.Report, standing: Standing | None = None) -> str:
    """Plain text, with a blank line between rounds. Names are as users typed them."""
    parts = [opening_lines(report), *(_indented(report, played) for played in report.rounds)]
    if report.next_round:
        parts.append([f"This report is too long for one part. It goes on from round {report.next_round}."])
    elif report.ending:
        parts.append([closing_line(report), *(afterwards(report, standing) if standing else ())])
    return "\n\n".join("\n".join(lines) for lines in parts)


def opening_lines(report: record.Report) -> list[str]:
    lines = []
    for lineup in (report.attacker, report.defender):
        lines.append(f"{lineup.name} fielded {'; '.join(map(_entrant, lineup.entrants)) or 'nobody'}.")
        if lineup.commander:
            lines.append(f"{lineup.commander} commanded.")
        lines.extend(
            f"The {each.engine} battery ({each.count:,}) took no part: there was no money for its shots."
            for each in lineup.idle
        )
    if (wall := report.wall) and wall.hp:
        lines.append(f"A {wall.material} wall stood between them: {wall.hp} HP, Armour {wall.armour}.")
    elif wall and wall.flown_over:
        lines.append(f"{report.attacker.name} flew over the {wall.material} wall.")
    elif wall:
        lines.append(f"The {wall.material} wall did not count: it was breached or had too few defenders.")
    if report.first_roll and report.first:
        lines.append(f"The d6 showed {report.first_roll}: {report.lineup(report.first).name} went first.")
    if report.rounds_fought and not report.first:
        lines.append("The rounds cannot be told: an earlier release fought them, and kept only the result.")
    return lines


def round_title(played: record.RoundReport) -> str:
    return f"Round {played.number}{', approach' if played.approach else ''}"


def round_lines(report: record.Report, played: record.RoundReport) -> Iterator[tuple[Part, str]]:
    for turn in played.turns:
        name, deeds = report.lineup(turn.side).name, list(_turn(turn))
        yield "turn", f"{possessive(name)} turn:" if deeds else f"{name} made no attack."
        yield from deeds


def _indented(report: record.Report, played: record.RoundReport) -> list[str]:
    lines = (line if part == "turn" else f"  {line}" for part, line in round_lines(report, played))
    return [round_title(played), *lines]


def closing_line(report: record.Report) -> str:
    """How the battle ended, in one line."""
    if report.victor:
        winner, loser = report.lineup(report.victor), report.lineup(report.victor.enemy)
        cause = "retreated" if report.ending is record.Ending.RETREAT else "had no unit left"
        engines = loser.idle or any(entrant.engine for entrant in loser.entrants)
        spoils = " and captured the engines" if engines else ""
        return f"{loser.name} {cause}. {winner.name} won{spoils}."
    kept = f"It was a draw, and {report.lineup(Side.DEFENDER).name} kept the ground."
    if report.ending is record.Ending.NO_ENGINES:
        lack = "money for the shots" if report.attacker.idle else "engines"
        return f"{report.attacker.name} had no {lack} to breach the wall. {kept}"
    if report.ending is record.Ending.OUT_OF_ROUNDS:
        return f"Nobody had won after {report.rounds_fought} rounds. {kept}"
    return "The battle goes on."


def afterwards(report: record.Report, standing: Standing) -> Iterator[str]:
    """A line for each side's casualties, and one for its stragglers."""
    for side in Side:
        name, units = report.lineup(side).name, standing.force(side).units
        if dead := [f"{it.name} {it.casualties:,}" for it in units if it.casualties]:
            yield f"{possessive(name)} casualties after the battle: {', '.join(dead)}."
        if fled := [f"{it.name} {it.stragglers:,}" for it in units if it.stragglers]:
            yield f"{possessive(name)} stragglers, who got away unarmed: {', '.join(fled)}."


def _entrant(entrant: record.Entrant) -> str:
    if entrant.engine:
        return f"{entrant.name} ({entrant.count:,})"
    figures = f"{entrant.hp} HP, STR {entrant.strength}, Armour {entrant.armour}"
    return f"{entrant.name} ({entrant.count:,}: {figures})"


def _turn(turn: record.TurnReport) -> Iterator[tuple[Part, str]]:
    if turn.wall:
        yield from _wall_hit(turn.wall)
    for hit in turn.hits:
        yield from (("deed", _attack(attack, hit)) for attack in hit.attacks)
        yield "hit", " ".join(_hit(hit))
    for futile in turn.futile:
        who = f"{futile.attacker} against {futile.target}"
        needed = futile.engines_needed
        came_of_it = f"it held its fire. {needed:,} engines would be needed" if needed else "no effect"
        yield "deed", f"{who}: outnumbered by more than {futile.odds} to 1, {came_of_it}."


def _wall_hit(hit: record.WallHit) -> Iterator[tuple[Part, str]]:
    for volley in hit.volleys:
        roll = _roll(volley.dice, volley.impaired, volley.enhanced)
        yield "deed", f"Engine shot, {volley.battery} at the wall: {roll}."
    highest = max(die.face for volley in hit.volleys for die in volley.dice)
    terms = _terms((hit.ganging_up, "for further engines"), (-hit.armour, "for Armour"))
    harm = f" HP {hit.hp_before} to {hit.hp_after}." if hit.damage else ""
    yield "hit", f"Hit on the wall: {highest}{terms}, so {hit.damage or 'no'} damage.{harm}"
    if not hit.hp_after:
        yield "hit", "The wall was breached!"


def _attack(attack: record.Attack, hit: record.Hit) -> str:
    strength = f"{attack.heads:,}"
    if attack.engines:
        strength = f"{attack.engines:,}, counting as {strength} heads"
    who = f"{attack.attacker} ({strength}) against {hit.target} ({hit.before.heads:,})"
    terms = _terms(
        (attack.numbers, "for numbers"),
        (attack.against_individual, "against an individual"),
        (-attack.armour, "for Armour"),
    )
    total = f"{terms}, making {figure(attack.result)}" if terms else ""
    return f"{_MANNERS[attack.manner]}, {who}: {_roll(attack.dice, attack.impaired, attack.enhanced)}{total}."


def _hit(hit: record.Hit) -> Iterator[str]:
    best = figure(max(attack.result for attack in hit.attacks))
    made = len(hit.attacks) + hit.attacks_left_out
    if hit.attacks_left_out:
        best += f" of {made:,} attacks"
    sums = f"best result {best}{_terms((hit.ganging_up, 'for ganging up'))}, so " if made > 1 else ""
    yield f"Hit on {hit.target}: {sums}{hit.damage or 'no'} damage."
    if hit.after.hp < hit.before.hp:
        yield f"HP {hit.before.hp} to {hit.after.hp}."
    if hit.after.strength < hit.before.strength:
        yield f"STR {hit.before.strength} to {hit.after.strength}."
    if hit.strength_save:
        yield _save("STR", hit.strength_save)
    if hit.fate in (record.Fate.HALVED, record.Fate.BROKE):
        yield f"Halved to {hit.before.heads // 2:,}."
    if hit.wil_save:
        yield _save("WIL", hit.wil_save)
    if hit.fate in _FATES:
        yield f"{hit.target}: {_FATES[hit.fate]}!"


def _save(ability: str, save: record.Save) -> str:
    return f"{ability} save: {save.face} against {save.score}, {'passed' if save.passed else 'failed'}."


def _roll(dice: Sequence[record.Die], impaired: bool, enhanced: bool) -> str:
    edge = "Impaired, " if impaired else "Enhanced, " if enhanced else ""
    if impaired and enhanced:
        edge = "Impaired and Enhanced cancel, "
    kept = f", keeping {max(die.face for die in dice)}" if dice[1:] else ""
    return edge + ", ".join(f"d{die.sides} showed {die.face}" for die in dice) + kept


def _terms(*terms: tuple[int, str]) -> str:
    return "".join(f", {signed(amount)} {why}" for amount, why in terms if amount)
