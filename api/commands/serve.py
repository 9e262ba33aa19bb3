"""Running the server and its workers."""

from dataclasses import replace
from typing import Annotated

import typer

from api.commands import opened

commands = typer.Typer()


@commands.command()
def serve(
    context: typer.Context,
    demo: Annotated[bool, typer.Option("--demo", help="Load the demo campaign, once.")] = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    scheduler: Annotated[bool, typer.Option(help="Close due months in this process.")] = True,
) -> None:
    """Run the server."""
    from api import discord
    from api.serving import address_of, listen, run_server, welcome
    from api.stopping import stopping_at_a_signal
    from jobs.scheduler import start_scheduler

    with opened(context) as server, listen(host, port) as listener, stopping_at_a_signal(server):
        typer.echo("\n".join(welcome(server, listener, demo=demo)))
        running = start_scheduler(server, works=scheduler)
        with discord.running(replace(server, address=address_of(listener))):
            run_server(server, listener)
        running.shutdown()


@commands.command()
def worker(context: typer.Context) -> None:
    """Close due months, without serving requests."""
    import time

    from api.stopping import stopping_at_a_signal
    from jobs.scheduler import start_scheduler

    with opened(context) as server, stopping_at_a_signal(server):
        running = start_scheduler(server)
        typer.echo(f"Closing due months in {server.database}")
        # Waiting on the event would hold its lock now and then, in the thread that handles signals.
        while not server.database.closing.is_set():
            time.sleep(0.1)
        running.shutdown()
