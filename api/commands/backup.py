"""Copying the database, and putting a copy back."""

from pathlib import Path
from typing import Annotated

import typer

from api.commands import opened

commands = typer.Typer()


@commands.command()
def backup(
    context: typer.Context,
    target: Annotated[
        str | None, typer.Argument(help="A new file, or a folder. By default the folder of backups.")
    ] = None,
) -> None:
    """Copy the whole database. The server may be running."""
    from domains.services.backups import take_backup

    with opened(context, as_it_is=True) as server:
        if target and target.endswith("/"):
            Path(target).mkdir(parents=True, exist_ok=True, mode=0o700)
        typer.echo(take_backup(server, Path(target) if target else None))


@commands.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup.")],
    copy: Annotated[bool, typer.Option(help="First keep a copy of the present database.")] = True,
) -> None:
    """Replace the whole database with a backup. Stop the server first."""
    from domains.services.backups import restore_backup

    with opened(context, as_it_is=True) as server:
        restored = restore_backup(server, file, keep_copy=copy)
        typer.echo(f"{server.database} is restored from {file}")
        if restored.kept:
            typer.echo(f"What it replaced is kept at {restored.kept}")
        for name in restored.paused:
            typer.echo(f"{name} is paused, because its deadline has passed. A GM can resume it.")
