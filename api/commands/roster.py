"""A campaign's domains and armies, from a spreadsheet and to one."""

import sys
from functools import partial
from typing import Annotated

import typer

from api.commands import Campaign, fail, opened
from domains.rules.base import limits
from domains.rules.base.wording import plural

commands = typer.Typer()


@commands.command()
def import_roster(
    context: typer.Context,
    campaign: Campaign,
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A CSV or xlsx file. - reads standard input.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be made.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Also show how the sheet is read.")] = False,
    sheet: Annotated[str | None, typer.Option(help="The one sheet of a workbook to read.")] = None,
    headings: Annotated[int | None, typer.Option(min=0, help="The row of headings, or 0 for none.")] = None,
    column: Annotated[list[str] | None, typer.Option(help="B1=Name, or C1= to leave it out.")] = None,
    leave_out: Annotated[list[str] | None, typer.Option(help="A row, such as 7 or Armies!7.")] = None,
    player: Annotated[list[str] | None, typer.Option(help="'Al (away)=Al', or Vacant= for nobody.")] = None,
) -> None:
    """Found domains with their players and armies from a spreadsheet: all of them, or none."""
    from domains.services.campaigns.lookup import campaign_called
    from domains.services.roster.importing import import_roster
    from domains.services.roster.views import ImportOptions, Preview

    data, shown_only = file.read(limits.UPLOAD_BYTES + 1), dry_run or preview
    choices = {"column": column or [], "leave_out": leave_out or [], "player": player or []}
    options = ImportOptions.model_construct(
        None, dry_run=dry_run, preview=preview, sheet=sheet, headings=headings, **choices
    )
    with opened(context) as server:
        run = partial(import_roster, server.operator(), campaign_called(server, campaign), data)
        asks = sys.stdin.isatty() and not shown_only
        for name in run(options.model_copy(update={"dry_run": True})).new_players if asks else ():
            if not typer.confirm(f"Add {name} as a new player?"):
                fail(f"Nothing is imported. Say who that is: --player '{name}=NAME', or '{name}=' for none.")
        made = run(options)
    if isinstance(made, Preview):
        for table in made.tables:
            for cell, heading, holds in zip(table.cells, table.headings, table.holds, strict=True):
                typer.echo(f"Column {cell} “{heading}”: {holds or 'left out'}")
            for row in table.rows:
                typer.echo(f"Row {row.row}{' (left out)' * bool(row.left_out)}: {' | '.join(row.cells)}")
        if made.faults:
            fail("\n".join(made.faults))
    for domain in made.domains:
        ruled = [f"ruled by {domain.ruler}"] * bool(domain.ruler)
        played = f"played by {' and '.join(domain.players) or 'the GMs'}"
        figures = [f"SIZ {domain.siz}", f"{domain.treasury:,}s", *ruled, played, *domain.marks]
        typer.echo("\n  ".join([f"{domain.name}: {', '.join(figures)}", *domain.forces]))
    for remark in made.remarks:
        typer.echo(remark)
    if made.new_players:
        typer.echo(f"New players, whom `margrave link` invites: {', '.join(made.new_players)}.")
    count = plural(made.created, "domain")
    typer.echo(f"This would found {count}. Nothing is changed." if shown_only else f"Founded {count}.")


@commands.command()
def export_roster(context: typer.Context, campaign: Campaign) -> None:
    """Print a campaign's domains and armies as CSV."""
    from domains.services.campaigns.lookup import campaign_called
    from domains.services.roster import exporting

    with opened(context) as server:
        download = exporting.export_roster(server.operator(), campaign_called(server, campaign))
    sys.stdout.buffer.writelines(download.chunks)
