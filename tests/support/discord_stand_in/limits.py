"""What Discord refuses in the body of a request. Its docs do not say how an emoji counts, so here as two."""

import re

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
FILE_LIMIT = 10 * 2**20
ROW, BUTTON, SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 3, 4, 10, 18
SELECTS = (SELECT, 5, 6, 7, 8)
SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, NUMBER = 1, 2, 3, 4, 5, 6, 7, 10
VALUE_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}


class Refused(Exception):
    def __init__(self, status, code, message):
        super().__init__(status, code, message)
        self.status, self.code, self.message = status, code, message


def require(sound, fault):
    if not sound:
        raise Refused(400, 50035, f"Invalid Form Body: {fault}")


def length(text):
    return len(text.encode("utf-16-le")) // 2


def _text(owner, name, most, least=0):
    text = owner.get(name)
    require(text is None or isinstance(text, str), f"{name} is no string")
    size = length(text or "")
    require(size <= most and len((text or "").strip()) >= least, f"{name} of {size}, not {least} to {most}")
    return size


def _list(owner, name, most, least=0):
    items = owner.get(name) or []
    require(least <= len(items) <= most, f"{len(items)} {name}, not {least} to {most}")
    return items


def _number(owner, name, least, most):
    require(owner.get(name) is None or least <= owner[name] <= most, f"{name} is not {least} to {most}")


def _unique(values, what):
    require(len(values) == len(set(values)), f"the same {what} twice")


def walk(components):
    """Each component, and each inside it."""
    for each in components or ():
        yield each
        yield from walk(
            [*each.get("components", ()), *filter(None, map(each.get, ("component", "accessory")))]
        )


def check_message(body, files=()):
    """``body`` is the message as it would stand, and ``files`` the contents of its attachments."""
    _text(body, "content", 2000)
    require(sum(map(_embed, _list(body, "embeds", 10))) <= 6000, "embeds of over 6000 characters")
    require(len(files) <= 10, "over 10 attachments")
    if any(len(each) > FILE_LIMIT for each in files):
        raise Refused(413, 40005, "Request entity too large")
    require(len(str(body.get("nonce") or "")) <= 25, "nonce of over 25")
    mentions = body.get("allowed_mentions") or {}
    require(not any(mentions.get(each) for each in mentions.get("parse", ())), "mentions parsed and listed")
    parts = list(walk(body.get("components")))
    if (body.get("flags") or 0) & COMPONENTS_V2:
        require(not body.get("content") and not body.get("embeds"), "content beside components v2")
        require(len(parts) <= 40, "over 40 components")
    else:
        require(all(row["type"] == ROW for row in _list(body, "components", 5)), "a component in no row")
    require(all(each["type"] not in (TEXT_INPUT, LABEL) for each in parts), "a modal's component")
    _components(parts)
    if not ((body.get("content") or "").strip() or body.get("embeds") or parts or files):
        raise Refused(400, 50006, "Cannot send an empty message")


def _embed(embed):
    size = _text(embed, "title", 256) + _text(embed, "description", 4096)
    size += _text(embed.get("footer", {}), "text", 2048) + _text(embed.get("author", {}), "name", 256)
    size += sum(_text(it, "name", 256, 1) + _text(it, "value", 1024, 1) for it in _list(embed, "fields", 25))
    require(size or embed.get("image") or embed.get("thumbnail"), "an empty embed")
    return size


def _components(parts):
    _unique([each["custom_id"] for each in parts if each.get("custom_id")], "custom_id")
    for each in parts:
        kind = each["type"]
        if kind == ROW:
            inside = _list(each, "components", 5, 1)
            require(len(inside) == 1 or all(it["type"] == BUTTON for it in inside), "a list shares its row")
        elif kind == BUTTON:
            _button(each)
        elif kind in SELECTS:
            _select(each)
        elif kind == TEXT_INPUT:
            _text_input(each)
        elif kind == LABEL:
            _text(each, "label", 45, 1)
            _text(each, "description", 100)


def _button(button):
    require(button.get("style") in range(1, 6), "a button's style")
    _text(button, "label", 80, 0 if button.get("emoji") else 1)
    if button["style"] == 5:
        _text(button, "url", 512, 1)
        require(re.match(r"(https?|discord)://", button["url"]), "a link's scheme")
        require(not button.get("custom_id"), "a link with a custom_id")
    else:
        _text(button, "custom_id", 100, 1)
        require(not button.get("url"), "a url on a button that is no link")


