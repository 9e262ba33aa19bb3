"""A button that asks a question before it does its work."""

from dataclasses import replace

from pydantic import JsonValue

from api.discord.toolkit.at import At
from api.discord.toolkit.commands import ACTIONS, action, name_of
from api.discord.toolkit.replies import Button, Field, Form, Handler, Reply, Style
from domains.services.discord.controls import Outdated
from domains.services.notices.discord import plain


def confirmed(question: str, button: Button, back: Handler, **back_args: JsonValue) -> Button:
    """With no question it is the button itself. "Not yet" calls ``back``, with ``back_args``."""
    if not question:
        return button
    inner = button.does if isinstance(button.does, Form) else button
    assert not isinstance(inner.does, Form)
    form = (inner.title, inner.fields) if isinstance(inner, Form) else None
    names = name_of(inner.does), name_of(back)
    asked = {"question": question, "label": button.label, "names": names, "args": inner.args, "form": form}
    return replace(button, does=ask, args={**asked, "back_args": back_args}, shown=inner.shown)


@action
def ask(
    at: At,
    question: str,
    label: str,
    names: tuple[str, str],
    args: dict[str, JsonValue],
    form: tuple[str, list[Field]] | None,
    back_args: dict[str, JsonValue],
) -> Reply:
    if not set(names) <= ACTIONS.keys():
        raise Outdated
    does, back = (ACTIONS[name] for name in names)
    yes = Button(
        label, Form(form[0], does, form[1], args, at.shown) if form else does, args, at.shown, Style.DANGER
    )
    return Reply(plain(question), [yes, Button("Not yet", back, back_args, at.shown)])
