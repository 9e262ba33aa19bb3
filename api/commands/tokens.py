"""Letting people back in."""

import typer

from api.commands import Member, MembersCampaign, fail, opened

commands = typer.Typer()


@commands.command()
def campaigns(context: typer.Context) -> None:
    """List the campaigns and their members."""
    from domains.services.campaigns.lookup import directory

    with opened(context) as server:
        for campaign, members in directory(server):
            typer.echo(f"{campaign.id}  {campaign.name}, month {campaign.month}")
            for member in members:
                typer.echo(f"  {member.id}  {member.name}{' (GM)' * member.gm}")


@commands.command()
def token(context: typer.Context, campaign: MembersCampaign = None, member: Member = None) -> None:
    """Replace a member's lost token, or with no arguments the host's."""
    from domains.services.accounts.tokens import replace_host_token
    from domains.services.campaigns.lookup import seat_called
    from domains.services.members.membership import replace_token

    with opened(context) as server:
        if campaign is not None:
            typer.echo(replace_token(server.operator(), *seat_called(server, campaign, member)).token)
        elif server.host_digest:
            fail("The host token is set by MARGRAVE_HOST_TOKEN. Change it there.")
        else:
            typer.echo(replace_host_token(server))
