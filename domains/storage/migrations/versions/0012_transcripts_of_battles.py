"""A finished battle keeps its transcript, so that no later resolver can change its report."""

from collections.abc import Sequence

import sqlalchemy as sa
from alembic import op

from domains.rules.base.refusal import Illegal
from domains.rules.realm.battles.record import missing_transcripts
from domains.rules.realm.rulebook import Rulebook

revision = "0012"
down_revision = "0011"

AT_ONCE = 2_000


def upgrade() -> None:
    op.add_column("battles", sa.Column("transcript", sa.String(), nullable=False, server_default=""))
    connection = op.get_bind()
    rulebooks = sa.text("SELECT id, body FROM rulebooks WHERE id IN (SELECT rulebook_id FROM battles)")
    following = sa.text(
        "SELECT id, body, seed FROM battles WHERE rulebook_id = :rulebook AND id > :last "
        f"ORDER BY id LIMIT {AT_ONCE}"
    )
    keep = sa.text("UPDATE battles SET transcript = :transcript WHERE id = :id")
    for rulebook_id, rulebook in connection.execute(rulebooks).all():
        last = ""
        while rows := connection.execute(following, {"rulebook": rulebook_id, "last": last}).all():
            pairs = zip(rows, _transcripts(rows, rulebook), strict=True)
            connection.execute(keep, [{"id": row.id, "transcript": transcript} for row, transcript in pairs])
            last = rows[-1].id


def _transcripts(rows: Sequence[sa.Row[str, str, str]], rulebook: str) -> list[str]:
    """A damaged battle gets an empty one. A batch that fails is halved until that battle is alone."""
    try:
        rules = Rulebook.model_validate_json(rulebook).war
        return list(missing_transcripts([(row.body, row.seed) for row in rows], rules))
    except (ValueError, Illegal):
        if half := len(rows) // 2:
            return _transcripts(rows[:half], rulebook) + _transcripts(rows[half:], rulebook)
        return [""]
