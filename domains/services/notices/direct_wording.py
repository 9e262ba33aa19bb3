"""A direct message. It is worded when it is sent, in its reader's own seat, from what they may see then."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import JsonValue

from domains.rules.base.wording import capitalised, figure, money, plural
from domains.rules.realm.petitions import MessageKind, PetitionStage
from domains.services.core.problems import Forbidden, NotFound, Unauthorized
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server
from domains.services.core.transactions import reading
from domains.services.digest.figures import DigestEntry
from domains.services.discord import shortcuts
from domains.services.discord.links import seats_of
from domains.services.discord.shortcuts import Shortcut
from domains.services.domains.losses import months_of_loss
from domains.services.gazette.messages import undone_since
from domains.services.journal.reading import report_of
from domains.services.letters.reading import unread_letters
from domains.services.letters.views import find_conversation
from domains.services.notices.bot_calls import TO_USER
from domains.services.notices.discord import DESCRIPTION_LIMIT, Message, campaign_link, cut, escaped, plain
from domains.services.notices.messages import due, message_for
from domains.services.notices.queue import NoticeKind
from domains.services.petitions.reading import petition_news
from domains.services.sieges.waiting import unchosen
from domains.services.treaties.reading import awaited
from domains.storage.queries import draws, notices
from domains.storage.queries.digest import months_figures
from domains.storage.queries.sight import Sight
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: Of a member's domains, and of the things that they owe.
MOST_TOLD = 10


@dataclass(frozen=True, slots=True)
class Direct:
    message: Message
    offers: Sequence[Shortcut] = ()


def direct_body(
    server: Server, hook: WebhookRow, notice: NoticeRow
) -> tuple[dict[str, JsonValue] | None, str]:
    """What is left to say, if anything, and the row's ``told`` once it has been said.

    It reads with the link's own token, so nothing is said once that has ended.
    """
    direct, told = None, hook.told
    for own in seats_of(server, hook.url.removeprefix(TO_USER)):
        if own.member_id == hook.member_id:
            with (
                suppress(Unauthorized, NotFound),
                reading(Caller(server, own.digest), hook.campaign_id) as seat,
            ):
                direct, told = _worded(seat, hook, notice)
    if direct is None:
        return None, told
    link = campaign_link(server.public_url or hook.origin, hook.campaign_id)
    return direct.message.body(link) | {"components": shortcuts.rows(hook.campaign_id, direct.offers)}, told


def _worded(seat: Seat, hook: WebhookRow, notice: NoticeRow) -> tuple[Direct | None, str]:
    if notice.kind == NoticeKind.POST:
        return _next_news(seat, hook)
    if notice.kind == NoticeKind.REMINDER:
        return _reminder(seat), hook.told
    if notice.kind == NoticeKind.REPORT:
        return _report(seat, notice) if hook.closes else None, hook.told
    message = message_for(seat, notice)
    return Direct(message) if message else None, hook.told


def _next_news(seat: Seat, hook: WebhookRow) -> tuple[Direct | None, str]:
    news = news_for(seat) if hook.decisions else {}
    told = [mark for mark in hook.told.split() if mark in news]
    for mark, direct in news.items():
        if mark not in told:
            return direct, " ".join([*told, mark])
    return None, " ".join(told)


def news_for(seat: Seat) -> dict[str, Direct]:
    """What the member has yet to read or answer, the oldest of each kind first, by a mark for each."""
    return dict((*_letters(seat), *_answers(seat), *_proposals(seat)))


def _letters(seat: Seat) -> Iterator[tuple[str, Direct]]:
    for head in reversed(unread_letters(seat)):
        talk = find_conversation(seat, head.id)
        for letter in (each for each in talk.letters if each.unread):
            writer, reader = (talk.sender, talk.addressee)[:: 1 if letter.by_sender else -1]
            about = f": “{talk.subject}”" if talk.subject else "."
            heading = f"{capitalised(writer.name)} writes to {reader.name}{about}"
            offer = shortcuts.letter(talk.id)
            yield f"{talk.id}@{letter.place}", _news(seat, heading, [letter.text], offer)


def _answers(seat: Seat) -> Iterator[tuple[str, Direct]]:
    for petition in () if seat.member.gm else reversed(petition_news(seat)):
        word = petition.answer if petition.stage is PetitionStage.ANSWERED else petition.messages[-1]
        if word and word.unread:
            label = "Reply" if word.kind is MessageKind.QUESTION else "Open the petition"
            offer = shortcuts.petition(petition.id, label)
            yield (
                f"{petition.id}@{word.place}",
                _news(seat, petition.headline, [word.text, *word.lines], offer),
            )


def _proposals(seat: Seat) -> Iterator[tuple[str, Direct]]:
    for treaty in reversed(awaited(seat)):
        offer = shortcuts.treaty(treaty.id)
        yield treaty.id, _news(seat, treaty.text, [*treaty.clauses, treaty.wording], offer)


def _news(seat: Seat, heading: str, lines: Sequence[str], offer: Shortcut) -> Direct:
    words = cut(escaped("\n".join(filter(None, lines))), DESCRIPTION_LIMIT)
    return Direct(Message(seat.campaign.name, plain(heading), words), [offer])


def _reminder(seat: Seat) -> Direct | None:
    if not (owed := _owed(seat)):
        return None
    lines = "\n".join(f"• {plain(text)}" for text, _ in owed)
    return Direct(
        Message(seat.campaign.name, due(seat), cut(lines, DESCRIPTION_LIMIT)), [it for _, it in owed]
    )


def _owed(seat: Seat) -> list[tuple[str, Shortcut]]:
    """For the domains that the member rules. A GM's others are on the desk."""
    member, sight = seat.member, _as_player(seat)
    owed = [
        (f"{name} has no order.", shortcuts.order(key, f"Order for {name}"))
        for key, name in notices.unordered(seat.db, sight, MOST_TOLD)
    ]
    undecided = draws.list_dilemmas(seat.db, sight, draws.UNANSWERED, limit=MOST_TOLD)
    for domain in map(seat.domain, dict.fromkeys(key for _, key in undecided)):
        offer = shortcuts.dilemma(domain.id, label=f"Dilemma of {domain.name}")
        owed.append((f"{domain.name} has a dilemma to answer.", offer))
    for each in (it for it in unchosen(seat, sight) if member.id in it.players):
        offer = shortcuts.siege(each.domain.id, each.siege.id, f"Siege: {each.domain.name}")
        owed.append((f"{each.domain.name} has a choice to make in a siege.", offer))
    return owed[:MOST_TOLD]


