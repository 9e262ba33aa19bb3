"""A campaign as one file, out and in, and putting a finished campaign away."""

from pathlib import Path
from typing import Annotated

import typer

from api.commands import Campaign, opened

commands = typer.Typer()


@commands.command()
def export(
    context: typer.Context,
    campaign: Campaign,
    file: Annotated[Path, typer.Argument(help="A new file, such as marches.zip.")],
) -> None:
    """Write a whole campaign to one archive. The server may be running."""
    from domains.services.archives.packing import save_archive
    from domains.services.campaigns.lookup import campaign_called

    with opened(context) as server:
        save_archive(server.operator(), campaign_called(server, campaign), file)
        typer.echo(file)


@commands.command("import")
def import_(
    context: typer.Context,
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A campaign's archive, of any size.")],
) -> None:
    """Add the campaign in an archive to this server."""
    from domains.services.archives.importing import import_campaign

    with opened(context) as server:
        campaign = import_campaign(server.operator(), file, most_unpacked=None)
        gm = campaign.you
        typer.echo(f"{campaign.name} ({campaign.id}) has arrived at month {campaign.month}, paused.")
        typer.echo(f"The token of its GM, {gm.name} (shown once): {campaign.gm_token}")
        typer.echo(f"For a sign-in link: margrave link {campaign.id} {gm.id}")


@commands.command()
def archive(context: typer.Context, campaign: Campaign) -> None:
    """Put a finished campaign away. It can still be read."""
    from domains.services.archives.finished_campaigns import set_archived
    from domains.services.campaigns.lookup import campaign_called

    with opened(context) as server:
        name = set_archived(server.operator(), campaign_called(server, campaign), archived=True).name
        typer.echo(f"{name} is archived. `margrave export` writes it to a file.")


@commands.command()
def reopen(context: typer.Context, campaign: Campaign) -> None:
    """Take an archived campaign up again."""
    from domains.services.archives.finished_campaigns import set_archived
    from domains.services.campaigns.lookup import campaign_called

    with opened(context) as server:
        name = set_archived(server.operator(), campaign_called(server, campaign), archived=False).name
        typer.echo(f"{name} is reopened. It stays paused until a GM resumes it.")
