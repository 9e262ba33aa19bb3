"""From a reply to messages within Discord's limits, with what each control does kept in the database."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

from api.discord.toolkit.at import At
from api.discord.toolkit.commands import ACTIONS, name_of
from api.discord.toolkit.replies import Button, Field, File, Form, Menu, Reply
from domains.services.discord import wording as bot_words
from domains.services.discord.controls import control_id, keep_controls
from domains.services.notices.direct import stoppage
from domains.services.notices.discord import CONTENT_LIMIT, cut, length, plain

ROWS = BUTTONS_IN_A_ROW = 5
MOST_CHOICES = 25
#: Of one reply's text, and again of its controls.
MOST_MESSAGES = 8
_CUT_SHORT = f"\n-# {bot_words.CUT_SHORT}"


class Control(BaseModel):
    """What is kept of a button, a list or a form."""

    user_id: str
    campaign_id: str | None
    member_id: str | None
    domain_id: str | None
    named_domain: str | None
    action: str
    args: dict[str, JsonValue]
    #: With the month, unless the control is lasting.
    shown: dict[str, JsonValue]
    #: These two are a form's.
    title: str = ""
    fields: list[Field] = []


Item = Button | Menu
#: Controls with their ``custom_id``.
Row = list[tuple[str, Item]]


@dataclass(slots=True)
class Message:
    text: str = ""
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    messages: Sequence[Message]
    apart: bool = True
    #: A form with its ``custom_id``. If it is too late to open it, the messages offer a button that does.
    form: tuple[str, Form] | None = None


@dataclass
class _Keeper:
    at: At
    bodies: dict[str, str] = field(default_factory=dict)
    count: int = 0

    def custom_id(self, control: Button | Menu | Form) -> str:
        body = _kept(self.at, control).model_dump_json()
        self.bodies[key := control_id(body)] = body
        # Two controls of a message may do the same, but may not have the same id.
        self.count += 1
        return f"{key}:{self.count}"


def lay_out(at: At, reply: Reply | Form) -> Answer:
    form = reply if isinstance(reply, Form) else None
    if isinstance(reply, Form):
        reply = Reply(f"**{plain(reply.title)}**", [Button("Open the form", reply)], apart=True)
    heading = f"-# {plain(at.known_seat.campaign)}\n" if at.known_seat and len(at.seats) > 1 else ""
    if at.known_seat and (stopped := stoppage(at.server, at.seat.campaign_id, at.seat.member_id)):
        heading += f"-# {stopped}\n"
    keeper = _Keeper(at)
    messages = _messages(replace(reply, text=heading + reply.text), keeper)
    if keeper.bodies:
        keep_controls(at.server, keeper.bodies)
    return Answer(messages, reply.apart, (messages[0].rows[0][0][0], form) if form else None)


def _messages(reply: Reply, keeper: _Keeper) -> list[Message]:
    messages, rows = text_only(reply.text), _rows(reply.controls)[: ROWS * MOST_MESSAGES]
    kept = [[(keeper.custom_id(it), it) for it in row] for row in rows]
    messages[-1].rows, messages[-1].files = kept[:ROWS], reply.files
    return messages + [Message(rows=kept[start : start + ROWS]) for start in range(ROWS, len(kept), ROWS)]


def text_only(text: str) -> list[Message]:
    pieces = [piece for piece in split(text) if piece.strip()] or [""]
    if len(pieces) > MOST_MESSAGES:
        last = cut(pieces[MOST_MESSAGES - 1], CONTENT_LIMIT - length(_CUT_SHORT))
        pieces = [*pieces[: MOST_MESSAGES - 1], last + _CUT_SHORT]
    return [Message(piece) for piece in pieces]


def split(text: str, limit: int = CONTENT_LIMIT) -> Iterator[str]:
    """Split at the end of a line or else of a word, and never between a backslash and what it escapes."""
    while length(text) > limit:
        head = cut(text, limit)[:-1]
        ends = (head.rfind(gap, len(head) // 2) for gap in "\n ")
        escaping = (len(head) - len(head.rstrip("\\"))) % 2
        end = next((each + 1 for each in ends if each > 0), len(head) - escaping)
        yield text[:end]
        text = text[end:]
    yield text


def _rows(controls: Sequence[Item]) -> list[list[Item]]:
    spread = _packed(controls, breaks=True)
    return spread if len(spread) <= ROWS else _packed(controls, breaks=False)


def _packed(controls: Sequence[Item], *, breaks: bool) -> list[list[Item]]:
    rows: list[list[Item]] = []
    for each in controls:
        if isinstance(each, Menu):
            starts = range(0, len(each.choices), MOST_CHOICES)
            rows += [[replace(each, choices=each.choices[it : it + MOST_CHOICES])] for it in starts]
            continue
        room = rows and not isinstance(rows[-1][0], Menu) and len(rows[-1]) < BUTTONS_IN_A_ROW
        if room and not (breaks and each.new_row):
            rows[-1].append(each)
        else:
            rows.append([each])
    return rows


def _kept(at: At, control: Button | Menu | Form) -> Control:
    seat, domain_id = at.known_seat, at.known_domain
    if isinstance(control, Button):
        domain_id = control.domain_id or domain_id
        seat = next((it for it in at.seats if it.campaign_id == control.campaign_id), seat)
    inner = control.does if isinstance(control.does, Form) else control
    if isinstance(inner.does, Form) or name_of(inner.does) not in ACTIONS:
        raise TypeError(f"{inner.does} needs @action.")
    shown: Mapping[str, object] = {}
    if seat and not (inner.lasting or control.lasting):
        shown = {"month": at.month if seat is at.known_seat else seat.month}
    return Control(
        user_id=at.user.id,
        campaign_id=seat.campaign_id if seat else None,
        member_id=seat.member_id if seat else None,
        domain_id=domain_id,
        named_domain=None if domain_id else at.named_domain,
        action=name_of(inner.does),
        args=to_jsonable_python({**inner.args}),
        shown=to_jsonable_python({**shown, **inner.shown}),
        title=inner.title if isinstance(inner, Form) else "",
        fields=list(inner.fields) if isinstance(inner, Form) else [],
    )
