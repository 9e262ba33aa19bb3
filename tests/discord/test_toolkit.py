"""What every command can count on, tried with commands of the test's own."""

import logging
import threading
from typing import Annotated

import pytest

from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Field,
    File,
    Form,
    Menu,
    Option,
    Reply,
    answering,
    commands,
    escaped,
)
from domains.services.chronicle.notes import NewNote, write_note
from domains.services.core.shown import Stale
from domains.services.discord.links import Place, User
from domains.services.discord.shortcuts import MARK, Screen
from domains.services.discord.wording import TOO_LARGE
from domains.services.domains.views import get_domain
from domains.services.hosting.worker import tidy

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture
def start(table, idle_bot):
    """Declares handlers as commands, starts the bot, and returns Robin."""
    commands.load_features()
    before = dict(commands.COMMANDS), dict(commands.ACTIONS)

    def begin(*handlers):
        for each in handlers:
            commands.command(f"try {each.__name__}", "A trial", domain=True)(each)
        idle_bot.start()
        return idle_bot.link(table, table.robin, "Robin")

    yield begin
    for registry, was in zip((commands.COMMANDS, commands.ACTIONS), before, strict=True):
        registry.clear()
        registry.update(was)


def save(at: At, text: str) -> Reply:
    if text == "stale":
        raise Stale("It has changed.", ["price"])
    write_note(at.caller, at.campaign.id, NewNote(text=text, visibility="public"))
    return Reply("Saved.")


def write(at: At) -> Form:
    return Form(f"A note for month {at.month}", save, [Field("text", "Words", long=True)])


def say(at: At, text: Annotated[str, Option("Words")]) -> Reply:
    return save(at, text)


def _whose(at: At, typed: str) -> list[Choice]:
    return [Choice(at.domain_id, get_domain(at.caller, at.domain_id).name)]


def whose(at: At, thing: Annotated[str, Option("A thing", complete=_whose)] = "") -> Reply:
    return Reply(get_domain(at.caller, at.domain_id).name, [Button("Again", whose)])


def notes(table):
    return [it["text"] for it in table.gm.get(f"{table.path}/notes")["items"]]


def test_a_player_with_several_domains_names_one_or_is_asked(table, start, idle_bot):
    robin = start(whose)
    assert robin.run("try whose").text == "Ashford"
    fen, crypt = table.domain("Fen", player_id=table.robin.id), table.domain("Crypt", hidden=True)
    asked = robin.run("try whose")
    assert (asked.text, asked.buttons) == ("Which domain?", ["Ashford", "Fen"])
    robin.press(asked, "Fen")
    robin.press(asked, "Again")
    assert asked.text == robin.run("try whose", domain="FEN").text == "Fen"
    own = [("Ashford", table.ashford), ("Fen", fen)]
    assert robin.suggest("try whose", "domain") == robin.suggest("try whose", "thing") == own
    assert robin.suggest("try whose", "thing", domain=fen) == own[1:]
    for unknown in ("Crypt", crypt, "Nowhere", "Fe"):
        assert robin.run("try whose", domain=unknown).text == "There is no such domain."
    gm = idle_bot.link(table, table.gm, "Dana")
    assert gm.run("try whose").text.startswith("You rule no domain")
    assert gm.run("try whose", domain="Crypt").text == "Crypt"


def test_an_interaction_that_is_delivered_twice_acts_once(table, start, discord):
    robin = start(say)
    robin.run("try say", text="Ravens", twice=True)
    assert notes(table) == ["Ravens"]


def test_one_that_reaches_a_second_process_acts_once_too(table, start, server):
    user = User(str(start().id), "robin")
    for _ in range(2):
        save(At(server, user, Place(None, None), "1234"), "Ravens")
    assert notes(table) == ["Ravens"]


def test_a_form_outlives_a_restart_and_a_refusal_keeps_the_typing(table, start, idle_bot):
    robin = start(write, save)
    form = robin.run("try write")
    idle_bot.restart()
    refused = robin.submit(form, {"Words": "A\x00B"})
    assert refused.private and notes(table) == []
    again = robin.press(refused, "Edit")
    assert again.modal["components"][0]["component"]["value"] == "A\x00B"
    assert robin.submit(again, {"Words": "Ravens"}).text == "Saved."
    assert notes(table) == ["Ravens"]


def test_a_stale_form_quotes_the_typing_and_changes_nothing(table, start):
    robin = start(write, save)
    assert robin.submit(robin.run("try write"), {"Words": "stale"}).text.endswith("\n>>> stale")
    form = robin.run("try write")
    table.close()
    refused = robin.submit(form, {"Words": "*Ravens*"})
    assert refused.text.startswith("Month 1 has closed.") and refused.text.endswith("\n>>> \\*Ravens\\*")
    assert notes(table) == []


def test_slow_work_is_deferred_and_holds_up_nobody(table, start, discord, database, monkeypatch):
    robin = start(say, whose, write, save)
    robin.run("try whose")
    monkeypatch.setattr(answering, "DEFER_SECONDS", 0.01)
    with database.writing() as db:
        db.connection()
        slow, late = robin.run("try say", text="Ravens", wait=False), robin.run("try write", wait=False)
        discord.until(lambda: slow.deferred and late.deferred)
        discord.advance(60)
        quick = robin.run("try whose", wait=False)
        discord.until(lambda: quick.text == "Ashford")
    assert (slow.wait().text, slow.private) == ("Saved.", True)
    monkeypatch.setattr(answering, "DEFER_SECONDS", 50)
    with database.writing() as db:
        db.connection()
        form = robin.press(late.wait(), "Open the form")
    robin.submit(form, {"Words": "Crows"})
    assert sorted(notes(table)) == ["Crows", "Ravens"]


