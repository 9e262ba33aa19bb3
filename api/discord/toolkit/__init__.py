"""What every command stands on. ``api/discord/ready.py`` is the shortest example.

A command is a plain function, which runs in a thread of its own and calls services. It returns a ``Reply``
or a ``Form``, and lets refusals rise. Every reply is private, and pings nobody.
"""

from api.discord.toolkit.at import At
from api.discord.toolkit.commands import Option, action, command
from api.discord.toolkit.replies import Button, Choice, Field, File, Form, Link, Menu, Reply, Style
from domains.services.notices.discord import escaped, plain, when

__all__ = [
    "At",
    "Button",
    "Choice",
    "Field",
    "File",
    "Form",
    "Link",
    "Menu",
    "Option",
    "Reply",
    "Style",
    "action",
    "command",
    "escaped",
    "plain",
    "when",
]
