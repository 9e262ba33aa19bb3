"""The Gateway: sessions that outlive their connections, and replay what was missed."""

import asyncio
import json
import secrets
import zlib

from aiohttp import WSMsgType, web

from tests.support.discord_stand_in.limits import Refused

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
#: Presence, voice state, and requests for members, sounds and channels.
OTHER_OPCODES = (3, 4, 8, 31, 43)
#: The close codes after which a client must start a new session.
SESSION_ENDED = (4007, 4009)
GUILDS, PRIVILEGED = 1, 1 << 1 | 1 << 8 | 1 << 15


class Connection:
    def __init__(self, request, socket):
        self.request, self.socket, self.session = request, socket, None
        self.packer = zlib.compressobj() if request.query.get("compress") == "zlib-stream" else None
        self.outbox = asyncio.Queue()

    def send(self, op, data=None, seq=None, name=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data, "s": seq, "t": name}))

    async def write(self):
        while text := await self.outbox.get():
            if self.packer:
                packed = self.packer.compress(text.encode()) + self.packer.flush(zlib.Z_SYNC_FLUSH)
                await self.socket.send_bytes(packed)
            else:
                await self.socket.send_str(text)


class Session:
    def __init__(self, connection, intents):
        self.id, self.connection, self.intents, self.events = secrets.token_hex(), connection, intents, []

    def dispatch(self, name, data):
        self.events.append((data, len(self.events) + 1, name))
        if self.connection:
            self.connection.send(DISPATCH, *self.events[-1])


class Sessions:
    def __init__(self, discord):
        self.discord, self.resumable, self.connections = discord, {}, []
        #: The close code of each session that was ended by one.
        self.ended = {}

    @property
    def live(self):
        return [each for each in self.connections if each.session]

    def deliver(self, interaction, times):
        """To the newest session. If that is not connected, it comes with the replay."""
        assert self.resumable, "The bot has no session."
        session = list(self.resumable.values())[-1]
        self.discord.soon(lambda: [session.dispatch("INTERACTION_CREATE", interaction) for _ in range(times)])

    def tell_of_guild(self, name, data):
        for session in list(self.resumable.values()):
            if session.intents & GUILDS:
                self.discord.soon(session.dispatch, name, data)

    async def drop(self, code, resumable):
        for connection in list(self.connections):
            if code in SESSION_ENDED and connection.session:
                self.ended[connection.session.id] = code
            self._detach(connection, resumable and code not in SESSION_ENDED)
            if code:
                await connection.socket.close(code=code)
            else:
                connection.request.transport.abort()

    async def ask(self, op, data=None):
        for connection in self.live:
            connection.send(op, data)
            if op != HEARTBEAT:
                self._detach(connection, resumable=op == RECONNECT or data)

    def _detach(self, connection, resumable):
        session, connection.session = connection.session, None
        if session and session.connection is connection:
            session.connection = None
            if not resumable:
                del self.resumable[session.id]

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        self.connections.append(connection := Connection(request, socket))
        writer, ended = asyncio.create_task(connection.write()), False
        try:
            if request.query.get("v") != "10":
                raise Refused(0, 4012, "Invalid API version")
            connection.send(HELLO, {"heartbeat_interval": self.discord.heartbeat_interval})
            while (frame := await socket.receive()).type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._receive(connection, frame.data)
            ended = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
        except Refused as refusal:
            self.discord.note_refusal(refusal, "the Gateway")
            await socket.close(code=refusal.code, message=refusal.message.encode())
        finally:
            self._detach(connection, resumable=not ended)
            self.connections.remove(connection)
            writer.cancel()
            await asyncio.gather(writer, return_exceptions=True)
        return socket

    def _receive(self, connection, text):
        try:
            payload = json.loads(text if len(text) <= 4096 else "")
            op, data = payload["op"], payload["d"]
        except (ValueError, KeyError):
            raise Refused(0, 4002, "Decode error") from None
        if op == HEARTBEAT:
            self.discord.heartbeats += 1
            if self.discord.acknowledges:
                connection.send(ACK)
        elif op in (IDENTIFY, RESUME):
            if connection.session:
                raise Refused(0, 4005, "Already authenticated")
            self.discord.identifies += op == IDENTIFY
            if not self.discord.accepts(data.get("token", "").removeprefix("Bot ")):
                raise Refused(0, 4004, "Authentication failed")
            (self._identify if op == IDENTIFY else self._resume)(connection, data)
        elif op not in OTHER_OPCODES:
            raise Refused(0, 4001, "Unknown opcode")
        elif not connection.session:
            raise Refused(0, 4003, "Not authenticated")

    def _identify(self, connection, data):
        discord, intents = self.discord, data.get("intents")
        if not isinstance(intents, int) or not 0 <= intents < 1 << 26:
            raise Refused(0, 4013, "Invalid intent(s)")
        if intents & PRIVILEGED:
            raise Refused(0, 4014, "Disallowed intent(s)")
        session = Session(connection, intents)
        guilds = [each for each in discord.guilds if discord.bot in each.members]
        ready = {
            "v": 10,
            "user": discord.bot.json(),
            "guilds": [{"id": str(each.id), "unavailable": True} for each in guilds],
            "session_id": session.id,
            "resume_gateway_url": f"{discord.gateway}resume",
            "application": {"id": str(discord.application_id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds if intents & GUILDS else ():
            session.dispatch("GUILD_CREATE", guild.created_json())
        connection.session = self.resumable[session.id] = session

    def _resume(self, connection, data):
        if code := self.ended.get(data.get("session_id")):
            raise Refused(0, code, "Start a new session")
        session = self.resumable.get(data.get("session_id"))
        if session is None or connection.request.path != "/resume":
            connection.send(INVALID_SESSION, False)
            return
        if not 0 <= (data.get("seq") or 0) <= len(session.events):
            raise Refused(0, 4007, "Invalid seq")
        connection.session, session.connection = session, connection
        for event in session.events[data.get("seq") or 0 :]:
            connection.send(DISPATCH, *event)
        session.dispatch("RESUMED", {})
        self.discord.resumes += 1
