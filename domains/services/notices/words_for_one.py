"""A direct message. It is worded when it is sent, in its reader's own seat, from what they may see then."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from domains.rules.base.wording import capitalised, figure, money, plural
from domains.rules.realm.domain import Domain
from domains.rules.realm.petitions import MessageKind, Stage
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.seat import Seat
from domains.services.digest.figures import DigestEntry
from domains.services.domains.losses import months_of_loss
from domains.services.journal.reading import report_of
from domains.services.letters.reading import unread_letters
from domains.services.letters.views import find_conversation
from domains.services.notices.discord import DESCRIPTION_LIMIT, Message, cut, escaped, plain
from domains.services.notices.messages import due, message_for
from domains.services.notices.queue import Kind
from domains.services.petitions.reading import petition_news
from domains.services.sieges.waiting import unchosen
from domains.services.treaties.reading import awaited
from domains.storage.queries import draws, notices
from domains.storage.queries.digest import months_figures
from domains.storage.queries.gazette import closing_line
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: Of a member's domains, and of the things that they owe.
MOST_TOLD = 10


class Topic(StrEnum):
    REPORT = "report"
    ORDER = "order"
    DILEMMA = "dilemma"
    SIEGE = "siege"
    LETTER = "letter"
    PETITION = "petition"
    TREATY = "treaty"


@dataclass(frozen=True, slots=True)
class Offer:
    """A button, which opens what the matching command would."""

    label: str
    topic: Topic
    domain_id: str | None = None
    subject: str = ""
    #: It still works in a later month.
    lasting: bool = False


@dataclass(frozen=True, slots=True)
class Direct:
    message: Message
    offers: Sequence[Offer] = ()


def direct_message(seat: Seat, hook: WebhookRow, notice: NoticeRow) -> tuple[Direct | None, str]:
    """What is left to say, if anything, and the row's ``told`` once it has been said."""
    if notice.kind == Kind.POST:
        return _next_news(seat, hook)
    if notice.kind == Kind.REMINDER:
        return _reminder(seat), hook.told
    if notice.kind == Kind.REPORT:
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
            offer = Offer("Read and reply", Topic.LETTER, subject=talk.id, lasting=True)
            yield f"{talk.id}@{letter.place}", _news(seat, heading, [letter.text], offer)


def _answers(seat: Seat) -> Iterator[tuple[str, Direct]]:
    for petition in () if seat.member.gm else reversed(petition_news(seat)):
        word = petition.answer if petition.stage is Stage.ANSWERED else petition.messages[-1]
        if word and word.unread:
            label = "Reply" if word.kind is MessageKind.QUESTION else "Open the petition"
            offer = Offer(label, Topic.PETITION, subject=petition.id, lasting=True)
            yield f"{petition.id}@{word.place}", _news(seat, petition.headline, [word.text, *word.lines], offer)


def _proposals(seat: Seat) -> Iterator[tuple[str, Direct]]:
    for treaty in reversed(awaited(seat)):
        offer = Offer("Answer", Topic.TREATY, treaty.addressee.id, treaty.id, lasting=True)
        yield treaty.id, _news(seat, treaty.text, [*treaty.clauses, treaty.wording], offer)


def _news(seat: Seat, heading: str, lines: Sequence[str], offer: Offer) -> Direct:
    words = cut(escaped("\n".join(filter(None, lines))), DESCRIPTION_LIMIT)
    return Direct(Message(seat.campaign.name, plain(heading), words), [offer])


def _reminder(seat: Seat) -> Direct | None:
    if not (owed := _owed(seat)):
        return None
    lines = "\n".join(f"• {plain(text)}" for text, _ in owed)
    return Direct(Message(seat.campaign.name, due(seat), cut(lines, DESCRIPTION_LIMIT)), [it for _, it in owed])


def _owed(seat: Seat) -> list[tuple[str, Offer]]:
    """For the domains that the member rules. A GM's others are on the desk."""
    member, sight = seat.member, replace(seat.sight, member=replace(seat.member, gm=False))
    owed = [
        (f"{name} has no order.", Offer(f"Order for {name}", Topic.ORDER, key))
        for key, name in notices.unordered(seat.db, sight, MOST_TOLD)
    ]
    undecided = draws.list_dilemmas(seat.db, sight, draws.UNANSWERED, limit=MOST_TOLD)
    for domain in map(seat.domain, dict.fromkeys(key for _, key in undecided)):
        offer = Offer(f"Dilemma of {domain.name}", Topic.DILEMMA, domain.id)
        owed.append((f"{domain.name} has a dilemma to answer.", offer))
    for each in (it for it in unchosen(seat, sight) if member.id in it.players):
        offer = Offer(f"Siege: {each.domain.name}", Topic.SIEGE, each.domain.id)
        owed.append((f"{each.domain.name} has a choice to make in a siege.", offer))
    return owed[:MOST_TOLD]


def _report(seat: Seat, notice: NoticeRow) -> Direct | None:
    """None if the close has been undone."""
    campaign, first, last = seat.campaign, notice.first_month or 0, notice.last_month or 0
    if last >= campaign.month or closing_line(seat.db, campaign.id, last) > (notice.last_seq or 0):
        return None
    domains = _own_domains(seat, first)
    told = _one_month(seat, domains, last) if first == last else _many_months(seat, domains, first, last)
    room = DESCRIPTION_LIMIT // max(len(told), 1) - 2
    parts = [cut(f"**{plain(domain.name)}**\n{escaped(text)}", room) for domain, text in told]
    current = notice.month == campaign.month
    offers = [offer for _, offer in _owed(seat)] if current else []
    offers += [Offer(f"Report of {it.name}", Topic.REPORT, it.id, str(last), lasting=True) for it, _ in told]
    text = f"{notice.text} {due(seat) if current else ''}".strip()
    return Direct(Message(campaign.name, text, "\n\n".join(parts)), offers)


def _own_domains(seat: Seat, since: int) -> list[Domain]:
    """With any that they lost in these months, and can still see."""
    lost = [key for key, month in months_of_loss(seat).items() if month >= since]
    domains = []
    for key in [*lost, *sorted(seat.member.ruled)][:MOST_TOLD]:
        with suppress(NotFound):
            domains.append(seat.domain(key))
    return sorted(domains, key=lambda each: each.name.casefold())


def _one_month(seat: Seat, domains: Sequence[Domain], month: int) -> list[tuple[Domain, str]]:
    told = []
    for domain in domains:
        with suppress(Forbidden):
            told.append((domain, report_of(seat, domain, month).text))
    return [(domain, text) for domain, text in told if text]


def _many_months(seat: Seat, domains: Sequence[Domain], first: int, last: int) -> list[tuple[Domain, str]]:
    own = replace(seat.sight, open_books=False, member=replace(seat.member, gm=False))
    rows = months_figures(seat.db, own, first, last, players_only=False)
    entries = {row["domain_id"]: DigestEntry.model_validate(row) for row in rows}
    told = [(it, _fared(entries[it.id])) for it in domains if it.id in entries and it.id in seat.member.ruled]
    for key, month in months_of_loss(seat).items():
        told += _one_month(seat, [it for it in domains if it.id == key], month)
    return told


def _fared(entry: DigestEntry) -> str:
    revolts = f" Rebels rose in {plural(entry.revolts, 'month')}." if entry.revolts else ""
    return (
        f"SIZ was {figure(entry.siz_start)} and is {figure(entry.siz_end)}. "
        f"The treasury held {money(entry.treasury_start)} and holds {money(entry.treasury_end)}, "
        f"after {money(entry.income)} of income and {money(entry.spending)} of spending.{revolts}"
    )
