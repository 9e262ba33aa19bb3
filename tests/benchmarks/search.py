"""Search.

Twelve domains, whose players write a note, four letters and a petition each month. Each figure is the median
of 15 calls of the service, with the two ages taking turns. The index is the one that the closes made. The
closes' share is the processor time that they spent on it.
"""

import random
from functools import partial
from unittest.mock import patch

from domains.services.chronicle.notes import NewNote, Visibility, write_note
from domains.services.letters.writing import NewLetter, write_letter
from domains.services.lore.writing import NewLorePage, add_page
from domains.services.months import close
from domains.services.petitions.asking import Plea, petition_for_domain
from domains.services.search.finding import PagedQuery, search
from tests.benchmarks.bench import TABLE
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.timing import medians, processor_seconds, seconds

CALLS = 15
QUERIES = {
    "a word that is nowhere": "xyzzy",
    "a word in every month": "tax",
    "a word of one old note": "comet",
    "two words that never meet": "tax growth",
    "a word of others' secrets": "domain 00007",
}


def prose(chance, length):
    """Words of which a few are common and most are rare."""
    return " ".join(f"w{int(5000 ** chance.random())}q" for _ in range(length))


def play(bench, months):
    """The campaign, and the processor time of its closes with and without their work on the index."""
    chance, spent = random.Random(bench.seed), []
    domains = [garrisoned(chance, domain) for domain in random_domains(chance, TABLE)]
    campaign = found(open_server(bench.folder()), domains, players=TABLE)
    gm, players = campaign.server.caller(campaign.gm_token), campaign.players
    write_note(gm, campaign.id, NewNote(text="A comet is seen.", visibility=Visibility.PUBLIC))
    closing, index = 0, close.index_at_close
    with patch.object(close, "index_at_close", lambda seat: spent.append(processor_seconds(index, seat))):
        for month in range(1, months):
            campaign.prepare(month, chance)
            write_note(gm, campaign.id, NewNote(text=prose(chance, 40), visibility=Visibility.PUBLIC))
            for _ in range(4):
                (home, token), (to, _) = chance.sample(players, 2)
                write_letter(campaign.server.caller(token), home, NewLetter(to=to, text=prose(chance, 60)))
            petition_for_domain(
                campaign.server.caller(campaign.tokens[month % TABLE]),
                domains[month % TABLE].id,
                Plea(text=prose(chance, 60)),
            )
            if month % 4 == 0:
                text = f"{prose(chance, 200)} [[Domain 00000]]"
                add_page(gm, campaign.id, NewLorePage(name=f"Page {month}", public=text))
            closing += processor_seconds(campaign.close, month)
    return campaign, closing, closing - sum(spent)


def measure(bench):
    (young, *_), (old, closing, without) = play(bench, 20), play(bench, 600)
    yield Comparison("599 closes", closing, "without the index", without, Target(most=1.05))
    for reader, token in {"a GM": lambda it: it.gm_token, "a player": lambda it: it.tokens[0]}.items():
        for what, words in QUERIES.items():
            asked = PagedQuery(q=words, limit=5)
            calls = [partial(search, it.server.caller(token(it)), it.id, asked) for it in (old, young)]
            late, early = medians([seconds(call) for call in calls] for _ in range(CALLS))
            yield Comparison(
                f"Search by {reader} for {what}, month 600", late, "month 20", early, Target(most=1.5)
            )
