"""Skipping time and undoing it, with a GM's powers."""

from typing import Annotated

import typer

from api.commands import Campaign, fail, opened
from domains.rules.base import limits

commands = typer.Typer()


@commands.command()
def skip(
    context: typer.Context,
    campaign: Campaign,
    months: Annotated[int, typer.Argument(min=1, max=limits.SKIP_MONTHS, help="How many months to close.")],
    stop_at_trouble: Annotated[
        bool, typer.Option("--stop-at-trouble", help="Stop after the first revolt or attack.")
    ] = False,
) -> None:
    """Close many months on the standing plans, and print a digest."""
    from domains.services.campaigns.lookup import campaign_called
    from domains.services.core.schemas import Paging
    from domains.services.skips import running, views

    with opened(context) as server:
        host, campaign_id = server.operator(), campaign_called(server, campaign)
        new = running.NewSkip(months=months, stop_at_trouble=stop_at_trouble)
        state = running.start_skip(host, campaign_id, new)
        try:
            steps = running.run_skip(server, campaign_id, state.id)
            with typer.progressbar(steps, months, "Closing months") as progress:
                *_, state = progress
        except KeyboardInterrupt:
            # Otherwise a worker would take the skip up again.
            state = running.stop_skip(host, campaign_id, state.id)
        typer.echo(f"Closed {state.closed} of {months} months. Month {state.month} is open.")
        if state.cause:
            typer.echo(state.cause)
        cursor: int | None = 0
        while cursor is not None:
            page = views.get_skip(host, campaign_id, state.id, Paging(cursor=cursor, limit=1000)).digest
            for entry in page.items:
                siz = f"SIZ {entry.siz_start} to {entry.siz_end}"
                money = f"{entry.treasury_start:,}s to {entry.treasury_end:,}s"
                typer.echo(f"{entry.domain}: {siz}, {money}, revolts {entry.revolts}, {entry.status}")
            cursor = page.next_cursor
        if state.cause and state.cause.startswith(running.FAILED):
            raise typer.Exit(1)


@commands.command()
def undo(
    context: typer.Context,
    campaign: Campaign,
    reason: Annotated[str, typer.Option(help="Why. Every player can read it.")],
    whole_skip: Annotated[bool, typer.Option("--skip", help="Undo the latest time skip whole.")] = False,
    reroll: Annotated[bool, typer.Option("--reroll", help="Draw new dice, and let the players act.")] = False,
    confirm: Annotated[bool, typer.Option("--confirm", help="Also undo what has happened since.")] = False,
) -> None:
    """Take back the latest close."""
    from pydantic import ValidationError

    from domains.rules.base.mistakes import worded
    from domains.rules.realm.journal.wording.skips import span
    from domains.services.campaigns.lookup import campaign_called
    from domains.services.campaigns.settings import get_campaign
    from domains.services.core.problems import Conflict
    from domains.services.core.schemas import Paging
    from domains.services.skips.views import list_skips
    from domains.services.undo import closes

    try:
        asked = closes.Undo(reason=reason, reroll=reroll, confirm=confirm)
    except ValidationError as error:
        fail(f"--reason: {worded(error.errors()[0])}")
    with opened(context) as server:
        host, campaign_id = server.operator(), campaign_called(server, campaign)
        try:
            if whole_skip:
                skips = list_skips(host, campaign_id, Paging(limit=1000)).items
                standing = [each.id for each in skips if each.closed]
                if not standing:
                    fail("This campaign has no time skip to undo.")
                undone = closes.undo_skip(host, campaign_id, standing[0], asked)
            else:
                latest = get_campaign(host, campaign_id).month - 1
                undone = closes.undo_close(host, campaign_id, latest, asked)
        except Conflict as refusal:
            fail(str(refusal).replace("send the undo again with confirm", "run this again with --confirm"))
        typer.echo(
            f"The close of {span(undone.first_month, undone.last_month)} is undone. "
            f"Month {undone.month} is open, and the campaign is paused."
        )
