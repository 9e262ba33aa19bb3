"""Letters, petitions and treaties."""

from tests.support.discord_replies import LONGEST_NAME, read_through, said
from tests.support.post import WHY, letter, petition, texts
from tests.support.sites import settle
from tests.support.treaties import propose, treaties


def test_a_letter_is_written_read_and_answered(table, robin, sam):
    assert robin.suggest("letter", "to", "salt") == [("Saltmarch", table.saltmarch)]
    form = robin.run("letter", to="saltmarch", subject="Salt")
    assert "The letter is sent to Saltmarch" in said(
        robin.submit(form, {"From": "Sell me *salt*, @everyone"})
    )
    thread = sam.press(sam.run("status"), "Letter from Ashford")
    assert "Sell me *salt*, @everyone" in said(thread)
    assert "Letter from Ashford" not in sam.run("status").buttons
    table.close()
    sam.submit(sam.press(thread, "Reply"), {"Your letter": "At a price"})
    assert "At a price" in said(robin.choose(robin.run("letters"), "New: Saltmarch to Ashford"))


def test_a_player_is_not_offered_their_only_domain_to_write_to(table, robin):
    assert robin.suggest("letter", "to") == robin.suggest("treaty", "to") == [("Saltmarch", table.saltmarch)]


def test_figures_that_begin_lines_are_not_renumbered_as_a_list(robin):
    sent = robin.submit(robin.run("letter", to="Saltmarch"), {"From": "500. Or else\n300. And 2. more"})
    assert sent.text.endswith("\n500\\. Or else\n300\\. And 2. more")


def test_a_reply_that_another_letter_has_overtaken_is_not_sent_and_not_lost(table, sam):
    address = letter(table, table.robin, table.ashford, table.saltmarch)
    form = sam.press(sam.choose(sam.run("letters"), "New"), "Reply")
    table.robin.post(f"{address}/reply", {"text": "Forget it"})
    refusal = said(sam.submit(form, {"Your letter": "Gladly"}))
    assert "Another letter has come" in refusal and "Gladly" in refusal
    assert table.sam.get(address)["length"] == 2


def test_the_longest_letter_is_written_and_read_whole(table, robin, sam):
    table.gm.patch(f"/domains/{table.saltmarch}", {"name": LONGEST_NAME, **WHY})
    form = robin.run("letter", to=table.saltmarch, subject=LONGEST_NAME, long=True)
    further = {f"Continued ({place})": "~" * 3999 for place in range(2, 6)}
    robin.submit(form, {"From": "~" * 4000, **further})
    assert [len(each) for each in texts(table.sam, f"{table.path}/letters.csv")] == [20_000]
    thread = sam.choose(sam.run("letters"), "New")
    assert "".join(read_through(sam, thread)).count("~") == 19_996


def test_a_long_thread_opens_at_what_is_new(table, sam):
    address = letter(table, table.sam, table.saltmarch, table.ashford, "old " * 2000)
    table.robin.post(f"{address}/reply", {"text": "News at last"})
    assert "News at last" in said(sam.choose(sam.run("letters"), "New"))


def test_more_conversations_than_a_list_holds_can_all_be_reached(table, sam):
    for number in range(26):
        letter(table, table.robin, table.ashford, table.saltmarch, f"Letter {number}")
    listed = sam.run("letters")
    assert len(listed.options) == 25
    assert "Letter 0" in said(sam.choose(sam.press(listed, "Next 25"), "New"))
    status = sam.run("status")
    assert (len(status.messages), "More" in status.buttons) == (1, True)
    assert "Letter from Ashford" in sam.press(status, "More").buttons


def test_a_hidden_domain_is_neither_suggested_nor_written_to(table, robin):
    table.domain("Shadow", hidden=True)
    assert robin.suggest("letter", "to", "sha") == []
    assert said(robin.run("letter", to="Shadow")) == said(robin.run("letter", to="Nowhere"))


def test_a_petition_is_asked_back_about_and_answered(table, robin):
    robin.submit(robin.run("petition"), {"What": "May I hire the dwarves?"})
    (written,) = table.gm.get(f"{table.path}/petitions")["items"]
    address = f"{table.path}/petitions/{written['id']}"
    assert written["domain_id"] == table.ashford
    table.gm.post(f"{address}/ask", {"text": "How many?"})
    thread = robin.press(robin.run("status"), "Petition: May I")
    assert "Waits for your reply" in said(thread)
    robin.submit(robin.press(thread, "Reply"), {"Your words": "Seven"})
    table.gm.post(f"{address}/answer", {"text": "They come.", "outcomes": [{"money": -200}]})
    thread = robin.choose(robin.run("petitions"), "New: May I")
    assert ("They come.\n- " in said(thread), "200s" in said(thread), thread.buttons) == (True, True, [])
    assert not table.robin.get(address)["unread"]


def test_a_petition_is_personal_or_withdrawn(table, robin):
    address = petition(table)
    robin.press(robin.choose(robin.run("petitions"), "May I"), "Withdraw")
    assert table.robin.get(address)["stage"] == "withdrawn"
    robin.submit(robin.run("petition", personal=True), {"What": "A word alone"})
    assert table.gm.get(f"{table.path}/petitions")["items"][0]["domain_id"] is None


def test_a_player_with_no_domain_petitions_for_a_hold(table, bot):
    settle(table)
    table.gm.post(f"{table.path}/map/reveal", {"hexes": ["0909"], "state": "explored"})
    kit = bot.link(table, table.player("Kit"), "Kit")
    assert "explored hex" in said(kit.run("hold", name="Newhold", hex="1010"))
    kit.run("hold", name="Newhold", hex="0909")
    assert table.gm.get(f"{table.path}/petitions")["items"][0]["hold"] == {"name": "Newhold", "hex": "0909"}
    assert "with the GMs" in said(kit.submit(kit.run("petition"), {"What": "And a horse"}))


def test_a_treaty_is_proposed_and_accepted(table, robin, sam):
    assert "Say who pays" in said(robin.run("treaty", to="Saltmarch", bond="peace", amount=50))
    robin.run("treaty", to="Saltmarch", bond="alliance", payer="we", amount=50, months=6)
    offer = sam.press(sam.run("status"), "Treaty with Ashford")
    assert "50s" in said(offer) and "It lasts for 6 months" in said(offer)
    assert "The treaty with Ashford is in force" in said(sam.press(offer, "Accept"))
    assert treaties(table, table.robin, "in_force")[0]["terms"]["alliance"]


def test_a_proposal_is_declined_or_withdrawn_and_then_cannot_be_accepted(table, robin, sam):
    propose(table.robin, table.ashford, table.saltmarch)
    offer = sam.choose(sam.run("treaties"), "Ashford offers")
    robin.press(robin.choose(robin.run("treaties"), "Ashford offers"), "Withdraw")
    assert "no longer stands" in said(sam.press(offer, "Accept"))
    propose(table.robin, table.ashford, table.saltmarch)
    form = sam.press(sam.choose(sam.run("treaties"), "Ashford offers"), "Decline")
    assert "is declined" in said(sam.submit(form, {"A reason": "Never"}))
    assert {it["status"] for it in treaties(table, table.robin, "ended")} == {"withdrawn", "declined"}
