"""The stand-in itself, driven by a small bot of discord.py's that has nothing of Margrave's."""

import asyncio
import io
import threading

import aiohttp
import discord as library
import httpx
import pytest
import yarl
from discord import app_commands, ui

from tests.support.discord_stand_in.limits import Refused, check_commands, check_message


class Letter(ui.Modal, title="A letter"):
    words = ui.Label(text="Words", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=self.words.component.value, view=None)


class Controls(ui.View):
    @ui.button(label="Write")
    async def write(self, interaction, _):
        await interaction.response.send_modal(Letter())

    @ui.select(options=[library.SelectOption(label="Oak", value="o")])
    async def tree(self, interaction, select):
        await interaction.response.send_message(select.values[0])


def small_bot():
    async def name_itself(_, __, request):
        request.headers.setdefault("User-Agent", client.http.user_agent)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(name_itself)
    client = library.Client(intents=library.Intents(guilds=True), guild_ready_timeout=0, http_trace=trace)
    tree = app_commands.CommandTree(client)
    client.setup_hook = tree.sync

    async def words(interaction, typed: str):
        return [app_commands.Choice(name=typed * 2, value=typed)]

    @tree.command()
    @app_commands.autocomplete(text=words)
    async def say(interaction, text: str, to: library.User | None = None):
        await interaction.response.send_message(text + (to.mention if to else ""), view=Controls())

    @tree.command()
    async def draw(interaction):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send("One", file=library.File(io.BytesIO(b"picture"), "map.png"))
        await interaction.followup.send("Two", ephemeral=True)
        await interaction.edit_original_response(content="First")

    return client


@pytest.fixture
def ann(discord, monkeypatch):
    monkeypatch.setattr(library.http.Route, "BASE", discord.api)
    monkeypatch.setattr(library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway))
    monkeypatch.setattr(library.backoff.ExponentialBackoff, "delay", lambda _: 0)
    client = small_bot()
    thread = threading.Thread(target=asyncio.run, args=(serve(client, discord.token),), daemon=True)
    thread.start()
    discord.wait_for_bot()
    discord.watch(client.loop)
    yield discord.user("Ann")
    asyncio.run_coroutine_threadsafe(client.close(), client.loop)
    thread.join()


async def serve(client, token):
    async with client:
        await client.start(token)


def test_a_user_runs_chooses_presses_and_submits(discord, ann):
    assert ann.suggest("say", "text", "ho") == [("hoho", "ho")]
    said = ann.run("say", text="Hail ", to=ann)
    assert (said.private, said.pings) == (False, [f"<@{ann.id}>"])
    assert ann.choose(said, "Oak").text == "o"
    ann.submit(ann.press(said, "Write"), {"Words": "Farewell"})
    assert (discord.guild.general.texts, said.buttons) == (["Farewell", "o"], [])
    assert ann.run("say", text="Psst", where=ann.dm).private


def test_a_defer_is_filled_followed_and_edited(discord, ann):
    discord.rate_limit("POST /api/v10/webhooks/")
    drawn = ann.run("draw")
    assert (drawn.deferred, drawn.private, drawn.texts) == (True, True, ["First", "Two"])
    assert (drawn.files, discord.guild.general.messages) == ({"map.png": b"picture"}, [])


@pytest.mark.parametrize("code", [None, 4000])
def test_a_resume_replays_what_was_missed(discord, ann, code):
    ann.run("say", text="Before")
    discord.drop(code)
    assert ann.run("say", text="Meanwhile").text == "Meanwhile"
    assert (discord.identifies, discord.resumes) == (1, 1)


def test_a_second_first_response_is_refused(discord, ann):
    assert ann.run("say", text="Once", twice=True).texts == ["Once"]
    assert discord.take_refused() == [40060]


def test_what_comes_too_late_is_refused(discord, ann):
    answered = ann.run("say", text="Soon")
    discord.advance(15 * 60 + 1)
    with httpx.Client(
        base_url=discord.api, headers={"User-Agent": "DiscordBot (here, 1)"}, trust_env=False
    ) as client:
        client.post(f"/webhooks/{discord.application_id}/{answered.token}", json={"content": "Late"})
        answered.response = None
        client.post(f"/interactions/{answered.id}/{answered.token}/callback", json={"type": 5})
    assert discord.take_refused() == [50027, 10062]


def test_an_answer_that_does_not_name_a_bot_is_refused(discord):
    httpx.post(f"{discord.api}/interactions/1/token/callback", json={"type": 5}, trust_env=False)
    assert discord.take_refused() == [40333]


def row(*ids):
    return {"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": it} for it in ids]}


@pytest.mark.parametrize(
    ("fits", "too_much"),
    [
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
        ({"content": "x"}, {"content": " "}),
        ({"embeds": [{"description": "x" * 3000}] * 2}, {"embeds": [{"description": "x" * 3001}] * 2}),
        ({"components": [row(*"abcde")]}, {"components": [row(*"abcdef")]}),
        ({"components": [row(it) for it in "abcde"]}, {"components": [row(it) for it in "abcdef"]}),
        ({"components": [row("x" * 100)]}, {"components": [row("x" * 101)]}),
        ({"components": [row("a", "b")]}, {"components": [row("a", "a")]}),
    ],
)
def test_a_message_is_held_to_discords_limits(fits, too_much):
    check_message(fits)
    with pytest.raises(Refused):
        check_message(too_much)


@pytest.mark.parametrize("fault", [{"name": "Order"}, {"name": "an order"}, {"description": "x" * 101}])
def test_a_bad_command_is_refused(fault):
    command = {"name": "order", "description": "x" * 100}
    check_commands([command])
    with pytest.raises(Refused):
        check_commands([command | fault])