@pytest.mark.parametrize("apart", [False, True])
def test_a_slow_press_ends_as_a_quick_one_does_and_a_second_meanwhile_does_nothing(
    start, discord, monkeypatch, apart
):
    go, runs = threading.Event(), []

    def slow(at: At) -> Reply:
        runs.append(at.interaction_id)
        go.wait(60)
        return Reply("Done", apart=apart)

    def first(at: At) -> Reply:
        return Reply("First", [Button("Go", slow)])

    robin = start(first, slow)
    shown = robin.run("try first")
    monkeypatch.setattr(answering, "DEFER_SECONDS", 0.01)
    pressed = robin.press(shown, "Go", wait=False)
    discord.until(lambda: pressed.deferred)
    impatient = robin.press(shown, "Go", wait=False)
    discord.until(lambda: impatient.deferred)
    go.set()
    assert (pressed.wait().text, pressed.private) == ("Done", True)
    assert (shown.text, shown.buttons) == (("First", ["Go"]) if apart else ("Done", []))
    assert runs == [str(pressed.id)]


def test_slow_suggestions_are_none(start, discord, monkeypatch):
    go = threading.Event()

    def late(at: At, typed: str) -> list[Choice]:
        go.wait(60)
        return [Choice("late", "Late")]

    def never(at: At, thing: Annotated[str, Option("A thing", late)]) -> Reply:
        return Reply(thing)

    robin = start(never)
    monkeypatch.setattr(answering, "SUGGEST_SECONDS", 0.01)
    assert robin.suggest("try never", "thing") == []
    go.set()


@pytest.mark.parametrize(
    "words", ["@everyone <@1> *so* " * 300, "🐉" * 2500, "a" + "*" * 2500, "line\n" * 900]
)
def test_long_text_is_split_with_nothing_lost_and_no_ping(start, words):
    def long(at: At) -> Reply:
        return Reply(escaped(words))

    reply = start(long).run("try long")
    assert len(reply.messages) > 1 and reply.private and not reply.pings
    assert "".join(reply.text.replace("\\", "").split()) == "".join(words.split())
    assert not any(text.endswith("\\") for text in reply.texts)


def test_what_is_too_much_for_discord_is_cut_or_spread(start):
    def picked(at: At) -> Reply:
        return Reply(",".join(at.chosen), apart=True)

    def much(at: At) -> Reply:
        choices = [Choice(str(n), f"{n:02} " + "🐉" * 80, "d" * 200) for n in range(30)]
        controls = [Menu("p" * 200, picked, choices, most=30), *[Button("🐉" * 80, picked)] * 26]
        files = [File("small.txt", b"a"), File("large.bin", bytes(11 * 2**20))]
        return Reply("word " * 5000, controls, files)

    robin = start(much, picked)
    reply = robin.run("try much")
    assert "The rest is too long" in reply.text and TOO_LARGE in reply.text
    assert (len(reply.buttons), len(reply.options), reply.files) == (26, 30, {"small.txt": b"a"})
    assert reply.deferred and reply.private


def test_a_list_passes_on_what_was_chosen_and_a_lasting_one_outlives_its_month(table, start):
    def picked(at: At, before: tuple[int, ...]) -> Reply:
        return Reply(f"{before} {at.chosen} {at.shown}")

    def listed(at: At) -> Reply:
        choices = [Choice(it, it.upper()) for it in "abc"]
        return Reply("Pick", [Menu("Some", picked, choices, {"before": (1, 2)}, {"price": 5}, 1, 2, True)])

    robin = start(listed, picked)
    reply = robin.run("try listed")
    table.close()
    assert robin.choose(reply, "A", "C").text == "(1, 2) ['a', 'c'] {'price': 5}"


def posted(discord, custom_id):
    """A button in a message that all can see."""
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Press", "custom_id": custom_id}]}
    discord.guild.general.post({"content": "For all", "components": [row]}, {})
    return discord.guild.general


def test_a_button_is_its_persons_own_and_never_rewrites_what_others_read(table, start, idle_bot, discord):
    robin, sam = start(whose), idle_bot.link(table, table.sam, "Sam")
    ((_, button),) = robin.run("try whose").controls(2)
    channel = posted(discord, button["custom_id"])
    assert sam.press(channel, "Press").text.startswith("This was offered to somebody else.")
    answer = robin.press(channel, "Press")
    assert (answer.text, answer.private, channel.texts) == ("Ashford", True, ["For all"])


def test_a_shortcut_answers_whoever_presses_it(table, start, discord):
    robin, channel = start(whose), posted(discord, f"{MARK}{Screen.ORDER}:{table.id}::")
    assert "Ashford" in robin.press(channel, "Press").text
    assert discord.user("Eve").press(channel, "Press").text.startswith("Your Discord account has no seat")


def test_a_button_is_forgotten_after_ninety_days(start, server, clock):
    robin = start(whose)
    reply = robin.run("try whose")
    for days, text in ((90, "Ashford"), (91, "This no longer works")):
        clock.advance(days=days)
        tidy(server)
        assert robin.press(reply, "Again").text.startswith(text)


def test_a_fault_is_logged_and_not_shown(start, caplog):
    def broken(at: At) -> Reply:
        raise KeyError("inner workings")

    with caplog.at_level(logging.ERROR):
        reply = start(broken).run("try broken")
    assert reply.text == "Margrave met a fault of its own. The host's log has the details."
    assert "inner workings" in caplog.text
