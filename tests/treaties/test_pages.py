"""The pages of treaties, without a browser."""

from tests.support.post import WHY
from tests.support.treaties import AS_LIEGE, act, bind, paying, propose, treaties


def test_two_rulers_haggle_from_their_overviews(table, robin, sam, ashford):
    saltmarch = f"{table.path}/domains/{table.saltmarch}"
    form = robin.open(saltmarch).follow("Propose a treaty to Saltmarch")
    sent = form.submit(
        "Send the proposal", {"bond": "liege", "payer": "they", "percent": "20%", "months": "12"}
    )
    assert "The proposal is sent to Saltmarch." in sent.text
    assert "Saltmarch pays Ashford 20% of its month’s tax." in sent.text

    overview = sam.open(saltmarch)
    assert "Post 1 new" in overview.text
    proposal = overview.follow("Answer")
    assert (proposal.value("bond"), proposal.value("payer"), proposal.value("percent")) == (
        "vassal",
        "we",
        "20",
    )
    proposal.submit("Send these terms", {"percent": "5"})

    agreed = robin.open(ashford).follow("Answer").submit("Accept")
    assert "In force from month 1 to the close of month 12." in agreed.text
    assert "Saltmarch pays Ashford 5% of its month’s tax." in agreed.text
    assert "Vassal of Ashford" in robin.open(saltmarch).text
    assert "Vassal of Ashford" in robin.open(f"{table.path}/domains").text
    assert "Liege: Ashford Pays: Ashford (5% of its month’s tax)" in sam.open(f"{table.path}/treaties").text


def test_a_refused_proposal_keeps_its_typing(table, robin):
    form = robin.open(f"{table.path}/treaties/new?with={table.saltmarch}")
    refused = form.submit("Send the proposal", {"payer": "we", "wording": "<b>Sworn</b>"})
    assert "Give either a sum or a share of the tax." in refused.text
    assert (refused.status, refused.value("wording")) == (422, "<b>Sworn</b>")


def test_a_tab_that_shows_withdrawn_terms_accepts_and_counters_nothing(table, sam):
    offer = propose(table.robin, table.ashford, table.saltmarch)
    stale = sam.open(f"{table.path}/treaties/{offer['id']}")
    act(table.robin, table.ashford, offer, "withdraw")
    propose(table.robin, table.ashford, table.saltmarch, AS_LIEGE)
    assert "no longer stands" in stale.submit("Accept").text
    assert "My long words" in stale.submit("Send these terms", {"wording": "My long words"}).text
    assert [it["status"] for it in treaties(table, table.sam)] == ["proposed"]


def test_a_gm_answers_on_the_desk_and_annuls(table, gm):
    offer = propose(table.robin, table.ashford, table.domain("Unktar"), wording="By the river")
    desk = gm.open(table.path)
    assert "By the river" in desk.text
    assert desk.submit("Accept for Unktar").path == table.path
    assert (
        "Annulled in month 1."
        in gm.open(f"{table.path}/treaties/{offer['id']}").submit("Annul it now", WHY).text
    )


def test_a_ruler_asks_for_new_terms_and_then_breaks_the_old(table, robin, sam):
    page = f"{table.path}/treaties/{bind(table, table.ashford, table.saltmarch, paying(amount=90))['id']}"
    anew = robin.open(page).submit("Send the proposal", {"amount": "9"})
    assert "It takes the place of an earlier treaty, which then ends at once." in sam.open(anew.path).text
    robin.open(page).submit("Break the treaty")
    assert "Broken by Ashford in month 1. It holds until month 1 has closed." in sam.open(page).text


def test_an_archived_campaign_shows_treaties_and_offers_nothing(table, sam):
    offer = propose(table.robin, table.ashford, table.saltmarch)
    table.gm.post(f"{table.path}/archive")
    page = sam.open(f"{table.path}/treaties/{offer['id']}")
    assert "Neither may raid" in page.text
    assert not [form for form in page.forms if "treaties" in (form["action"] or "")]
    assert "1 new" not in page.text


def test_the_wronged_side_is_warned_while_a_broken_treaty_holds(table, robin, sam, ashford):
    saltmarch, warning = f"{table.path}/domains/{table.saltmarch}", "Peace. Broken by Ashford in month 1."
    act(table.robin, table.ashford, bind(table, table.ashford, table.saltmarch), "break")
    assert warning in sam.open(saltmarch).text
    assert warning not in robin.open(ashford).text + robin.open(saltmarch).text
    table.close()
    assert warning not in sam.open(saltmarch).text
