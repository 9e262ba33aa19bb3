"""Robin rules Ashford and Sam rules Saltmarch."""

import pytest

from tests.support.armies import enlist, march, stir_up
from tests.support.cast import Client
from tests.support.post import WHY, conquer, shown, undo
from tests.support.random_campaign import download
from tests.support.stances import draw_march, drawn_marches, load_the_dice, warlord
from tests.support.treaties import (
    ALLIANCE,
    AS_LIEGE,
    AS_VASSAL,
    PEACE,
    accept,
    act,
    bind,
    paying,
    propose,
    treaties,
)


@pytest.fixture
def t(table):
    table.kit = table.player("Kit")
    table.fen = table.domain("Fen", player_id=table.kit.id)
    return table


def events(t, member):
    return [row["text"] for row in member.csv(f"{t.path}/events.csv")]


def marches(t, domain_id):
    return t.gm.get(f"/domains/{domain_id}/marches")["items"]


def test_a_public_treaty_is_known_to_all_once_it_is_agreed(t):
    offer = propose(
        t.robin, t.ashford, t.saltmarch, PEACE | paying(amount=100), months=2, wording="=For ever"
    )
    assert (treaties(t, t.kit), len(treaties(t, t.sam))) == ([], 1)
    t.kit.get(f"{t.path}/treaties/{offer['id']}", expect=404)
    accept(t.sam, t.saltmarch, offer)
    (seen,) = treaties(t, t.kit)
    assert seen["clauses"][-1] == "Ashford pays Saltmarch 100s a month."
    assert (seen["status"], seen["last_month"], seen["proposer"]["yours"]) == ("in_force", 2, False)
    (row,) = t.kit.csv(f"{t.path}/treaties.csv")
    assert (row["payer"], row["amount"], row["wording"]) == ("Ashford", "100", "'=For ever")
    for _ in range(3):
        t.close()
    assert t.books(t.saltmarch)["treasury"] == 5200
    assert [(it["status"], it["ended"]) for it in treaties(t, t.kit, "ended")] == [("expired", 2)]
    gazette = str(t.kit.get(f"{t.path}/gazettes/1"))
    assert (
        "Ashford and Saltmarch agree to a peace for 2 months, under which Ashford pays 100s a month."
        in gazette
    )
    t.assert_ledgers_balance()


def test_only_the_addressee_answers_and_only_the_proposer_withdraws(t):
    offer = propose(t.robin, t.ashford, t.saltmarch)
    assert "the other domain answers it" in accept(t.robin, t.ashford, offer, 403)["detail"]
    act(t.sam, t.saltmarch, offer, "withdraw", 403)
    accept(t.kit, t.fen, offer, 404)
    assert "in force" in act(t.robin, t.ashford, offer, "break", 422)["detail"]
    act(t.robin, t.ashford, offer, "withdraw")
    assert "Withdrawn in month 1." in accept(t.sam, t.saltmarch, offer, 409)["detail"]


def test_a_declined_proposal_tells_why_and_stays_private(t):
    act(t.sam, t.saltmarch, propose(t.robin, t.ashford, t.saltmarch), "answer", agree=False, reason="Never")
    assert "is declined" in t.report(t.ashford, 1)
    assert "Never" in t.report(t.ashford, 1)
    assert treaties(t, t.kit, "ended") == []


def test_an_answer_counts_only_for_the_terms_that_were_read(t):
    first = propose(t.robin, t.ashford, t.saltmarch)
    second = act(t.sam, t.saltmarch, first, "counter", terms=AS_LIEGE)
    third = act(t.robin, t.ashford, second, "counter", terms=AS_LIEGE)
    assert "Countered in month 1." in accept(t.sam, t.saltmarch, first, 409)["detail"]
    accept(t.sam, t.saltmarch, third)
    accept(t.sam, t.saltmarch, third, 409)
    assert t.kit.get(f"/domains/{t.saltmarch}")["liege"] == {"id": t.ashford, "name": "Ashford"}
    assert ["liege" in it for it in t.kit.get(f"{t.path}/domains")["items"]] == [False, False, True]


def test_a_proposal_lapses_at_its_third_close(t):
    offer = propose(t.robin, t.ashford, t.saltmarch)
    t.gm.post(f"{t.path}/skips", {"months": 2})
    assert len(treaties(t, t.sam)) == 1
    t.close()
    assert "lapses: it got no answer" in t.report(t.ashford)
    accept(t.sam, t.saltmarch, offer, 409)


@pytest.mark.parametrize(
    "fields",
    [
        {"terms": {}},
        {"terms": {"truce": True}},
        {"terms": paying()},
        {"terms": paying(amount=5, percent=5)},
        {"terms": paying(percent=101)},
        {"months": 0},
    ],
)
def test_terms_that_make_no_sense_are_refused(t, fields):
    propose(t.robin, t.ashford, t.saltmarch, expect=422, **fields)


