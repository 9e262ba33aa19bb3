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


def follow(reply, *steps):
    """A step is a button's label, what to type into a form, or a list's placeholder and its choices."""
    for step in steps:
        if isinstance(step, str):
            reply = reply.user.press(reply, step)
        elif isinstance(step, dict):
            reply = reply.user.submit(reply, step)
        else:
            reply = reply.user.choose(reply, *step[1:], menu=step[0])
        assert reply.private
    return reply


def open_on_the_desk(gm, kind):
    """The card of the first thing of this kind."""
    listed = gm.run("desk")
    if listed.options:
        listed = gm.choose(listed, f"{kind.capitalize()} (")
    return gm.press(listed, next(it for it in listed.buttons if it.endswith(f". {kind.capitalize()}")))
