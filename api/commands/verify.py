"""Checking dice."""

from typing import Annotated

import typer

from api.commands import fail

commands = typer.Typer()


@commands.command()
def verify(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="A month's dice, saved from the API. - reads standard input."),
    ],
    commitment: Annotated[str | None, typer.Option(help="The commitment that you noted beforehand.")] = None,
) -> None:
    """Check a month's published dice, without the server."""
    import json

    from pydantic import ValidationError

    from domains.rules.base.mistakes import placed
    from domains.rules.dice.published import PublishedDice, discrepancies

    try:
        dice = PublishedDice.model_validate(json.load(file))
    except ValueError as error:
        cause = placed(error.errors()[0]) if isinstance(error, ValidationError) else error
        fail(
            f"This is not a month's dice as GET /campaigns/{{c}}/months/{{month}}/dice gives them ({cause})."
        )
    if faults := discrepancies(dice, commitment):
        fail("\n".join(faults))
    typer.echo(f"The seed matches the commitment, and all {len(dice.rolls)} rolls follow from it.")
    if dice.gm_seed:
        typer.echo(f"So does the GMs' seed, and all {len(dice.gm_rolls)} of its rolls.")