def _report(seat: Seat, notice: NoticeRow) -> Direct | None:
    """None if the close has been undone."""
    campaign, first, last = seat.campaign, notice.first_month or 0, notice.last_month or 0
    if undone_since(seat, last, notice.last_seq or 0):
        return None
    lost = {key: month for key, month in months_of_loss(seat).items() if month >= first}
    fared = _many_months(seat, first, last) if first < last else {}
    told = []
    for key in [*lost, *sorted(seat.member.ruled)][:MOST_TOLD]:
        # One that they have lost may be hidden from them by now.
        with suppress(NotFound, Forbidden):
            domain = seat.domain(key)
            told.append(
                (domain, fared.get(key) or report_of(seat, domain, min(last, lost.get(key, last))).text)
            )
    told = sorted((each for each in told if each[1]), key=lambda each: each[0].name.casefold())
    room = DESCRIPTION_LIMIT // max(len(told), 1) - 2
    parts = [cut(f"**{plain(domain.name)}**\n{escaped(text)}", room) for domain, text in told]
    current = notice.month == campaign.month
    offers = [offer for _, offer in _owed(seat)] if current else []
    offers += [
        shortcuts.report(it.id, min(last, lost.get(it.id, last)), f"Report of {it.name}") for it, _ in told
    ]
    text = f"{notice.text} {due(seat) if current else ''}".strip()
    return Direct(Message(campaign.name, text, "\n\n".join(parts)), offers)


def _many_months(seat: Seat, first: int, last: int) -> dict[str, str]:
    rows = months_figures(seat.db, _as_player(seat), first, last, players_only=True)
    return {row["domain_id"]: _fared(DigestEntry.model_validate(row)) for row in rows}


def _as_player(seat: Seat) -> Sight:
    """It reads the books of the domains that the member rules, and no others."""
    return replace(seat.sight, open_books=False, member=replace(seat.member, gm=False))


def _fared(entry: DigestEntry) -> str:
    revolts = f" Rebels rose in {plural(entry.revolts, 'month')}." if entry.revolts else ""
    return (
        f"SIZ was {figure(entry.siz_start)} and is {figure(entry.siz_end)}. "
        f"The treasury held {money(entry.treasury_start)} and holds {money(entry.treasury_end)}, "
        f"after {money(entry.income)} of income and {money(entry.spending)} of spending.{revolts}"
    )
