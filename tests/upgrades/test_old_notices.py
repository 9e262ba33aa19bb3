"""The messages that waited in a database of revision 0009."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from domains.storage.database import Database
from domains.storage.migrate import migrate
from tests.support.discord import would_post
from tests.upgrades.record_database import CASES

ADD = (
    "INSERT INTO notices (campaign_id, body, attempts, send_at) "
    "SELECT campaign_id, ?, 0, send_at FROM notices LIMIT 1"
)


@pytest.fixture
def database(tmp_path):
    file = shutil.copy(CASES / "database-0009.db", tmp_path / "margrave.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        for text in (
            "A decision waits for the GM.",
            "Orders are due <t:1:F> (<t:1:R>). These have none yet.",
        ):
            body = {"content": f"**The Marches**: {text}\n<http://127.0.0.1:8000/campaigns/c>"}
            connection.execute(ADD, [json.dumps(body)])
    database = Database(f"sqlite:///{file}")
    migrate(database, tmp_path / "backups")
    yield database
    database.close()


def test_old_news_is_still_posted_but_no_decision_and_no_stale_reminder(server):
    texts = would_post(server)
    assert texts[1].startswith(
        "**The Marches**: January, year 1 (month 1) has closed.\n• The Marches begins."
    )
    assert not [text for text in texts if "decision" in text or "<t:" in text or "127.0.0.1" in text]
