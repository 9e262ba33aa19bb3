"""Copying the database, and putting a copy back."""

import os
from pathlib import Path
from typing import Annotated

import typer

from api.commands import opened

commands = typer.Typer()

Checked = Annotated[bool, typer.Option("--check/--no-check", help="Refuse if anything stored is damaged.")]


@commands.command()
def backup(
    context: typer.Context,
    target: Annotated[
        str | None, typer.Argument(help="A new file, or a folder. By default the folder of backups.")
    ] = None,
    checked: Checked = True,
) -> None:
    """Copy the whole database. The server may be running."""
    from domains.services.backups.copies import take_backup

    with opened(context, as_it_is=True) as server:
        if target and target.endswith(("/", os.sep)):
            Path(target).mkdir(parents=True, exist_ok=True, mode=0o700)
        typer.echo(take_backup(server, Path(target) if target else None, checked=checked))


@commands.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup.")],
    copy: Annotated[bool, typer.Option(help="First keep a copy of the present database.")] = True,
    checked: Checked = True,
) -> None:
    """Replace the whole database with a backup. Stop the server first."""
    from domains.services.backups.restores import restore_backup

    with opened(context, as_it_is=True) as server:
        restored = restore_backup(server, file, keep_copy=copy, checked=checked)
        typer.echo(f"{server.database} is restored from {file}")
        if restored.kept:
            typer.echo(f"What it replaced is kept at {restored.kept}")
        for campaign in restored.campaigns:
            dice = "new dice" if campaign.new_dice else "the dice that its undo made public"
            typer.echo(
                f"{campaign.name} is paused in month {campaign.month}, with {dice}. A GM can resume it."
            )
            _list_regained(campaign.regained, "A GM can remove a member, or replace a token, under Players.")
        _list_regained(restored.regained, "See `margrave token`, and the host's page Account.")


def _list_regained(lines: list[str], remedy: str) -> None:
    if lines:
        typer.echo("\n  ".join([f"These have access again. {remedy}", *lines]))
