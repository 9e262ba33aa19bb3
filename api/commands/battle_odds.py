"""Battle odds without a server."""

from pathlib import Path
from typing import Annotated

import typer

from api.commands import fail, json_in

commands = typer.Typer()


@commands.command()
def odds(file: Annotated[Path, typer.Argument(help="JSON, as POST /odds/battle takes it.")]) -> None:
    """Print the odds of a battle, without the server."""
    from pydantic import ValidationError

    from domains.rules.base.mistakes import placed
    from domains.rules.base.refusal import Illegal
    from domains.rules.battle.odds import odds as work_out
    from domains.services.battles.odds import OddsQuestion
    from seeds.rulebook import standard_rulebook

    try:
        question = OddsQuestion.model_validate_json(json_in(file))
        rules = standard_rulebook().war
        found = work_out(question.to_battle(), question.trials, question.seed_to_use(), rules)
    except ValidationError as error:
        fail("\n".join(map(placed, error.errors())))
    except Illegal as refusal:
        fail(str(refusal))
    for result in ("attacker", "defender", "draw"):
        chance, margin = getattr(found.odds, result), getattr(found.margin, result)
        typer.echo(f"{result.title()}: {chance:.1%} ± {margin:.1%}")
    typer.echo(f"Rounds: {found.mean_rounds:.1f} on average, over {found.trials:,} trials")
    if found.breach is not None:
        typer.echo(f"Breach: {found.breach:.1%}")
    for side, losses in (("attacker", found.attacker_losses), ("defender", found.defender_losses)):
        for unit in losses:
            typer.echo(f"Mean losses of {unit.name} ({side}): {unit.mean_losses:,.1f} of {unit.count:,}")
    for remark in found.remarks:
        typer.echo(remark)
