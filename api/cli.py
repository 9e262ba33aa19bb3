"""The ``margrave`` command, and the one place that wires everything together."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from api import commands
from api.commands import fail

if TYPE_CHECKING:
    from domains.services.core.server import Server

app = typer.Typer(
    help="Runs the domain game of a long tabletop campaign.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def collect_garbage_less_often() -> None:
    """At Python's own pace, a large close spends a fifth of its time searching objects that all live on."""
    gc.set_threshold(200_000)
    # Nor is there any use in searching them all as the process ends.
    atexit.register(gc.freeze)


def print_in_utf8() -> None:
    """A pipe or a file otherwise gets the locale's encoding, and most of those cannot spell every name."""
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)


@contextmanager
def open_server(*, as_it_is: bool = False) -> Iterator["Server"]:
    """The server of the host's settings. A refusal ends the command with its message.

    The database is made or migrated first, unless it is wanted ``as_it_is``, for a backup or a restore.
    """
    import logging

    from pydantic import ValidationError
    from sqlalchemy.exc import DatabaseError

    from api.settings import Settings, data_folder
    from domains.rules.base.mistakes import worded
    from domains.rules.base.refusal import Illegal
    from domains.services.core.problems import Problem
    from domains.services.core.server import Server, token_digest
    from domains.storage.database import Database, StorageProblem
    from domains.storage.health import make_or_find
    from domains.storage.migrate import migrate
    from seeds.events import stock_events
    from seeds.rulebook import standard_rulebook

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        settings = Settings()
        database = Database(settings.database_url)
    except ValidationError as error:
        fail("\n".join(f"MARGRAVE_{str(each['loc'][0]).upper()}: {worded(each)}" for each in error.errors()))
    except ModuleNotFoundError:
        fail("PostgreSQL needs its driver. Install Margrave with the extra: pip install '.[postgres]'")
    backups = settings.backup_folder or (database.file.parent if database.file else data_folder()) / "backups"
    try:
        if database.file and not as_it_is:
            make_or_find(database.file)
        if not as_it_is and (backup := migrate(database, backups)):
            typer.echo(f"The database was upgraded. A copy from before is at {backup}", err=True)
        host_digest = token_digest(settings.host_token.get_secret_value()) if settings.host_token else None
        yield Server(
            database,
            standard_rulebook(),
            host_digest=host_digest,
            stock_events=stock_events,
            backups=backups,
            daily_backups=settings.daily_backups_kept,
            public_url=settings.public_url,
            webhook_origins=settings.allowed_origins,
            discord=settings.bot,
        )
    except BrokenPipeError:
        # As after `| head`. Typer ends the command without a word.
        raise
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except (Problem, Illegal, StorageProblem) as error:
        fail(str(error))
    except DatabaseError as error:
        fail(f"Cannot use the database {database}: {error.orig}")
    finally:
        database.close()


@app.callback()
def wire(context: typer.Context) -> None:
    collect_garbage_less_often()
    print_in_utf8()
    context.obj = open_server


for _module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"api.commands.{_module.name}").commands)
