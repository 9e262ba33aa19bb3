"""Servers, their channels and roles, and who may do what in them."""

from functools import reduce
from operator import or_

from tests.support.discord_stand_in.limits import Refused
from tests.support.discord_stand_in.messages import SOME_TIME, Message, Readable

ADMINISTRATOR, VIEW_CHANNEL, SEND_MESSAGES = 1 << 3, 1 << 10, 1 << 11
EMBED_LINKS, ATTACH_FILES, USE_COMMANDS, SEND_IN_THREADS = 1 << 14, 1 << 15, 1 << 31, 1 << 38
ORDINARY = VIEW_CHANNEL | SEND_MESSAGES | EMBED_LINKS | ATTACH_FILES | USE_COMMANDS | SEND_IN_THREADS
EVERYTHING = (1 << 53) - 1
TEXT, DIRECT, THREAD, FORUM = 0, 1, 11, 15


class Role:
    def __init__(self, role_id, name, permissions):
        self.id, self.name, self.permissions = role_id, name, permissions

    def json(self):
        flags = dict.fromkeys(("hoist", "managed", "mentionable"), False)
        numbers = dict.fromkeys(("color", "position", "flags"), 0)
        return {"id": str(self.id), "name": self.name, "permissions": str(self.permissions)} | flags | numbers


class Guild:
    def __init__(self, discord, name):
        self.discord, self.name, self.id = discord, name, discord.new_id()
        self.everyone = Role(self.id, "@everyone", ORDINARY)
        self.roles, self.owner = [self.everyone], discord.owner
        #: Each member's roles.
        self.members = {discord.bot: [], discord.owner: []}
        self.general = Channel(discord, self, "general")

    def add_role(self, name, *holders, permissions=0):
        self.roles.append(role := Role(self.discord.new_id(), name, permissions))
        for user in holders:
            self.members[user].append(role)
        return role

    def add_channel(self, name, readers=None, kind=TEXT, parent=None):
        """With ``readers``, who are users or roles, it is private to them and the bot."""
        channel = Channel(self.discord, self, name, kind, parent)
        if readers is not None:
            channel.deny(VIEW_CHANNEL, self.everyone)
            for reader in (self.discord.bot, *readers):
                channel.allow(VIEW_CHANNEL, reader)
        channel.announce("CREATE")
        return channel

    def member_json(self, user):
        roles = [str(role.id) for role in self.members[user]]
        return {"user": user.json(), "roles": roles, "joined_at": SOME_TIME, "flags": 0} | dict.fromkeys(
            ("deaf", "mute"), False
        )

    def json(self):
        roles, lists = [role.json() for role in self.roles], {"emojis": [], "features": [], "stickers": []}
        return {"id": str(self.id), "name": self.name, "owner_id": str(self.owner.id), "roles": roles} | lists

    def created_json(self):
        channels = [each for each in self.discord.channels.values() if each.guild is self]
        return self.json() | {
            "unavailable": False,
            "member_count": len(self.members),
            "members": [self.member_json(self.discord.bot)],
            "channels": [each.json() for each in channels if not each.parent],
            "threads": [each.json() for each in channels if each.parent],
        }


class Channel(Readable):
    """``messages`` holds what all its readers see, and so no ephemeral reply in a server."""

    def __init__(self, discord, guild, name, kind=TEXT, parent=None, recipient=None):
        self.discord, self.guild, self.name, self.id = discord, guild, name, discord.new_id()
        self.kind, self.parent, self.recipient = THREAD if parent else kind, parent, recipient
        self.messages, self.overwrites = [], {}
        discord.channels[self.id] = self

    def allow(self, permission, whom=None):
        self._overwrite(whom, permission, 0)

    def deny(self, permission, whom=None):
        """To a user or a role, or else to the bot."""
        self._overwrite(whom, 0, permission)

    def _overwrite(self, whom, allow, deny):
        allowed, denied = self.overwrites.get(whom := whom or self.discord.bot, (0, 0))
        self.overwrites[whom] = allowed & ~deny | allow, denied & ~allow | deny
        self.announce("UPDATE")

    def delete(self):
        del self.discord.channels[self.id]
        self.announce("DELETE")

    def announce(self, change):
        self.discord.sessions.tell_of_guild(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.json())

    def permissions(self, user):
        guild = self.guild
        if guild is None:
            return ORDINARY
        if user not in guild.members:
            return 0
        roles = guild.members[user]
        held = reduce(or_, (role.permissions for role in roles), guild.everyone.permissions)
        if held & ADMINISTRATOR or user is guild.owner:
            return EVERYTHING
        for level in ([guild.everyone], roles, [user]):
            pairs = [(self.parent or self).overwrites.get(each, (0, 0)) for each in level]
            held &= ~reduce(or_, (deny for _, deny in pairs), 0)
            held |= reduce(or_, (allow for allow, _ in pairs), 0)
        return held if held & VIEW_CHANNEL else 0

    def require_access(self):
        if not self.permissions(self.discord.bot):
            raise Refused(403, 50001, "Missing Access")

    def post(self, body, uploads):
        """The bot's Create Message."""
        self.require_access()
        needed = SEND_IN_THREADS if self.parent else SEND_MESSAGES
        needed |= EMBED_LINKS * bool(body.get("embeds")) | ATTACH_FILES * bool(uploads)
        if needed & ~self.permissions(self.discord.bot):
            raise Refused(403, 50013, "Missing Permissions")
        if self.kind == FORUM:
            raise Refused(400, 40058, "Cannot send a message in a forum channel")
        if self.recipient and not self.recipient.shares_a_guild:
            raise Refused(403, 50278, "Cannot send messages to this user due to having no mutual guilds")
        if self.recipient and not self.recipient.takes_dms:
            raise Refused(403, 50007, "Cannot send messages to this user")
        for earlier in self.messages if body.get("enforce_nonce") and body.get("nonce") else ():
            if earlier.body.get("nonce") == body["nonce"]:
                return earlier
        self.messages.append(Message(self).write(body, uploads))
        return self.messages[-1]

    def json(self):
        channel = {"id": str(self.id), "type": self.kind}
        if self.guild is None:
            return channel | {"recipients": [self.recipient.json()]}
        channel |= {"guild_id": str(self.guild.id), "name": self.name, "flags": 0}
        if self.parent:
            state = {"archived": False, "locked": False, "auto_archive_duration": 1440}
            return channel | {
                "parent_id": str(self.parent.id),
                "owner_id": str(self.guild.owner.id),
                "message_count": len(self.messages),
                "member_count": 1,
                "thread_metadata": state | {"archive_timestamp": SOME_TIME},
            }
        overwrites = [
            {"id": str(whom.id), "type": int(not isinstance(whom, Role)), "allow": str(yes), "deny": str(no)}
            for whom, (yes, no) in self.overwrites.items()
        ]
        return channel | {
            "position": 0,
            "parent_id": None,
            "nsfw": False,
            "permission_overwrites": overwrites,
        }
