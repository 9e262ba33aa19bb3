"""Answering an interaction in time, on the event loop. Nothing here waits for the database."""

import asyncio
import io
import logging
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import InteractionType, app_commands, ui

from api.discord.toolkit import handling
from api.discord.toolkit.at import At
from api.discord.toolkit.layout import Answer, Item, Message, Row, text_only
from api.discord.toolkit.replies import Button, Form
from domains.services.core.server import Server
from domains.services.discord import wording as bot_words
from domains.services.discord.links import Place, User
from domains.services.notices.discord import cut

#: Discord waits 3 s for the first response, and the way there and back takes some of that.
DEFER_SECONDS = 1.5
#: Suggestions cannot be deferred. After this long there are none.
SUGGEST_SECONDS = 2.0
_HANDLING = {
    InteractionType.application_command: handling.run_command,
    InteractionType.component: handling.use_control,
    InteractionType.modal_submit: handling.submit_form,
}
_FAILURES = discord.HTTPException, aiohttp.ClientError, OSError

log = logging.getLogger("margrave")


def deed_of(interaction: discord.Interaction) -> object:
    """The same for two presses of one button, and for nothing else."""
    if interaction.type is InteractionType.component and interaction.message:
        return interaction.user.id, interaction.message.id, str(interaction.data)
    return interaction.id


async def acknowledge(interaction: discord.Interaction) -> None:
    with suppress(*_FAILURES):
        await interaction.response.defer()


async def answer(server: Server, threads: Executor, interaction: discord.Interaction) -> None:
    user = User(str(interaction.user.id), interaction.user.name, interaction.user.display_name)
    place = Place(*(str(it) if it else None for it in (interaction.guild_id, interaction.channel_id)))
    at, data = At(server, user, place, str(interaction.id)), dict(interaction.data or {})
    loop = asyncio.get_running_loop()
    try:
        if interaction.type is InteractionType.autocomplete:
            found = []
            with suppress(TimeoutError):
                found = await asyncio.wait_for(
                    loop.run_in_executor(threads, handling.suggest, at, data), SUGGEST_SECONDS
                )
            await interaction.response.autocomplete(
                [
                    app_commands.Choice(name=cut(it.label, 100), value=_suggested(data, it.value))
                    for it in found
                ]
            )
        elif interaction.type in _HANDLING:
            await _respond(interaction, loop.run_in_executor(threads, _HANDLING[interaction.type], at, data))
    except _FAILURES as error:
        # The words of a network's error may hold the address, and so the interaction's token.
        cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Discord did not take the bot's answer: %s", cause)


def _suggested(data: handling.Data, value: str) -> str | int:
    """A suggestion must have the type of its option."""
    options = [it for each in data["options"] for it in each.get("options", [each])]
    return int(value) if any(it.get("focused") and it["type"] == 4 for it in options) else value


async def _respond(interaction: discord.Interaction, work: asyncio.Future[Answer]) -> None:
    # A message that others can read is never replaced, since the answer is private.
    on_own = bool(interaction.message and interaction.message.flags.ephemeral)
    await asyncio.wait([work], timeout=DEFER_SECONDS)
    # On a home's line, sending a file may itself take longer than Discord waits.
    if not work.done() or any(message.files for message in work.result().messages):
        await interaction.response.defer(ephemeral=True, thinking=not on_own)
    done = await work
    may_open = not interaction.response.is_done() and interaction.type is not InteractionType.modal_submit
    try:
        if done.form and may_open:
            await interaction.response.send_modal(_modal(*done.form))
        else:
            await _send(interaction, done.messages, on_own, done.apart)
    except discord.HTTPException as error:
        if error.status in (400, 413) and error.code != 40060:
            await _send(interaction, text_only(bot_words.UNSHOWN), on_own, apart=True)
        raise


async def _send(
    interaction: discord.Interaction, messages: Sequence[Message], on_own: bool, apart: bool
) -> None:
    response, replaces = interaction.response, on_own and not apart
    most = interaction.filesize_limit
    if any(len(each.content) > most for message in messages for each in message.files):
        messages = [*messages, Message(bot_words.TOO_LARGE)]
    for place, message in enumerate(messages):
        files = [
            discord.File(io.BytesIO(it.content), it.name) for it in message.files if len(it.content) <= most
        ]
        body: dict[str, Any] = {"content": message.text or None, "view": _view(message.rows)}
        if not response.is_done() and replaces:
            await response.edit_message(**body, attachments=files)
        elif not response.is_done():
            await response.send_message(**body, files=files or discord.utils.MISSING, ephemeral=True)
        elif place == 0 and (replaces or not on_own):
            await interaction.edit_original_response(**body, attachments=files)
        else:
            await interaction.followup.send(**body, files=files or discord.utils.MISSING, ephemeral=True)


def _view(rows: Sequence[Row]) -> ui.View:
    view = ui.View(timeout=None)
    for place, row in enumerate(rows):
        for custom_id, control in row:
            view.add_item(_item(custom_id, control, place))
    # discord.py keeps no view that has stopped. What each control does is in the database.
    view.stop()
    return view


def _item(custom_id: str, control: Item, row: int) -> ui.Item[ui.View]:
    if isinstance(control, Button):
        style, label = discord.ButtonStyle(control.style), cut(control.label, 80)
        return ui.Button(style=style, label=label, disabled=control.disabled, custom_id=custom_id, row=row)
    options = [
        discord.SelectOption(
            label=cut(it.label, 100),
            value=it.value,
            description=cut(it.description, 100) or None,
            default=it.selected,
        )
        for it in control.choices
    ]
    return ui.Select(
        custom_id=custom_id,
        placeholder=cut(control.placeholder, 150),
        min_values=min(control.least, len(options)),
        max_values=min(control.most, len(options)),
        required=control.least > 0,
        options=options,
        row=row,
    )


def _modal(custom_id: str, form: Form) -> ui.Modal:
    modal = ui.Modal(title=cut(form.title, 45), custom_id=custom_id)
    for each in form.fields:
        most = min(each.most, 4000)
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=each.name,
            style=discord.TextStyle.paragraph if each.long else discord.TextStyle.short,
            required=each.required,
            default=cut(each.value, most) or None,
            placeholder=cut(each.placeholder, 100) or None,
            max_length=most,
        )
        modal.add_item(ui.Label(text=cut(each.label, 45), component=box))
    modal.stop()
    return modal
