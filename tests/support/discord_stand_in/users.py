"""A Discord user, who can do only what Discord's own client would let them."""

from tests.support.discord_stand_in import limits
from tests.support.discord_stand_in.guilds import ADMINISTRATOR, DIRECT, Channel
from tests.support.discord_stand_in.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Reply


def _pick(wanted, labelled):
    """The one with that label, or else the only one whose label starts so."""
    found = [it for label, it in labelled if label == wanted]
    found = found or [it for label, it in labelled if label.startswith(wanted)]
    assert len(found) == 1, f"{len(found)} match {wanted!r} among {[label for label, _ in labelled]}"
    return found[0]


class User:
    """Each deed takes ``twice=True`` to be delivered twice, and ``wait=False`` to return at once."""

    def __init__(self, discord, name, guild=None, is_bot=False):
        self.discord, self.name, self.guild, self.is_bot = discord, name, guild, is_bot
        self.id, self.takes_dms = discord.new_id(), True
        self.dm = Channel(discord, None, name, DIRECT, recipient=self)
        discord.users[self.id] = self

    def json(self):
        names = {"username": self.name.lower(), "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.is_bot} | names

    def join(self, guild):
        guild.members[self] = []

    def leave(self, guild=None):
        del (guild or self.guild).members[self]

    @property
    def shares_a_guild(self):
        return any(self in each.members and self.discord.bot in each.members for each in self.discord.guilds)

    def close_dms(self):
        self.takes_dms = False

    def open_dms(self):
        self.takes_dms = True

    def run(self, command, /, *, where=None, twice=False, wait=True, **options):
        """``command`` is as typed, such as "gm invite". A user or a channel is given as itself."""
        where = where or self.guild.general
        data, declared = self._command(command, where, options)
        missing = [name for name, it in declared.items() if it.get("required") and name not in options]
        assert not missing, f"/{command} needs {missing}"
        return self._send(Reply(self, where, COMMAND, data), twice, wait)

    def suggest(self, command, option, typed="", /, *, where=None, **options):
        """The names and values that are offered for what has been typed so far."""
        return self.autocomplete(command, option, typed, where=where, **options).choices

    def autocomplete(self, command, option, typed="", /, *, where=None, **options):
        where = where or self.guild.general
        data, declared = self._command(command, where, options | {option: typed}, option)
        assert declared[option].get("autocomplete"), f"{option} has no autocomplete"
        return self._send(Reply(self, where, AUTOCOMPLETE, data, focused_type=declared[option]["type"]))

    def press(self, shown, label, **how):
        """``shown`` is a reply, a message or a channel."""
        buttons = [(it.get("label", ""), (each, it)) for each, it in shown.controls(limits.BUTTON)]
        return self._use(*_pick(label, buttons), {}, **how)

    def choose(self, shown, *choices, menu="", **how):
        """``menu`` is the list's placeholder, where there are several."""
        menus = [(it.get("placeholder") or "", (each, it)) for each, it in shown.controls(*limits.SELECTS)]
        message, select = _pick(menu, menus)
        return self._use(message, select, self._chosen(select, choices, message.channel), **how)

    def use(self, message, control, *values):
        """Unlike ``press``, it takes a control whose message has changed since, or is another's."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        return self._send(
            Reply(self, message.channel, COMPONENT, data | ({"values": values} if values else {}), message)
        )

    def submit(self, reply, typed=None, **how):
        """Fill in the reply's modal, by its labels. A field that is left out keeps what it had."""
        assert reply.modal, f"No modal, but {reply}"
        assert reply.user is self
        tops = reply.modal["components"]
        labels = [(it["label"], top) for top in tops for it in limits.walk([top]) if it.get("label")]
        given = {id(_pick(label, labels)): value for label, value in (typed or {}).items()}
        filled = []
        for number, top in enumerate(tops, 1):
            filled.append(answer := {"type": top["type"], "id": top.get("id", number)})
            if top["type"] == limits.ROW:
                answer["components"] = [self._filled(top["components"][0], given.get(id(top)), reply, number)]
            elif top["type"] == limits.LABEL:
                answer["component"] = self._filled(top["component"], given.get(id(top)), reply, number)
        data = {"custom_id": reply.modal["custom_id"], "components": filled}
        return self._send(Reply(self, reply.channel, SUBMIT, data, reply.source), **how)

    def _filled(self, field, value, reply, number):
        answer = {"type": field["type"], "id": field.get("id", 100 + number), "custom_id": field["custom_id"]}
        if field["type"] != limits.TEXT_INPUT:
            defaults = [it["label"] for it in field.get("options", ()) if it.get("default")]
            choices = defaults if value is None else value if isinstance(value, list) else [value]
            return answer | self._chosen(field, choices, reply.channel)
        value = field.get("value") or "" if value is None else value
        least = max(1, field.get("min_length") or 0) if value or field.get("required", True) else 0
        assert least <= len(value) <= (field.get("max_length") or 4000), f"{field} takes no {len(value)}"
        return answer | {"value": value}

    def _chosen(self, select, choices, where):
        assert select.get("min_values", 1) <= len(choices) <= select.get("max_values", 1)
        if select["type"] != limits.SELECT:
            return {"values": [str(each.id) for each in choices], "resolved": self._resolved(choices, where)}
        offered = [(it["label"], it["value"]) for it in select["options"]]
        return {"values": [_pick(each, offered) for each in choices]}

    def _use(self, message, control, data, **how):
        assert control.get("custom_id") and not control.get("disabled"), f"{control} sends nothing"
        assert not message.ephemeral or message.interaction.user is self, "They cannot see that message."
        data = {"custom_id": control["custom_id"], "component_type": control["type"]} | data
        return self._send(Reply(self, message.channel, COMPONENT, data, message), **how)

    def _command(self, typed, where, options, focused=None):
        name, *path = typed.split()
        guild = where.guild
        known = self.discord.commands | (self.discord.guild_commands.get(guild.id, {}) if guild else {})
        assert name in known, f"No /{name} among {sorted(known)}"
        part = known[name]
        assert (0 if guild else 1) in (part.get("contexts") or (0, 1)), f"/{name} is not offered there"
        if guild and (needed := part.get("default_member_permissions")) is not None:
            assert not (int(needed) or ADMINISTRATOR) & ~where.permissions(self), f"/{name} is not offered"
        data = level = {"id": part["id"], "name": name, "type": 1}
        for step in path:
            part = {it["name"]: it for it in part["options"]}[step]
            level["options"] = [{"name": step, "type": part["type"]}]
            level = level["options"][0]
        declared = {it["name"]: it for it in part.get("options", ())}
        assert all(it["type"] > limits.GROUP for it in declared.values()), f"/{typed} needs a subcommand"
        assert set(options) <= set(declared), f"/{typed} takes only {list(declared)}"
        level["options"] = [
            {"name": key, "type": declared[key]["type"]}
            | (
                {"value": value, "focused": True}
                if key == focused
                else {"value": _value(declared[key], value)}
            )
            for key, value in options.items()
        ]
        if resolved := self._resolved(options.values(), where):
            data["resolved"] = resolved
        return data, declared

    def _resolved(self, values, where):
        resolved = {}
        for each in values:
            if isinstance(each, User):
                resolved.setdefault("users", {})[str(each.id)] = each.json()
                if where.guild and each in where.guild.members:
                    member = where.guild.member_json(each) | {"permissions": str(where.permissions(each))}
                    partial = {key: it for key, it in member.items() if key not in ("user", "deaf", "mute")}
                    resolved.setdefault("members", {})[str(each.id)] = partial
            elif isinstance(each, Channel):
                partial = {key: it for key, it in each.json().items() if key != "permission_overwrites"}
                partial["permissions"] = str(each.permissions(self))
                partial["app_permissions"] = str(each.permissions(self.discord.bot))
                resolved.setdefault("channels", {})[str(each.id)] = partial
        return resolved

    def _send(self, reply, twice=False, wait=True):
        assert reply.channel.permissions(self), "They cannot see that channel."
        assert reply.channel.recipient in (None, self), "Those are another's direct messages."
        self.discord.sessions.deliver(reply.json(), 1 + twice)
        return reply.wait() if wait else reply


def _value(option, value):
    if option["type"] in (limits.USER, limits.CHANNEL):
        assert isinstance(value, User if option["type"] == limits.USER else Channel)
        assert not option.get("channel_types") or value.kind in option["channel_types"]
        return str(value.id)
    if option.get("choices"):
        offered = {it[key]: it["value"] for key in ("name", "value") for it in option["choices"]}
        assert value in offered, f"{option['name']} is one of {list(offered)}"
        return offered[value]
    assert type(value) in limits.VALUE_TYPES[option["type"]], f"{option['name']} takes no {value!r}"
    if option["type"] == limits.STRING:
        assert option.get("min_length", 1) <= len(value) <= option.get("max_length", 6000)
    else:
        assert option.get("min_value", -(2**53)) <= value <= option.get("max_value", 2**53)
    return value
