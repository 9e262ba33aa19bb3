"""The forecast and the adviser for a domain that is only imagined, on the standard rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.commands import fail, json_in
from domains.rules.base import limits

if TYPE_CHECKING:
    from domains.rules.realm.forecast.forecast import Forecast
    from domains.rules.realm.forecast.outlook import Outlook

commands = typer.Typer()

Siz = Annotated[int, typer.Option(min=0, max=20, help="The domain's SIZ now.")]
Treasury = Annotated[int, typer.Option(min=0, max=limits.MONEY, help="Its shillings now.")]
Conscripts = Annotated[int, typer.Option(min=0, max=limits.HEADS, help="The conscripts that it has.")]
Soldiers = Annotated[int, typer.Option(min=0, max=limits.HEADS, help="The soldiers that it has.")]
Kit = Annotated[
    list[str] | None, typer.Option(help="What they all carry, such as spear. Give it once for each item.")
]
Months = Annotated[int, typer.Option(min=1, max=limits.FORECAST_MONTHS, help="How far to look.")]


@commands.command()
def forecast(
    siz: Siz,
    focus: Annotated[str | None, typer.Option(help="The focus of every month.")] = None,
    extra_focus: Annotated[str | None, typer.Option(help="What Funding pays for.")] = None,
    plan: Annotated[Path | None, typer.Option(help="A plan's JSON file. - reads standard input.")] = None,
    treasury: Treasury = 0,
    conscripts: Conscripts = 0,
    soldiers: Soldiers = 0,
    kit: Kit = None,
    months: Months = 12,
) -> None:
    """Forecast a focus or a plan on the standard rules, without the server."""
    from pydantic import TypeAdapter, ValidationError

    from domains.rules.base.mistakes import placed
    from domains.rules.realm.forecast.forecast import forecast_plan
    from domains.rules.realm.plans import Plan

    if bool(focus) == bool(plan) or (extra_focus and not focus):
        fail("Give either --focus, with --extra-focus for Funding, or --plan.")
    try:
        if plan:
            tried = TypeAdapter(Plan).validate_json(json_in(plan))
        else:
            step = {"focus": str(focus).lower(), "extra_focus": extra_focus and extra_focus.lower()}
            tried = TypeAdapter(Plan).validate_python({"sequence": [step]})
    except ValidationError as error:
        # An option is named without its place in the sequence that was made of it.
        faults = (each if plan else {**each, "loc": each["loc"][2:]} for each in error.errors())
        fail("\n".join(map(placed, faults)))
    _show(forecast_plan(_outlook(siz, treasury, conscripts, soldiers, kit), tried, months))


@commands.command()
def advise(
    siz: Siz,
    reach: Annotated[
        int | None, typer.Option(min=1, max=20, help="A SIZ to reach, in place of money.")
    ] = None,
    treasury: Treasury = 0,
    conscripts: Conscripts = 0,
    soldiers: Soldiers = 0,
    kit: Kit = None,
    months: Annotated[
        int | None,
        typer.Option(min=1, max=limits.FORECAST_MONTHS, help="How far to look: 12, or with --reach 120."),
    ] = None,
    safe: Annotated[bool, typer.Option("--safe", help="Never risk a revolt.")] = False,
) -> None:
    """Advise the focus for the most money, or to reach a SIZ, on the standard rules, without the server."""
    from domains.rules.base.refusal import Illegal
    from domains.rules.realm.forecast import adviser

    try:
        outlook = _outlook(siz, treasury, conscripts, soldiers, kit)
        advice = adviser.advise(outlook, adviser.Goal.of(months, reach, safe))
    except Illegal as refusal:
        fail(str(refusal))
    typer.echo(advice.best.text)
    _list("Runners-up", [each.text for each in advice.runners_up])
    _list("Assumptions", advice.assumptions)


def _outlook(siz: int, treasury: int, conscripts: int, soldiers: int, kit: list[str] | None) -> "Outlook":
    from domains.rules.base.refusal import Illegal
    from domains.rules.battle.rules import kit_price
    from domains.rules.battle.troops import Tier, Unit
    from domains.rules.realm.domain import Domain, Holdings
    from domains.rules.realm.forecast.outlook import Outlook
    from seeds.rulebook import standard_rulebook

    rules, carried = standard_rulebook(), tuple(each.lower() for each in kit or ())
    if carried and not conscripts + soldiers:
        fail("--kit needs --conscripts or --soldiers to carry it.")
    try:
        kit_price(carried, rules.war)
    except Illegal as refusal:
        fail(str(refusal))
    heads = {Tier.CONSCRIPT: conscripts, Tier.SOLDIER: soldiers}
    units = tuple(Unit(tier, tier, tier, count, carried) for tier, count in heads.items() if count)
    return Outlook(Domain("domain", "The domain", siz, treasury, holdings=Holdings(units)), 1, rules, rules)


def _show(found: "Forecast") -> None:
    last = found.by_month[-1]
    typer.echo(f"{found.plan}\nThe chance of losing the domain is {found.lost}.")
    typer.echo("The other figures suppose that every revolt is put down.")
    typer.echo(f"\nMonth    Lost  Mean SIZ {'Income':>17} {'Treasury':>17}  Revolts")
    for each in found.by_month:
        if last.month <= 24 or each.month % 12 == 0 or each is last:
            money = f"{each.mean_income:16,.2f}s {each.mean_treasury:16,.2f}s"
            figures = f"{each.chance_lost:7.1%} {each.mean_siz:9.4f} {money}"
            typer.echo(f"{each.month:5} {figures} {each.mean_revolts:8.2f}")
    likely = [f"SIZ {siz:2}: {chance:7.2%}" for siz, chance in last.siz.items() if chance >= 0.00005]
    _list(f"After month {last.month}", likely)
    if margins := found.margins:
        spread = f"mean SIZ ±{margins.mean_siz:.3f}", f"income ±{margins.mean_income:,.0f}s"
        _list("Margins, 19 times in 20", [*spread, f"treasury ±{margins.mean_treasury:,.0f}s"])
    _list("Assumptions", found.assumptions)


def _list(heading: str, lines: list[str]) -> None:
    if lines:
        typer.echo("\n  ".join([f"\n{heading}:", *lines]))
