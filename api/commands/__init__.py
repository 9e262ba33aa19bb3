"""The subcommands. Each module here has a ``commands``, which ``api.cli`` adds.

A command imports what it needs when it runs, so that ``margrave --help`` starts at once.
"""

import json
import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from domains.services.core.server import Server

Campaign = Annotated[str, typer.Argument(help="A campaign's name or id.")]
#: For a command that is about the host unless it names a seat.
MembersCampaign = Annotated[str | None, typer.Argument(help="A campaign's name or id.")]
Member = Annotated[str | None, typer.Argument(help="A GM's or player's name or id.")]


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def json_in(file: Path) -> str:
    """``-`` is standard input. Windows saves UTF-16 or a byte order mark, which only ``json`` reads."""
    try:
        return json.dumps(json.loads(sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()))
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except (ValueError, RecursionError) as error:
        fail(f"Cannot read {file} as JSON: {error}.")


def opened(context: typer.Context, *, as_it_is: bool = False) -> AbstractContextManager["Server"]:
    server: AbstractContextManager[Server] = context.obj(as_it_is=as_it_is)
    return server
