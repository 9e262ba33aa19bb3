"""A Discord user who runs commands, and then tries whatever their replies offer."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import partial

from api.discord.toolkit.commands import ACTIONS, COMMANDS, SCREENS, load_features, name_of
from api.discord.toolkit.layout import Control
from domains.services.discord.controls import kept_control
from domains.services.discord.shortcuts import MARK
from tests.support.databases import PostgresMoment, SqliteMoment, moment
from tests.support.discord_stand_in.interactions import Reply
from tests.support.discord_stand_in.limits import BUTTON, SELECTS, walk

load_features()

FAULT = "a fault of its own"
_GMS_MODULES = "api.discord.desk.", "api.discord.months."
_GMS_OTHERS = "links.invite", "notices.channel", "notices.try_channel", "notices.end_channel"
GMS_ACTIONS = {it for it in ACTIONS if it.startswith(_GMS_MODULES) or it.endswith(_GMS_OTHERS)}
GMS_COMMANDS = {name for name, it in COMMANDS.items() if it.description.startswith("GM:")}


def game_at(then):
    """Every row but the bot's own."""
    return {
        name: rows for name, rows in then.rows().items() if name not in ("discord_controls", "discord_bot")
    }


@dataclass
class Step:
    #: What was typed and pressed to come here.
    way: str
    #: None for a button that only opens a form.
    action: str | None
    before: SqliteMoment | PostgresMoment
    #: Takes the step, as the user that it is given.
    take: Callable[..., Reply]
    pressed: bool
    reply: Reply | None = None


def shown(reply):
    """All that the bot sent for it. A button's id is a digest of all that the button carries."""
    pictures = {name: hashlib.sha256(content).hexdigest() for name, content in reply.files.items()}
    return f"{reply.everything} {pictures}"


class DiscordWalker:
    def __init__(self, bot, user, most, before_each=lambda: None):
        """``most`` gives, for an action, how many different controls that lead to it are tried."""
        self.server, self.user, self.most, self.before_each = bot.server, user, most, before_each
        self._tried = defaultdict(set)

    def run(self, commands, deep=True):
        """Each step starts from the database that offered it, which is put back in the end."""
        start = moment(self.server)
        for name, options in commands:
            way = " ".join([f"/{name}", *(f"{key}:{getattr(it, 'name', it)}" for key, it in options.items())])
            take = partial(_run, name, options)
            yield from self._take(Step(way, name_of(COMMANDS[name].handler), start, take, False), deep)
        start.restore()

    def suggest(self, commands, words):
        """For each option that has autocomplete, with the others filled in as in ``commands``."""
        asked = {
            (name, option, typed, options.get("domain") if option != "domain" else None)
            for name, options in commands
            for option, parameter in COMMANDS[name].parameters.items()
            for typed in words
            if parameter.option.complete
        }
        for name, option, typed, domain in sorted(asked, key=str):
            reply = self.user.autocomplete(name, option, typed, **{"domain": domain} if domain else {})
            yield f"/{name} domain:{domain} {option}:{typed}…", reply

    def follow(self, way, messages):
        """The controls of messages that are no reply."""
        start = moment(self.server)
        for step in self._offered(way, messages, start):
            yield from self._take(step, True)
        start.restore()

    def _take(self, step, deep):
        step.before.restore()
        self.before_each()
        step.reply = reply = step.take(self.user)
        assert FAULT not in reply.text and reply.private and not reply.pings, (step.way, reply)
        after = moment(self.server) if deep else None
        offered = self._offered(step.way, reply.messages, after, reply) if deep else ()
        yield step
        for each in offered:
            yield from self._take(each, deep)

    def _offered(self, way, messages, moment, reply=None):
        """It reads the controls at once, since using one replaces its message."""
        steps = []
        if reply and reply.modal:
            action = self._control(reply.modal["custom_id"]).action
            steps.append(Step(f"{way} > the form", action, moment, partial(_submit, reply), True))
        for message in messages:
            for _, it in message.controls(BUTTON, *SELECTS):
                if it.get("custom_id") and not it.get("disabled"):
                    steps += self._uses(way, message, it, moment)
        return steps

    def _uses(self, way, message, it, moment):
        if it["custom_id"].startswith(MARK):
            action, opens = name_of(SCREENS[it["custom_id"][1:].partition(":")[0]][0]), False
            args = it["custom_id"]
        else:
            control = self._control(it["custom_id"])
            action, opens, args = control.action, bool(control.fields), control.args
        ticked = [each["value"] for each in it.get("options", ()) if each.get("default")]
        several = it.get("max_values", 1) > 1
        choices = [each for each in it.get("options", ()) if not each.get("default")]
        uses = [(each["label"], [*ticked * several, each["value"]]) for each in choices]
        for label, values in uses if "options" in it else [(it["label"], [])]:
            key, tried = f"{args or label} {values}", self._tried[action]
            if key not in tried and len(tried) < self.most(action):
                tried.add(key)
                take = partial(_use, message, it, values)
                yield Step(f"{way} > {label}", None if opens else action, moment, take, True)

    def _control(self, custom_id):
        return Control.model_validate_json(kept_control(self.server, custom_id.partition(":")[0]))


def _run(name, options, user):
    return user.run(name, **options)


def _use(message, control, values, user):
    return user.use(message, control, *values)


def _submit(reply, user):
    """A 1 does for words and for figures."""
    boxes = [it for it in walk(reply.modal["components"]) if "component" in it]
    blank = [it for it in boxes if it["component"].get("required", True) and not it["component"].get("value")]
    theirs = copy(reply)
    theirs.user = user
    return user.submit(theirs, {it["label"]: "1" for it in blank})
