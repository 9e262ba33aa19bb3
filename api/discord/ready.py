"""Saying that one is ready for the month to close."""

from typing import Annotated

from api.discord.toolkit import At, Button, Option, Reply, Style, command, done
from api.discord.toolkit.replies import Handler
from domains.services.members.membership import Readiness, set_ready
from domains.services.orders import wording


@command("ready", "Say that you are ready for the month to close")
def say_ready(at: At, ready: Annotated[bool, Option("False takes it back")] = True) -> Reply:
    return Reply(done(declare(at, ready)), [ready_button(ready, False, say_ready)])


def declare(at: At, ready: bool) -> str:
    set_ready(at.caller, at.campaign.id, at.month, Readiness(ready=ready))
    early = ready and at.campaign.close_when_ready
    return f"{wording.readiness(ready)} {wording.early(at.campaign) * early}".strip()


def ready_button(ready: bool, urged: bool, does: Handler) -> Button:
    if ready:
        return Button("Not ready after all", does, {"ready": False})
    return Button("I am ready", does, {"ready": True}, style=Style.MAIN if urged else Style.PLAIN)
