"""Treaties in Chromium."""

from tests.support.browser import IN_A_BROWSER
from tests.support.treaties import ALLIANCE, AS_LIEGE, act, bind, paying, propose

pytestmark = IN_A_BROWSER


def test_a_treaty_is_proposed_and_accepted_on_two_phones(table, visit, inspect):
    robin, sam = (visit(each, phone=True) for each in (table.robin, table.sam))
    robin.goto(f"{table.path}/domains/{table.saltmarch}")
    inspect(robin, "treaties-neighbour")
    robin.get_by_role("link", name="Propose a treaty to Saltmarch").tap()
    robin.get_by_label("We pay").wait_for()
    assert not robin.get_by_label("A sum").is_visible()
    robin.get_by_label("We pay").check()
    robin.get_by_label("A sum").fill("250")
    inspect(robin, "treaties-new")
    robin.get_by_role("button", name="Send the proposal").tap()
    robin.get_by_text("The proposal is sent to Saltmarch.").wait_for()
    sam.reload()
    inspect(sam, "treaties-overview")
    sam.get_by_role("link", name="Answer", exact=True).tap()
    sam.get_by_role("button", name="Accept").wait_for()
    inspect(sam, "treaties-proposal")
    sam.get_by_role("button", name="Accept").tap()
    sam.get_by_text("The treaty with Ashford is in force.").wait_for()


def test_the_pages_of_treaties_fit_and_can_be_read(table, tour):
    unktar, fen = table.domain("The Free Towns of Unktar"), table.domain("Fen")
    bind(table, table.ashford, table.saltmarch, ALLIANCE, secret=True)
    oath = bind(table, unktar, fen, AS_LIEGE | paying(percent=10), wording="Before the gods of the river.")
    bind(table, table.ashford, unktar, paying(amount=100), months=12)
    act(table.gm, fen, bind(table, fen, table.ashford), "break")
    propose(table.robin, table.ashford, fen, ALLIANCE, wording="Let us begin again.")
    pages = f"{table.path}/treaties"
    tour(table.robin, {"treaties-bonds": pages, "treaties-list": f"{pages}/list"})
    tour(table.gm, {"treaties-one": f"{pages}/{oath['id']}", "treaties-desk": table.path})
