"""A campaign's map, from a file and to one."""

import sys
from typing import Annotated

import typer

from api.commands import Campaign, opened
from domains.rules.base import limits
from domains.rules.base.wording import plural

commands = typer.Typer()


@commands.command()
def import_map(
    context: typer.Context,
    campaign: Campaign,
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="The map's file. - reads standard input.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be made.")] = False,
    word: Annotated[list[str] | None, typer.Option(help="What a word means, as in moor=hills.")] = None,
    secret_sites: Annotated[bool, typer.Option("--secret-sites", help="Make all its sites secret.")] = False,
    remove_left_over: Annotated[
        bool,
        typer.Option("--remove-left-over", help="Remove what only earlier files had."),
    ] = False,
    sheet: Annotated[str | None, typer.Option(help="The one sheet of a workbook to read.")] = None,
) -> None:
    """Begin or replace a map from a Text Mapper, Worldographer, CSV or xlsx file."""
    from domains.services.campaigns.lookup import campaign_called
    from domains.services.map.imports.importing import import_map
    from domains.services.map.imports.views import MapImportOptions

    options = MapImportOptions.model_construct(
        None,
        dry_run=dry_run,
        word=word or [],
        secret_sites=secret_sites,
        remove_left_over=remove_left_over,
        sheet=sheet,
    )
    with opened(context) as server:
        campaign_id = campaign_called(server, campaign)
        made = import_map(server.operator(), campaign_id, file.read(limits.UPLOAD_BYTES + 1), options)
    for each in made.words:
        typer.echo(f"{each.word} × {each.count:,}: {each.reading}")
    for site in made.sites:
        typer.echo(f"{site.hex} {site.name}: {'secret ' * site.secret}{site.kind}")
    for text in (*made.remarks, *made.changes, *made.warnings):
        typer.echo(text)
    what = f"a map of {made.columns:,} by {made.rows:,}, with {plural(len(made.sites), 'new site')}"
    typer.echo(f"This would import {what}. Nothing is changed." if dry_run else f"Imported {what}.")


@commands.command()
def export_map(context: typer.Context, campaign: Campaign) -> None:
    """Print a campaign's map as CSV."""
    from domains.services.campaigns.lookup import campaign_called
    from domains.services.map.reading import export_map

    with opened(context) as server:
        download = export_map(server.operator(), campaign_called(server, campaign))
        sys.stdout.buffer.writelines(download.chunks)
