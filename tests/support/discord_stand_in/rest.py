"""The REST API, as far as a bot with commands needs it. Any other route is refused."""

import json
import re

from aiohttp import web

from tests.support.discord_stand_in.limits import Refused, check_commands, require

_ROUTES = []


def route(methods, pattern, needs_token=True):
    def add(answer):
        _ROUTES.append((methods.split(), re.compile(f"/api/v10{pattern}"), needs_token, answer))
        return answer

    return add


class Call:
    def __init__(self, request, body, uploads):
        self.method, self.path, self.query = request.method, request.path, request.query
        self.headers, self.body, self.uploads = request.headers, body, uploads

    def __repr__(self):
        return f"{self.method} {self.path}"


def reply(status, body=None, headers=()):
    """Discord names no charset. ``Via`` tells its own 429 from a ban by what stands in front of it."""
    headers = {"Via": "1.1 google"} | dict(headers)
    if body is None or isinstance(body, str):
        return web.Response(status=status, text=body, headers=headers)
    return web.Response(
        status=status, body=json.dumps(body).encode(), content_type="application/json", headers=headers
    )


async def read(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        files = {
            name: (it.filename, it.file.read()) for name, it in form.items() if name.startswith("files[")
        }
        uploads = {int(name[6:-1]): file for name, file in files.items()}
        return Call(request, json.loads(form.get("payload_json", "{}")), uploads)
    text = await request.text()
    require(not text or request.content_type == "application/json", "the Content-Type")
    return Call(request, json.loads(text) if text else {}, {})


def answer(discord, call):
    if not re.match(r"DiscordBot \(\S+,? \S+\)", call.headers.get("User-Agent", "")):
        raise Refused(403, 40333, "Cloudflare is blocking your request")
    for methods, pattern, needs_token, respond in _ROUTES:
        if call.method in methods and (found := pattern.fullmatch(call.path)):
            scheme, _, token = call.headers.get("Authorization", "").partition(" ")
            if needs_token and not (scheme == "Bot" and discord.accepts(token)):
                raise Refused(401, 0, "401: Unauthorized")
            body = respond(discord, call, *found.groups())
            return reply(204 if body is None else 200, body)
    raise Refused(404, 0, "404: Not Found")


def _known(things, key, code, what):
    if key not in things:
        raise Refused(404, code, f"Unknown {what}")
    return things[key]


def _guild(discord, guild_id):
    joined = {str(each.id): each for each in discord.guilds if discord.bot in each.members}
    return _known(joined, guild_id, 10004, "Guild")


@route("GET", "/users/@me")
def _me(discord, call):
    return discord.bot.json()


@route("GET", "/users/@me/guilds")
def _my_guilds(discord, call):
    return [each.json() for each in discord.guilds if discord.bot in each.members]


@route("GET", r"/users/(\d+)")
def _user(discord, call, user_id):
    return _known(discord.users, int(user_id), 10013, "User").json()


@route("GET", "(?:/oauth2)?/applications/@me")
def _application(discord, call):
    return {
        "id": str(discord.application_id),
        "name": discord.bot.name,
        "icon": None,
        "description": "",
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.owner.json(),
        "verify_key": "0" * 64,
        "team": None,
        "flags": 0,
    } | discord.application


@route("GET", "/gateway", needs_token=False)
def _gateway(discord, call):
    return {"url": discord.gateway}


@route("GET", "/gateway/bot")
def _gateway_for_bot(discord, call):
    limit = {"total": 1000, "remaining": 1000 - discord.identifies, "reset_after": 1, "max_concurrency": 1}
    return {"url": discord.gateway, "shards": 1, "session_start_limit": limit}


@route("GET PUT", r"/applications/(\d+)(?:/guilds/(\d+))?/commands")
def _commands(discord, call, application_id, guild_id):
    if int(application_id) != discord.application_id:
        raise Refused(403, 50001, "Missing Access")
    kept = (
        discord.guild_commands.setdefault(_guild(discord, guild_id).id, {}) if guild_id else discord.commands
    )
    if call.method == "PUT":
        check_commands(call.body)
        ids = {name: each["id"] for name, each in kept.items()}
        kept.clear()
        for each in call.body:
            own = {"id": ids.get(each["name"], str(discord.new_id())), "version": str(discord.new_id())}
            kept[each["name"]] = {"description": "", "application_id": application_id} | each | own
    discord.registered = call.method == "PUT" or bool(kept)
    return list(kept.values())


@route("POST", r"/interactions/(\d+)/([^/]+)/callback", needs_token=False)
def _callback(discord, call, interaction_id, token):
    named = {(str(each.id), each.token): each for each in list(discord.interactions.values())}
    result = _known(named, (interaction_id, token), 10062, "interaction").respond(call.body, call.uploads)
    return result if call.query.get("with_response", "").lower() in ("true", "1") else None


def _webhook(discord, application_id, token):
    return _known(
        discord.interactions if int(application_id) == discord.application_id else {}, token, 10015, "Webhook"
    )


@route("POST", r"/webhooks/(\d+)/([^/]+)", needs_token=False)
def _follow_up(discord, call, application_id, token):
    return _webhook(discord, application_id, token).follow_up(call.body, call.uploads).json()


@route("GET PATCH DELETE", r"/webhooks/(\d+)/([^/]+)/messages/([^/]+)", needs_token=False)
def _response(discord, call, application_id, token, name):
    interaction = _webhook(discord, application_id, token)
    message = interaction.find(name)
    if call.method == "DELETE":
        return interaction.delete(message)
    return (interaction.edit(message, call.body, call.uploads) if call.method == "PATCH" else message).json()


@route("POST", "/users/@me/channels")
def _open_dm(discord, call):
    require(int(call.body.get("recipient_id", 0)) in discord.users, "recipient_id")
    return discord.users[int(call.body["recipient_id"])].dm.json()


def _channel(discord, channel_id):
    channel = _known(discord.channels, int(channel_id), 10003, "Channel")
    channel.require_access()
    return channel


@route("GET", r"/channels/(\d+)")
def _get_channel(discord, call, channel_id):
    return _channel(discord, channel_id).json()


@route("POST", r"/channels/(\d+)/messages")
def _post(discord, call, channel_id):
    return _channel(discord, channel_id).post(call.body, call.uploads).json()


@route("PATCH", r"/channels/(\d+)/messages/(\d+)")
def _edit(discord, call, channel_id, message_id):
    messages = {str(each.id): each for each in _channel(discord, channel_id).messages}
    return _known(messages, message_id, 10008, "Message").write(call.body, call.uploads).json()


@route("GET", r"/guilds/(\d+)")
def _get_guild(discord, call, guild_id):
    return _guild(discord, guild_id).json()


@route("GET", r"/guilds/(\d+)/members/(\d+)")
def _member(discord, call, guild_id, user_id):
    guild = _guild(discord, guild_id)
    return guild.member_json(_known({str(each.id): each for each in guild.members}, user_id, 10007, "Member"))