def test_there_are_no_treaties_with_oneself_the_fallen_or_the_hidden(t):
    assert "itself" in propose(t.robin, t.ashford, t.ashford, expect=422)["detail"]
    propose(t.robin, t.ashford, t.domain("Lair", hidden=True), expect=404)
    t.gm.patch(f"/domains/{t.fen}", {"status": "razed", **WHY})
    assert "Fen is razed" in propose(t.robin, t.ashford, t.fen, expect=422)["detail"]


def test_nobody_can_use_up_the_room_of_another(t):
    for _ in range(10):
        propose(t.robin, t.ashford, t.saltmarch)
    assert "at most 10" in propose(t.robin, t.ashford, t.saltmarch, expect=422)["detail"]
    propose(t.sam, t.saltmarch, t.ashford, expect=201)


def test_peace_forbids_attacks_until_the_close_after_it_is_broken(t):
    peace, spears = bind(t, t.ashford, t.saltmarch), enlist(t, t.ashford, 500)
    for by in (t.robin, t.gm):
        assert (
            "at peace with Saltmarch"
            in march(by, t.ashford, "raid", t.saltmarch, spears, expect=422)["detail"]
        )
    act(t.robin, t.ashford, peace, "break")
    act(t.sam, t.saltmarch, peace, "break", 409)
    assert "Ashford breaks its peace with Saltmarch." in events(t, t.kit)
    assert (
        "month 1 has closed" in march(t.robin, t.ashford, "raid", t.saltmarch, spears, expect=422)["detail"]
    )
    t.close()
    march(t.robin, t.ashford, "raid", t.saltmarch, spears)


def test_a_peace_turns_back_armies_on_the_road_and_calls_off_those_at_home(t):
    march(t.gm, t.ashford, "conquer", t.saltmarch, enlist(t, t.ashford, 500), travel=3)
    t.close()
    march(t.sam, t.saltmarch, "raid", t.ashford, enlist(t, t.saltmarch, 50))
    bind(t, t.ashford, t.saltmarch)
    assert [it["stage"] for it in t.gm.get(f"{t.path}/marches")["items"]] == ["returning"]
    assert not t.gm.get(f"{t.path}/desk?kind=march")["items"]


def test_the_war_room_fights_for_the_field_and_takes_nothing_until_the_peace_is_annulled(t):
    peace, battles = bind(t, t.ashford, t.saltmarch), f"{t.path}/battles"
    enlist(t, t.ashford, 500)
    sides = {"attacker": {"domain_id": t.ashford}, "defender": {"domain_id": t.saltmarch}}
    assert "You can annul it." in t.gm.post(battles, sides | {"stakes": "raid"}, expect=422)["detail"]
    t.gm.post(battles, sides)
    assert t.gm.post(f"{t.path}/treaties/{peace['id']}/annul", WHY)["status"] == "annulled"
    t.gm.post(battles, sides | {"stakes": "raid"})


def test_the_aid_of_an_ally_needs_no_acceptance(t):
    assert march(t.sam, t.saltmarch, "aid", t.ashford, enlist(t, t.saltmarch, 50))["awaits"] == "ruler"
    bind(t, t.ashford, t.saltmarch, ALLIANCE)
    bind(t, t.ashford, t.fen, PEACE)
    assert marches(t, t.saltmarch)[0]["awaits"] is None
    assert march(t.robin, t.ashford, "aid", t.saltmarch, enlist(t, t.ashford, 5))["awaits"] is None
    assert march(t.kit, t.fen, "aid", t.ashford, enlist(t, t.fen, 5))["awaits"] == "ruler"


def test_a_stance_keeps_its_treaties(table):
    redfang = warlord(table)
    draw_march(table, redfang)
    for target in (table.ashford, table.saltmarch):
        bind(table, redfang, target, secret=True)
    assert not drawn_marches(table)
    load_the_dice(table.web.server, table.id, redfang)
    assert not drawn_marches(table)


def test_new_terms_take_the_place_of_a_treaty_with_no_breach(t):
    old = bind(t, t.saltmarch, t.ashford, AS_VASSAL | paying(amount=500))
    propose(t.kit, t.fen, t.ashford, replaces_id=old["id"], expect=409)
    accept(t.robin, t.ashford, propose(t.sam, t.saltmarch, t.ashford, AS_VASSAL, replaces_id=old["id"]))
    assert [it["status"] for it in treaties(t, t.kit, "ended")] == ["replaced"]
    t.close()
    assert (t.books(t.saltmarch)["treasury"], t.books(t.saltmarch)["liege"]["id"]) == (5000, t.ashford)


