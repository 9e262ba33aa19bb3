"""Reading the bot's replies as a person does."""

import re

#: As long as a name may be, and all of it markup or emoji.
LONGEST_NAME = "@everyone " + "*_" * 30 + "🐉" * 50


def said(reply):
    """Its text without the marks of bold type and of escaping. It must be private, and ping nobody."""
    assert reply.private and not reply.pings
    return re.sub(r"\\(.)|\*\*", r"\1", reply.text)


def read_through(user, reply):
    """The text of each page, from the first to the last."""
    while "Previous page" in reply.buttons:
        reply = user.press(reply, "Previous page")
    pages = [said(reply)]
    while "Read on" in reply.buttons:
        pages.append(said(reply := user.press(reply, "Read on")))
    return pages
