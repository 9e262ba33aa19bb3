"""Search.

Twelve domains, whose players write a note, four letters and a petition each month, and whose GM adds lore and
edits gazettes every few months. Each figure is the median
of 15 visits to a real server, with the two ages taking turns. The index is the one that the closes made. The
closes' share is the processor time that they spent on it.
"""

import itertools
import random
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import httpx

from domains.services.chronicle.notes import NewNote, Visibility, write_note
from domains.services.gazette.editing import Edit, edit_gazette
from domains.services.letters.writing import NewLetter, write_letter
from domains.services.lore.writing import NewLorePage, add_page
from domains.services.members.membership import NewMember, add_member
from domains.services.months import close
from domains.services.petitions.asking import Plea, petition_for_domain
from tests.benchmarks.bench import TABLE, serving
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.pages import Browser
from tests.benchmarks.timing import medians, processor_seconds, seconds
from tests.benchmarks.tour import CAMPAIGN, Tour

VISITS = 15
PAGES = {
    "A word that is nowhere": "/search?q=xyzzy",
    "A word of every month's books": "/search?q=tax",
    "A word of one old note": "/search?q=comet",
    "Two common words that never meet": "/search?q=tax+growth",
    "The page of events": "/events",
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
            if month % 3 == 0:
                edit_gazette(gm, campaign.id, month, Edit(headline="News", text=prose(chance, 150)))
    return campaign, closing, closing - sum(spent)


@contextmanager
def readers(campaign):
    onlooker = add_member(campaign.server.operator(), campaign.id, NewMember(name="Onlooker"))
    tokens = {
        "a GM": campaign.gm_token,
        "a ruler": campaign.tokens[0],
        "a player with no domain": onlooker.token,
    }
    with serving(campaign) as live, ExitStack() as stack:
        browsers = (stack.enter_context(httpx.Client(base_url=live.address, trust_env=False)) for _ in tokens)
        tour = Tour(live, campaign)
        yield {who: Browser(next(browsers), tour, campaign, token) for who, token in tokens.items()}


def compare(young, old):
    with readers(young) as early, readers(old) as late:
        for who, (what, page) in itertools.product(early, PAGES.items()):
            turns = (
                [seconds(each[who].visit, CAMPAIGN + page) for each in (late, early)] for _ in range(VISITS)
            )
            aged, baseline = medians(turns)
            yield Comparison(f"{what}, for {who} at month 600", aged, "month 20", baseline, Target(most=1.5))


def measure(bench):
    (young, *_), (old, closing, without) = play(bench, 20), play(bench, 600)
    yield Comparison("599 closes", closing, "without the index", without, Target(most=1.05))
    yield from compare(young, old)