def test_a_second_liege_and_a_ring_are_refused_to_those_who_know(t):
    bind(t, t.ashford, t.saltmarch, AS_VASSAL)
    bind(t, t.saltmarch, t.fen, AS_VASSAL)
    assert "has a liege already" in propose(t.kit, t.fen, t.ashford, AS_LIEGE, expect=422)["detail"]
    assert "ring" in propose(t.kit, t.fen, t.ashford, AS_VASSAL, expect=422)["detail"]


def test_only_the_vassal_is_told_that_it_has_a_secret_liege(t):
    bind(t, t.ashford, t.saltmarch, AS_VASSAL, secret=True)
    demand = propose(t.kit, t.fen, t.ashford, AS_LIEGE)
    assert "has a liege already" in accept(t.robin, t.ashford, demand, 422)["detail"]
    assert ["liege" in each.get(f"/domains/{t.ashford}") for each in (t.kit, t.sam)] == [False, True]


def test_a_domain_offers_its_fealty_to_one_at_a_time(t):
    propose(t.robin, t.ashford, t.saltmarch, AS_VASSAL)
    assert "Withdraw that offer" in propose(t.robin, t.ashford, t.fen, AS_VASSAL, expect=422)["detail"]
    accept(t.robin, t.ashford, propose(t.kit, t.fen, t.ashford, AS_LIEGE), 422)


@pytest.mark.parametrize("hidden", [False, True], ids=["a secret oath", "a hidden domain"])
def test_a_ring_that_only_a_secret_makes_is_agreed_to_and_lapses_at_the_close(t, hidden):
    between = t.domain("Lair", hidden=hidden)
    bind(t, t.ashford, between, AS_VASSAL, secret=not hidden)
    bind(t, between, t.saltmarch, AS_VASSAL, secret=not hidden)
    accept(t.robin, t.ashford, propose(t.sam, t.saltmarch, t.ashford, AS_VASSAL | paying(amount=5)))
    t.close()
    assert "its oath cannot stand beside those that bind already" in t.report(t.saltmarch)
    assert "liege" not in t.books(t.saltmarch)
    assert t.books(t.saltmarch)["treasury"] == 5000


def test_a_hidden_domain_treats_without_a_name(t):
    lair = t.domain("Lair", hidden=True)
    offer = propose(t.gm, lair, t.ashford, AS_LIEGE)
    counter = act(t.robin, t.ashford, offer, "counter", terms=AS_VASSAL)
    assert counter["addressee"] == {"id": None, "name": "an unknown domain", "yours": False}
    accept(t.gm, lair, counter)
    assert t.robin.get(f"/domains/{t.ashford}")["liege"] == {"id": None, "name": "an unknown domain"}
    assert treaties(t, t.kit) == t.kit.get(f"{t.path}/treaties/bonds")["items"] == []
    assert "Lair" not in str(events(t, t.robin) + events(t, t.kit))


def test_open_books_show_the_sum_of_a_secret_tribute_and_no_more(t):
    t.gm.patch(t.path, {"open_books": True})
    secret = bind(t, t.ashford, t.saltmarch, AS_VASSAL | paying(amount=77), secret=True, wording="Moonpact")
    act(t.sam, t.saltmarch, secret, "break")
    t.close()
    told = " ".join(events(t, t.kit)).lower()
    assert "77s is paid in private" in told
    assert not [word for word in ("tribute", "fealty", "secret") if word in told]
    assert treaties(t, t.kit, "ended") == []
    found = [bool(each.get(f"{t.path}/search?q=moonpact")["groups"]) for each in (t.kit, t.sam)]
    assert found == [False, True]


@pytest.mark.parametrize("at_the_close", [False, True])
def test_a_conqueror_reads_no_secret_treaty_and_an_undo_brings_it_back(t, at_the_close):
    bind(t, t.ashford, t.saltmarch, paying(amount=7), secret=True, wording="Moonpact")
    propose(t.sam, t.saltmarch, t.ashford)
    if at_the_close:
        march(t.gm, t.fen, "conquer", t.ashford, enlist(t, t.fen, 500))
    t.close()
    if not at_the_close:
        conquer(t, t.fen, t.ashford)
    assert treaties(t, t.gm) == []
    assert [len(treaties(t, each, "ended")) for each in (t.robin, t.sam, t.kit)] == [2, 2, 0]
    assert "ribute" not in str(t.kit.csv(f"{t.path}/events.csv"))
    undo(t)
    assert (len(treaties(t, t.robin)), treaties(t, t.gm, "ended"), treaties(t, t.kit)) == (2, [], [])


