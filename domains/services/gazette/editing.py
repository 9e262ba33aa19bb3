"""A GM puts a gazette into their own words, or goes back to the generated ones."""

import re

from pydantic_core import to_json

from domains.rules.base.fields import Name, Reason
from domains.rules.realm.gazette.piece import Piece
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.server import token_digest
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.gazette.holding import publish
from domains.services.gazette.issues import Issue, issue_of, written
from domains.services.gazette.reading import Gazette, require_closed, view_of
from domains.storage.queries import gazette as stored
from domains.storage.queries.serials import next_serial
from domains.storage.tables.gazette import GazetteRow


class Words(View):
    headline: str
    text: str
    """A blank line parts two paragraphs."""


class Edit(Request):
    headline: Name
    text: Reason
    """Plain text. A blank line parts two paragraphs."""
    publish: bool = False
    """Also publish it, if it is held."""


class GazetteDraft(Gazette):
    """A gazette, with all that a GM needs to edit it."""

    version: str
    """It changes with the words and with the close. `Margrave-Shown` can name it."""
    close: int
    """Tells this close of the month from an undone one."""
    generated: Words
    own: Words | None
    """A GM's version, even if it is set aside."""
    editor: str | None
    set_aside: str
    """Why players get the generated piece in place of the GM's, until that is saved again."""
    undone: Words | None
    """What a GM wrote of an earlier close of this month, which was undone."""


def _row(seat: Seat, issue: Issue) -> GazetteRow:
    if issue.row:
        return issue.row
    line = stored.closing_line(seat.db, seat.campaign.id, issue.month)
    return GazetteRow(campaign_id=seat.campaign.id, month=issue.month, seq=line)


def _draft(seat: Seat, issue: Issue) -> GazetteDraft:
    row, generated = _row(seat, issue), issue.generated
    return GazetteDraft(
        **dict(view_of(seat, issue)),
        version=token_digest(to_json((row.seq, row.headline, row.text, generated)).decode())[:12],
        close=row.seq,
        generated=Words(headline=generated.headline, text="\n\n".join(generated.paragraphs)),
        own=Words.copied_from(row) if row.headline else None,
        editor=row.editor or None,
        set_aside=issue.set_aside,
        undone=Words.copied_from(issue.undone) if issue.undone else None,
    )


@campaign_query(Who.GM)
def get_draft(seat: Seat, month: int) -> GazetteDraft:
    require_closed(seat, month)
    return _draft(seat, issue_of(seat, month))


@campaign_command(Who.GM)
def edit_gazette(seat: Seat, month: int, edit: Edit) -> GazetteDraft:
    """Words that are the generated ones are no edit, and go on following what is public."""
    issue = _as_shown(seat, month, "Send it again to put yours in its place.")
    piece = written(edit.headline, edit.text)
    row = _store(seat, issue, None if piece == issue.generated else piece)
    if edit.publish and row.held:
        publish(seat, [row])
    return _draft(seat, issue_of(seat, month))


@campaign_command(Who.GM)
def restore_gazette(seat: Seat, month: int) -> GazetteDraft:
    _store(seat, _as_shown(seat, month, "Ask again if that version is to go."), None)
    return _draft(seat, issue_of(seat, month))


def _as_shown(seat: Seat, month: int, advice: str) -> Issue:
    require_closed(seat, month)
    issue = issue_of(seat, month)
    draft = _draft(seat, issue)
    by = f" {draft.editor} saved it last." if draft.editor else ""
    told = f"This gazette has changed since you were shown it, so nothing was saved.{by} {advice}"
    seat.shown.require("version", draft.version, told)
    return issue


def _store(seat: Seat, issue: Issue, piece: Piece | None) -> GazetteRow:
    row = _row(seat, issue)
    row.headline = row.text = row.editor = row.domain_ids = row.note_ids = ""
    if piece:
        row.headline, row.text, row.editor = piece.headline, "\n\n".join(piece.paragraphs), seat.member.name
        row.domain_ids = " ".join(_named(issue, f"{row.headline}\n{row.text}"))
        notes = stored.public_notes(seat.db, seat.campaign.id, range(issue.month, issue.month + 1))
        row.note_ids = " ".join(sorted(notes))
        row.serial = next_serial(seat.db, GazetteRow, seat.campaign.id)
    seat.db.add(row)
    seat.db.flush()
    return row


def _named(issue: Issue, text: str) -> list[str]:
    """The public domains that the text names, as they were called then or since."""
    survey, text = issue.survey, text.casefold()

    def names(name: str) -> bool:
        bare = name.casefold().removeprefix("the ")
        return bare in text and bool(re.search(rf"(?<![a-z]){re.escape(bare)}(?![a-z])", text))

    return sorted(
        key for key, now in survey.names.items() if names(now) or names(survey.name(key, issue.month))
    )
