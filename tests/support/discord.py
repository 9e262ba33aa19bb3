"""Discord, for tests: what would be posted to it, and the worker that sends it to the stand-in."""

from sqlmodel import select

from domains.services.notices.delivery import deliver_notices
from domains.services.notices.messages import message_for
from domains.services.notices.queue import Channel, messenger
from domains.services.notices.reminders import queue_reminders
from domains.storage.tables.notices import NoticeRow


def would_post(server) -> list[str]:
    """The texts that the players' channels would get now, oldest first. Nothing is sent or leaves the queue.

    Only what happens after a campaign's webhook is connected is queued.
    """
    queue_reminders(server)
    with server.database.writing() as db:
        waiting = db.exec(select(NoticeRow).filter_by(channel=Channel.TABLE.value).order_by(NoticeRow.id))
        messages = [message_for(messenger(server, db, each.campaign_id), each) for each in waiting.all()]
        db.rollback()
    return [text_of(message.body(None)) for message in messages if message]


def text_of(body):
    return "\n".join([body["content"], *(embed["description"] for embed in body.get("embeds", ()))])


def connect(table, room, channel="table"):
    """Connect a room of the stand-in, and forget its greeting."""
    table.gm.put(f"{table.path}/webhook?channel={channel}", {"url": room.url})
    assert len(drain(table.web.server, room)) == 1
    room.calls.clear()
    room.posted.clear()
    room.called.clear()


def deliver(server):
    """One round of the worker, to its end."""
    return deliver_notices(server, patience=60)


def send_all(server):
    """Rounds of the worker, until one has neither sent nor settled anything."""
    queue_reminders(server)
    before = None
    while before != (before := _queued(server)):
        deliver(server)


def _queued(server):
    with server.database.reading() as db:
        return db.exec(select(NoticeRow.id, NoticeRow.attempts).order_by(NoticeRow.id)).all()


def drain(server, room):
    """Send all that can be sent now. Returns every text that the room has."""
    while deliver(server):
        pass
    return [text_of(body) for body in room.posted]
