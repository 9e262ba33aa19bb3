"""The list of all that waits. One message turns from the list to a thing's card, and back."""

from collections.abc import Iterator, Sequence

from api.discord.desk.cards import CARDS, Card, Control, Place
from api.discord.months import review
from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Menu,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    lines,
    paged,
    plain,
    when,
)
from api.discord.toolkit.confirming import confirmed
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.desk.reading import Desk, DeskFilter, get_desk, get_item
from domains.services.notices.discord import cut, length

A_PAGE, LONGEST_LINE = 10, 240
#: For the list. The rest of a message is for what was just settled.
ROOM = 1400
ALL = "all"


@command("desk", "GM: see all that waits for you, and settle it")
def desk(at: At) -> Reply:
    return _listing(at, Place.of(at))


@action
def narrow(at: At) -> Reply:
    (kind,) = at.chosen
    return _listing(at, Place(kind=None if kind == ALL else kind))


@action
def open_item(at: At, item_id: str, page: int = 0) -> Reply:
    item = get_item(at.caller, at.campaign.id, item_id)
    card = CARDS[item.kind](at, item) if item.kind in CARDS else Card()
    head = f"{bold(item.text)}\n-# Since {when(item.since)} · {at.page_link('Open its page', item.path)}"
    return showing(
        at, Card([head, *card.lines], card.controls), Button("", open_item, {"item_id": item_id}), page
    )


def showing(at: At, card: Card, turn: Button, page: int = 0) -> Reply:
    """``turn`` shows the same card again, and takes the argument ``page``."""
    carried = Place.of(at).carried_by
    controls = map(carried, (*card.controls, Button("The desk", desk, new_row=True)))
    return paged(lines(*card.lines), page, carried(turn), controls)


def settled(at: At, told: str) -> Reply:
    return desk(at).after(done(told))


def gravely(question: str, button: Button) -> Button:
    """It first asks the question, if there is one."""
    return confirmed(question, button, desk)


def require_waiting(at: At, kind: str, subject_id: str) -> None:
    """Where the service would take a second, equal answer without a word."""
    get_item(at.caller, at.campaign.id, f"{kind}-{subject_id}")


def _listing(at: At, place: Place) -> Reply:
    found = get_desk(at.caller, at.campaign.id, DeskFilter(**dict(place), limit=A_PAGE))
    if not found.items and place != Place():
        # The last thing of this page, or of this kind, was settled.
        return _listing(at, Place(kind=place.kind) if place.cursor else Place())
    items, first = _fitting(found.items), place.cursor + 1
    controls: list[Control] = [
        Button(f"{number}. {it.kind.capitalize()}", open_item, {"item_id": it.id}, style=_style(it))
        for number, it in enumerate(items, first)
    ]
    if not (found.needed or at.campaign.archived):
        controls.append(Button(f"Close month {at.month}", review, style=Style.GOOD, new_row=True))
    ways = _ways(found, place, place.cursor + len(items))
    return Reply("\n".join(_lines(at, found, items, first)), [*map(place.carried_by, controls), *ways])


def _fitting(items: Sequence[DeskItem]) -> Sequence[DeskItem]:
    while items[1:] and sum(length(_line(it)) for it in items) > ROOM:
        items = items[:-1]
    return items


def _line(item: DeskItem) -> str:
    return plain(cut(item.text, LONGEST_LINE))


def _style(item: DeskItem) -> Style:
    return Style.DANGER if item.urgent else Style.PLAIN if item.optional else Style.MAIN


def _lines(at: At, found: Desk, items: Sequence[DeskItem], first: int) -> Iterator[str]:
    if at.campaign.archived:
        yield f"**{wording.ALL_SETTLED}**\n{wording.NOTHING_TO_SETTLE}"
    elif not found.needed:
        yield f"**{wording.ALL_SETTLED}**\n{wording.desk_is_clear(at.month)}"
    counts = {False: (wording.NEEDED, found.needed), True: (wording.OPTIONAL, found.total - found.needed)}
    for number, it in enumerate(items, first):
        if heading := counts.pop(it.optional, None):
            yield "**{}** ({:,})".format(*heading)
        yield f"`{number}` {_line(it)}"


def _ways(found: Desk, place: Place, end: int) -> Iterator[Control]:
    yield place.carried_by(Button("Refresh", desk, new_row=True))
    if place.cursor:
        yield Place(kind=place.kind).carried_by(Button("First page", desk))
    if left := (found.kinds[place.kind] if place.kind else found.total) - end:
        yield Place(kind=place.kind, cursor=end).carried_by(Button(f"Next ({left:,} more)", desk))
    if place.kind or (len(found.kinds) > 1 and (left or place.cursor)):
        counts = {ALL: found.total, **dict(sorted(found.kinds.items()))}
        kinds = [
            Choice(kind, f"{kind.capitalize()} ({count:,})", selected=kind == place.kind)
            for kind, count in counts.items()
        ]
        yield Menu("Only one kind", narrow, kinds)
