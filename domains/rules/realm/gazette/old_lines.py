"""The type and facts of a public line from before revision 0014, as far as its text shows them."""

import re
from collections.abc import Callable

from domains.rules.realm.domain import Status
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import battles, characters, domains, members, news

#: By kind. The text gives only the direction of a change in SIZ, so the SIZ before is no more than that.
_READINGS: dict[str, dict[str, Callable[..., Told]]] = {
    "news": {
        r"(.+?) is now ruled by (.+)\.": news.new_ruler,
        r"(.+?) is the new name of (.+)\.": news.renamed,
        r"(.+) grows to SIZ (\d\d?)\.": lambda name, siz: news.resized(name, int(siz) - 1, int(siz)),
        r"(.+) shrinks to SIZ (\d\d?)\.": lambda name, siz: news.resized(name, int(siz) + 1, int(siz)),
        r"(.+) (?:now has a (.+)|no longer has a) wall\.": news.new_wall,
        r"(.+) is conquered\.": battles.conquest_announced,
        r"(.+) falls to rebels\.": lambda name: news.new_status(name, Status.ACTIVE, Status.USURPED),
        r"(.+) is razed\.": lambda name: news.new_status(name, Status.ACTIVE, Status.RAZED),
        r"(.+) is retired from play\.": lambda name: news.new_status(name, Status.ACTIVE, Status.RETIRED),
        r"(.+) is restored\.": lambda name: news.new_status(name, Status.RETIRED, Status.ACTIVE),
        r"(.+) is no longer held by rebels\.": lambda name: news.new_status(
            name, Status.USURPED, Status.ACTIVE
        ),
    },
    "founded": {
        r"(.+) enters the campaign at SIZ (\d\d?)\.": lambda name, siz: domains.founded(name, int(siz))
    },
    "death": {r"(.+) is dead\.": characters.died},
    "succession": {r"(.+), ruler of (.+), is dead and leaves no heir\.": characters.throne_vacated},
    "member": {
        r"(.+) joins as a (GM|player)\.": lambda name, role: members.joined(name, role == "GM"),
        r"(.+) leaves the campaign\.": members.left,
    },
}


def recovered(kind: str, text: str) -> Told | None:
    for pattern, told in _READINGS.get(kind, {}).items():
        if found := re.fullmatch(pattern, text):
            return told(*found.groups())
    return None
