"""Signing in to the pages."""

from typing import Annotated

import typer

from api.commands import Member, MembersCampaign, opened

commands = typer.Typer()


@commands.command()
def link(
    context: typer.Context,
    campaign: MembersCampaign = None,
    member: Member = None,
    port: Annotated[int, typer.Option(help="The server's port, without MARGRAVE_PUBLIC_URL.")] = 8000,
) -> None:
    """Print an invitation to a member's seat, or with no arguments a sign-in link for the host."""
    from domains.services.accounts.links import host_link, invite
    from domains.services.campaigns.lookup import seat_called

    with opened(context) as server:
        if campaign is None:
            made = host_link(server)
        else:
            made = invite(server.operator(), *seat_called(server, campaign, member))
        typer.echo((server.public_url or f"http://127.0.0.1:{port}") + made.path)
