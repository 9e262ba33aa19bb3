"""Saying that one is ready for the month to close."""

from typing import Annotated

from api.discord.toolkit import At, Button, Option, Reply, command, plain
from domains.rules.realm.journal.wording.members import readiness
from domains.services.members.membership import Readiness, set_ready


@command("ready", "Say that you are ready for the month to close")
def say_ready(at: At, ready: Annotated[bool, Option("False takes it back")] = True) -> Reply:
    member = set_ready(at.caller, at.campaign.id, at.month, Readiness(ready=ready))
    other = Button("Not ready after all" if member.ready else "Ready", say_ready, {"ready": not member.ready})
    return Reply(plain(readiness(member.name, member.ready).text), [other])