def test_an_undo_keeps_what_ended_before_the_close(t):
    act(t.robin, t.ashford, propose(t.robin, t.ashford, t.saltmarch), "withdraw")
    t.close()
    act(t.robin, t.ashford, propose(t.robin, t.ashford, t.fen), "withdraw")
    bind(t, t.ashford, t.fen)
    undo(t)
    assert [it["addressee"]["name"] for it in treaties(t, t.robin, "ended")] == ["Saltmarch"]
    assert treaties(t, t.robin) == []
    assert "was undone" in propose(t.robin, t.ashford, t.fen, expect=409)["detail"]


@pytest.mark.parametrize("status", ["usurped", "razed", "retired"])
def test_a_domain_that_leaves_play_loses_its_treaties_at_once(t, status):
    bind(t, t.ashford, t.saltmarch, secret=True)
    t.gm.patch(f"/domains/{t.ashford}", {"status": status, **WHY})
    assert treaties(t, t.gm) == []
    assert f"lapses: Ashford is {status}." in t.report(t.saltmarch, 1)


def test_whoever_gets_a_domain_with_its_usurpation_reads_none_of_its_secrets(t):
    bind(t, t.ashford, t.saltmarch, secret=True)
    t.gm.patch(f"/domains/{t.ashford}", {"status": "usurped", "player_id": t.kit.id, **WHY})
    assert [len(treaties(t, each, "ended")) for each in (t.robin, t.kit)] == [1, 0]
    assert "secret peace" not in str(events(t, t.kit))


@pytest.mark.parametrize("verb", ["settle", "fight"])
def test_rebels_who_win_between_closes_end_treaties(t, verb):
    bind(t, t.ashford, t.saltmarch)
    enlist(t, t.ashford, 1)
    t.gm.post(f"{stir_up(t, t.ashford)}/{verb}", {"outcome": "usurped", **WHY} if verb == "settle" else {})
    assert treaties(t, t.gm) == []


def test_a_proposal_waits_on_the_desk_while_the_gms_play_its_addressee(t):
    def desk():
        return [it["text"] for it in t.gm.get(f"{t.path}/desk?kind=treaty")["items"]]

    offer = propose(t.robin, t.ashford, t.fen)
    assert desk() == []
    t.gm.delete(f"{t.path}/players/{t.kit.id}")
    assert desk() == ["Ashford offers Fen a peace until broken."]
    accept(t.gm, t.fen, offer)
    assert desk() == []


def test_an_acceptance_from_before_the_close_is_refused(t):
    offer = propose(t.robin, t.ashford, t.saltmarch)
    t.close()
    answer = f"/domains/{t.saltmarch}/treaties/{offer['id']}/answer"
    assert "Month 1 has closed" in t.sam.post(answer, {"agree": True}, 409, headers=shown(month=1))["detail"]


def test_an_archive_carries_treaties_under_new_ids(t):
    act(t.sam, t.saltmarch, propose(t.robin, t.ashford, t.saltmarch), "counter", terms=PEACE)
    bind(t, t.ashford, t.fen, AS_VASSAL | paying(percent=10), secret=True)
    t.close()
    copy = t.host.post("/campaigns/import", content=download(t))
    gm, path = Client(t.web, copy["gm_token"]), f"/campaigns/{copy['id']}"

    def words(rows):
        return [{key: cell for key, cell in row.items() if not key.endswith("_id")} for row in rows]

    assert words(gm.csv(f"{path}/treaties.csv")) == words(t.gm.csv(f"{t.path}/treaties.csv"))
    gm.post(f"{path}/months/2/close")
    assert [it["treasury"] for it in gm.get(f"{path}/domains")["items"]] == [4400, 5600, 5000]


def test_bonds_name_each_tie_from_both_sides_and_count_the_rest(t):
    bind(t, t.ashford, t.saltmarch, AS_LIEGE | paying(percent=5))
    for number in range(13):
        bind(t, t.ashford, t.domain(f"Town {number:02}"))
    own, liege = t.sam.get(f"{t.path}/treaties/bonds?limit=2")["items"]
    assert [(it["tie"], it["bonds"][0]["domain"]) for it in own["ties"]] == [
        ("liege", "Ashford"),
        ("payer", "Ashford"),
    ]
    counts = [(it["tie"], len(it["bonds"]), it["more"]) for it in liege["ties"]]
    assert counts == [("vassal", 1, 0), ("peace", 12, 1), ("payee", 1, 0)]


def test_a_ruler_who_was_away_is_told_of_a_breach_once(t):
    peace = bind(t, t.ashford, t.saltmarch)
    t.robin.post(f"{t.path}/visits", {"caught_up": True})
    act(t.sam, t.saltmarch, peace, "break")
    told = [each["text"] for each in t.robin.get(f"{t.path}/catch-up")["items"]]
    assert told == ["Saltmarch breaks its peace with Ashford. It holds until month 1 has closed."]
