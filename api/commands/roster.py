"""A campaign's domains and armies, from a spreadsheet and to one."""

import sys
from typing import Annotated

import typer

from api.commands import Campaign, opened
from domains.rules import limits
from domains.rules.wording import plural

commands = typer.Typer()


@commands.command()
def import_roster(
    context: typer.Context,
    campaign: Campaign,
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A CSV or xlsx file. - reads standard input.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be made.")] = False,
    sheet: Annotated[str, typer.Option(help="The one sheet of a workbook to read.")] = "",
) -> None:
    """Found domains with their players and armies from a spreadsheet: all of them, or none."""
    from domains.services.lookup import campaign_called
    from domains.services.roster import importing

    data = file.read(limits.UPLOAD_BYTES + 1)
    options = importing.ImportOptions(dry_run=dry_run, sheet=sheet or None)
    with opened(context) as server:
        made = importing.import_roster(server.operator(), campaign_called(server, campaign), data, options)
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
    typer.echo(f"This would found {count}. Nothing is changed." if dry_run else f"Founded {count}.")


@commands.command()
def export_roster(context: typer.Context, campaign: Campaign) -> None:
    """Print a campaign's domains and armies as CSV."""
    from domains.services.lookup import campaign_called
    from domains.services.roster import exporting

    with opened(context) as server:
        download = exporting.export_roster(server.operator(), campaign_called(server, campaign))
    sys.stdout.buffer.writelines(download.chunks)