def _select(select):
    _text(select, "custom_id", 100, 1)
    _text(select, "placeholder", 150)
    _number(select, "min_values", 0, 25)
    _number(select, "max_values", max(1, select.get("min_values", 1)), 25)
    if select["type"] == SELECT:
        options = _list(select, "options", 25, select.get("max_values", 1))
        for option in options:
            _text(option, "label", 100, 1)
            _text(option, "value", 100, 1)
            _text(option, "description", 100)
        _unique([it["value"] for it in options], "value")
        require(sum(bool(it.get("default")) for it in options) <= select.get("max_values", 1), "defaults")


def _text_input(field):
    _text(field, "custom_id", 100, 1)
    require(field.get("style") in (1, 2), "a text input's style")
    _number(field, "min_length", 0, 4000)
    _number(field, "max_length", 1, 4000)
    _text(field, "value", field.get("max_length") or 4000)
    _text(field, "placeholder", 100)


def check_modal(modal):
    _text(modal, "custom_id", 100, 1)
    _text(modal, "title", 45, 1)
    for top in _list(modal, "components", 5, 1):
        require(top["type"] in (ROW, LABEL, TEXT_DISPLAY), "a field with no label")
        for field in top.get("components", ()):
            require(field["type"] == TEXT_INPUT, "a modal's row holds only a text input")
            _text(field, "label", 45, 1)
    parts = list(walk(modal["components"]))
    for each in parts:
        require(each["type"] != BUTTON and not each.get("disabled"), "a button or a disabled field")
        require(each.get("min_values") != 0 or each.get("required") is False, "required, with min_values 0")
    _components(parts)


def check_choices(owner, kind):
    for choice in _list(owner, "choices", 25):
        _text(choice, "name", 100, 1)
        require(type(choice.get("value")) in VALUE_TYPES[kind], "a choice's value of the wrong type")
        if kind == STRING:
            _text(choice, "value", 100)
        else:
            _number(choice, "value", 1 - 2**53, 2**53 - 1)


def check_commands(commands):
    _unique([(each.get("type", 1), each.get("name")) for each in commands], "command")
    for kind, most in ((1, 100), (2, 15), (3, 15)):
        if sum(each.get("type", 1) == kind for each in commands) > most:
            raise Refused(400, 30032, "Maximum number of application commands reached")
    for command in commands:
        if command.get("type", 1) == 1:
            require(_named(command, (SUBCOMMAND, GROUP)) <= 8000, "a command of over 8000 characters")
        else:
            _text(command, "name", 32, 1)
            require(not command.get("description") and not command.get("options"), "a menu's description")


def _named(part, may_nest):
    """Checks a command or an option, and returns its characters."""
    name = part.get("name", "")
    require(re.fullmatch(r"[-'\w]{1,32}", name) and name == name.lower(), f"the name {name!r}")
    size = len(name) + _text(part, "description", 100, 1)
    options = _list(part, "options", 25)
    _unique([it.get("name") for it in options], "option")
    nested = [it["type"] for it in options if it["type"] in (SUBCOMMAND, GROUP)]
    require(set(nested) <= set(may_nest) and len(nested) in (0, len(options)), f"the nesting in {name}")
    needed = [bool(it.get("required")) for it in options]
    require(needed == sorted(needed, reverse=True), f"a required option after an optional one in {name}")
    for option in options:
        size += _named(option, (SUBCOMMAND,) if option["type"] == GROUP else ())
        _number(option, "min_length", 0, 6000)
        _number(option, "max_length", 1, 6000)
        _number(option, "min_value", -(2**53), 2**53)
        _number(option, "max_value", -(2**53), 2**53)
        if option.get("choices") or option.get("autocomplete"):
            require(option["type"] in (STRING, INTEGER, NUMBER), "choices for this type")
            require(not (option.get("choices") and option.get("autocomplete")), "choices and autocomplete")
            check_choices(option, option["type"])
            size += sum(len(it["name"]) + len(str(it["value"])) for it in option.get("choices", ()))
    return size
