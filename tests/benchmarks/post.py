"""Petitions and letters.

The services, for a campaign that has none and for one with 600 months of them: 6,000 answered petitions and
6,000 conversations, each of two texts of 500 characters. Every page of a campaign asks for the two counts.
"""

from functools import partial

from sqlalchemy import insert, select

from domains.services.core.transactions import writing
from domains.services.desk.reading import DeskFilter, get_desk
from domains.services.journal.reading import report
from domains.services.letters import reading as letters
from domains.services.letters.writing import LetterReply, NewLetter, reply_to_letter, write_letter
from domains.services.petitions import reading as petitions
from domains.services.petitions.answering import Answer, answer_petition
from domains.services.petitions.asking import Plea, petition_for_domain
from domains.storage.queries.letters import CONVERSATIONS, LETTERS
from domains.storage.queries.petitions import MESSAGES, PETITIONS
from domains.storage.tables.base import table_of
from domains.storage.tables.read_marks import ReadMarkRow
from tests.benchmarks.bench import TABLE
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import usual_seconds

COPIES, TEXT = 500, "Ten words stand here for a long and weighty plea. " * 10
#: The column of each table that has its thread's id.
THREADS = {
    PETITIONS: "id",
    MESSAGES: "petition_id",
    CONVERSATIONS: "id",
    LETTERS: "conversation_id",
    table_of(ReadMarkRow): "thread_id",
}


def fill(campaign):
    """Twelve players write once through the services, and those rows are copied."""
    caller, players = campaign.server.caller, campaign.players[:TABLE]
    for (home, token), (other, others_token) in zip(players, [*players[1:], players[0]], strict=True):
        asked = petition_for_domain(caller(token), home, Plea(text=TEXT))
        answer_petition(caller(campaign.gm_token), campaign.id, asked.id, Answer(text=TEXT))
        talk = write_letter(caller(token), home, NewLetter(to=other, text=TEXT))
        reply_to_letter(caller(others_token), campaign.id, talk.id, LetterReply(text=TEXT))
        letters.mark_all_letters(caller(token), campaign.id)
        petitions.mark_petition(caller(token), campaign.id, asked.id, petitions.Reading())
    with writing(campaign.server.operator(), campaign.id) as seat:
        for table, key in THREADS.items():
            rows = seat.db.connection().execute(select(table)).mappings().all()
            copies = [_copy(row, key, number) for number in range(1, COPIES) for row in rows]
            seat.db.connection().execute(insert(table), copies)


def _copy(row, key, number):
    """It is older, and its answer came in the first month."""
    earlier = {name: row[name] - 100 * number for name in ("turn", "serial") if name in row}
    return {**row, **earlier, key: f"{row[key]}{number}"} | ({"arrives": 1} if row.get("arrives") else {})


def times(campaign):
    (home, token), key = campaign.players[0], campaign.id
    player, gm = campaign.server.caller(token), campaign.server.caller(campaign.gm_token)
    work = {
        "Count a player's unread letters": partial(letters.count_unread_letters, player, key),
        "Count a player's unread petitions": partial(petitions.count_unread_petitions, player, key),
        "Count a GM's unread letters": partial(letters.count_unread_letters, gm, key),
        "Count a GM's unread petitions": partial(petitions.count_unread_petitions, gm, key),
        "The petitions on an overview": partial(petitions.current_petitions, player, key),
        "The letters on an overview": partial(letters.list_unread_letters, player, key),
        "A report": partial(report, player, home, 2),
        "A page of petitions": partial(
            petitions.list_petitions, player, key, petitions.PetitionFilter(limit=30)
        ),
        "A page of letters": partial(letters.list_conversations, player, key, letters.LetterFilter(limit=30)),
        "The desk": partial(get_desk, gm, key, DeskFilter()),
        "Write a petition": partial(petition_for_domain, player, home, Plea(text=TEXT)),
        "Every letter as CSV": lambda: list(letters.export_letters(gm, key).chunks),
    }
    return {name: usual_seconds(each) for name, each in work.items()}


def measure(bench):
    bare, *full = (bench.campaign((count, 3)) for count in (TABLE, TABLE, 1_000))
    for campaign in full:
        fill(campaign)
    columns = [times(each) for each in (bare, *full)]
    rows = [(name, *(each[name] for each in columns)) for name in columns[0]]
    yield Table(("What", "12 domains, none", "12 domains, 600 months", "1,000 domains, the same"), rows)
