"""What every command stands on. ``api/discord/ready.py`` is the shortest example.

A command is a plain function, which runs in a thread of its own and calls services. It returns a ``Reply``
or a ``Form``, and lets refusals rise. Every reply is private, and pings nobody.
"""

from api.discord.toolkit.at import At
from api.discord.toolkit.commands import Option, action, command, opens
from api.discord.toolkit.lengthy import boxes, joined, paged, threaded, through_list, ticked, ticks, window
from api.discord.toolkit.marks import bold, done, figures, lines, small, warning
from api.discord.toolkit.replies import Button, Choice, Field, File, Form, Menu, Reply, Style
from domains.services.notices.discord import escaped, plain, when

__all__ = [
    "At",
    "Button",
    "Choice",
    "Field",
    "File",
    "Form",
    "Menu",
    "Option",
    "Reply",
    "Style",
    "action",
    "command",
    "escaped",
    "opens",
    "plain",
    "when",
]
# For the lines of a reply.
__all__ += ["bold", "done", "figures", "lines", "small", "warning"]
# For what one message, list or box cannot hold.
__all__ += ["boxes", "joined", "paged", "threaded", "through_list", "ticked", "ticks", "window"]
