"""The subcommands. Each module here has a ``commands``, which ``api.cli`` adds.

A command imports what it needs when it runs, so that ``margrave --help`` starts at once.
"""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from domains.services.server import Server

Campaign = Annotated[str, typer.Argument(help="A campaign's name or id.")]
#: For a command that is about the host unless it names a seat.
MembersCampaign = Annotated[str | None, typer.Argument(help="A campaign's name or id.")]
Member = Annotated[str | None, typer.Argument(help="A GM's or player's name or id.")]


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def opened(context: typer.Context, *, as_it_is: bool = False) -> AbstractContextManager["Server"]:
    server: AbstractContextManager[Server] = context.obj(as_it_is=as_it_is)
    return server
