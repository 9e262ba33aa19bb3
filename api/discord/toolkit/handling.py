"""From an interaction's data to its answer. All of this runs off the event loop."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from api.discord.toolkit.at import Ambiguous, At
from api.discord.toolkit.commands import (
    ACTIONS,
    COMMANDS,
    OPTION_TYPES,
    SCREENS,
    SUBCOMMAND,
    Command,
    Option,
    call,
)
from api.discord.toolkit.layout import MOST_CHOICES, Answer, Control, lay_out, text_only
from api.discord.toolkit.replies import Button, Choice, Form, Handler, Reply
from api.problems import REFUSALS, describe
from domains.services.core.shown import Stale
from domains.services.discord import wording as bot_words
from domains.services.discord.controls import Anothers, Outdated, kept_control, require_month
from domains.services.discord.invitations import invitations_for
from domains.services.discord.links import NotLinked, User
from domains.services.discord.shortcuts import MARK
from domains.services.notices.discord import escaped

#: An interaction's ``data``, as Discord sent it.
Data = Mapping[str, Any]

log = logging.getLogger("margrave")


def run_command(at: At, data: Data) -> Answer:
    def work() -> Reply | Form:
        command, options = _command(data)
        return _run(at, command.handler, _arguments(at, command, options, data))

    return _answer(at, work)


def use_control(at: At, data: Data) -> Answer:
    """A button was pressed, or something was chosen from a list."""

    def work() -> Reply | Form:
        if data["custom_id"].startswith(MARK):
            return _shortcut(at, *data["custom_id"][1:].split(":", 3))
        control = _control(at, data)
        if control.fields:
            return _form(control)
        at.chosen = data.get("values", ())
        return _run(at, ACTIONS[control.action], control.args)

    return _answer(at, work)


def submit_form(at: At, data: Data) -> Answer:
    """A refusal keeps the typing: in the form again if that could help, and else as a quotation."""
    inputs = [each["component"] for each in data["components"]]
    typed = {each["custom_id"]: each["value"] for each in inputs if each["value"].strip()}

    def work() -> Reply | Form:
        control = None
        try:
            control = _control(at, data)
            return _run(at, ACTIONS[control.action], control.args | typed)
        except Exception as error:
            refusal = _refusal(at, error)
            if control is None or isinstance(error, Stale):
                return Reply(
                    f"{refusal}\n>>> {escaped(chr(10).join(typed.values()))}" if typed else refusal,
                    apart=True,
                )
            fields = [replace(each, value=typed.get(each.name, "")) for each in control.fields]
            return Reply(refusal, [Button("Edit", replace(_form(control), fields=fields))], apart=True)

    return _answer(at, work)


def suggest(at: At, data: Data) -> list[Choice]:
    """A refusal suggests nothing."""
    try:
        command, options = _command(data)
        focused = next(each for each in options if each.get("focused"))
        if command.domain:
            at.named_domain = next(
                (it["value"] for it in options if it["name"] == "domain" and it is not focused), None
            )
        found = _suggestions(at, command.parameters[focused["name"]].option, str(focused["value"]))
        return list({each.value: each for each in found}.values())[:MOST_CHOICES]
    except Exception as error:
        _refusal(at, error)
        return []


def _suggestions(at: At, option: Option, typed: str) -> Iterator[Choice]:
    """Nobody can be asked which campaign or domain they mean, so it suggests for each."""
    try:
        yield from option.complete(at, typed) if option.complete else ()
    except Ambiguous as doubt:
        for meaning in doubt.meanings[:MOST_CHOICES]:
            one = replace(at, known_domain=meaning.domain_id)
            one.enter(meaning.campaign_id)
            yield from _suggestions(one, option, typed)


def _command(data: Data) -> tuple[Command, list[Data]]:
    name, options = data["name"], data.get("options", [])
    if options and options[0]["type"] == SUBCOMMAND:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    # For a while after an upgrade, Discord may still offer the commands of the release before.
    if name not in COMMANDS or any(each["name"] not in COMMANDS[name].parameters for each in options):
        raise Outdated
    return COMMANDS[name], options


def _arguments(at: At, command: Command, options: list[Data], data: Data) -> dict[str, Any]:
    args: dict[str, Any] = {each["name"]: _value(each, data.get("resolved", {})) for each in options}
    if command.domain:
        at.named_domain = args.pop("domain", None)
    return args


def _value(option: Data, resolved: Data) -> object:
    value = option["value"]
    if option["type"] == OPTION_TYPES[User] and (user := resolved.get("users", {}).get(value)):
        nick = resolved.get("members", {}).get(value, {}).get("nick")
        return User(
            value,
            user["username"],
            nick or user.get("global_name") or user["username"],
            user.get("bot", False),
        )
    return value


def _shortcut(at: At, screen: str, campaign_id: str, domain_id: str, subject: str) -> Reply | Form:
    if screen not in SCREENS:
        raise Outdated
    at.enter(campaign_id)
    at.known_domain = domain_id or None
    handler, parameter = SCREENS[screen]
    return _run(at, handler, {parameter: subject} if subject else {})


def _control(at: At, data: Data) -> Control:
    """It puts ``at`` where the control was offered, or refuses."""
    control = Control.model_validate_json(kept_control(at.server, data["custom_id"].partition(":")[0]))
    if control.user_id != at.user.id:
        raise Anothers
    if control.action not in ACTIONS:
        raise Outdated
    at.shown, at.known_domain, at.named_domain = control.shown, control.domain_id, control.named_domain
    if control.campaign_id:
        if not any(each.member_id == control.member_id for each in at.seats):
            raise Outdated if at.seats else NotLinked
        at.enter(control.campaign_id)
        if "month" in control.shown:
            require_month(at.caller, control.campaign_id, at.month)
    return control


def _form(control: Control) -> Form:
    lasting = "month" not in control.shown
    return Form(control.title, ACTIONS[control.action], control.fields, control.args, control.shown, lasting)


def _run(at: At, handler: Handler, args: dict[str, Any]) -> Reply | Form:
    try:
        return call(handler, at, args)
    except Ambiguous as doubt:
        buttons = [
            Button(it.label, handler, args, at.shown, domain_id=it.domain_id, campaign_id=it.campaign_id)
            for it in doubt.meanings
        ]
        return Reply(doubt.question, buttons)


def _answer(at: At, work: Callable[[], Reply | Form]) -> Answer:
    try:
        return lay_out(at, work())
    except Exception as error:
        return Answer(text_only(_refusal(at, error)))


def _refusal(at: At, error: Exception) -> str:
    if isinstance(error, ValidationError):
        error = RequestValidationError(error.errors())
    if not isinstance(error, REFUSALS):
        log.error("A Discord command failed", exc_info=error)
    text = describe(error).detail
    if isinstance(error, Stale):
        text += f" {bot_words.LOOK_AGAIN}"
    elif isinstance(error, NotLinked) and invitations_for(at.server, at.user.id):
        text = bot_words.INVITED
    return escaped(text)
