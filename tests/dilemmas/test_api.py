import pytest

from tests.support.draws import RUIN, TOLL, add_draw, dilemmas, draws, pose, set_die, use_rows
from tests.support.treaties import bind, paying


@pytest.fixture
def table(table):
    use_rows(table)
    return table


@pytest.fixture
def answer(table):
    return pose(table, table.ashford)


def figures(table):
    books = table.books(table.ashford)
    return books["siz"], books["treasury"]


def correct(table, **fields):
    table.gm.patch(f"/domains/{table.ashford}", {"reason": "A slip", **fields})


def test_each_option_has_its_price_and_its_known_result(table, answer):
    (dilemma,) = table.robin.get(f"/domains/{table.ashford}/dilemmas")["items"]
    assert (dilemma["text"], dilemma["month"]) == ("A troll holds the bridge of Ashford.", 2)
    assert [(it["price"], it["default"], [x["text"] for x in it["result"]]) for it in dilemma["options"]] == [
        (1500, False, ["SIZ rises from 5 to 6."]),
        (0, True, []),
        (0, False, ["If a d6 shows 1–2 (33.3%):", "The treasury gains 60s."]),
    ]
    table.robin.put(answer, {"option": 3})
    rows = table.robin.csv(f"{table.path}/dilemmas.csv")
    assert [(row["price"], row["answered_by"]) for row in rows] == [("1500", ""), ("0", ""), ("0", "Robin")]


def test_the_last_answer_is_carried_out_at_the_price_that_was_shown(table, answer):
    table.robin.put(answer, {"option": 3})
    table.robin.put(answer, {"option": 1})
    assert "options 1 to 3" in table.robin.put(answer, {"option": 4}, expect=422)["detail"]
    correct(table, siz=8)
    use_rows(table, RUIN)
    table.close()
    assert figures(table) == (9, 3500)
    assert "The troll’s toll. The answer is “Pay it”. It waves them by." in table.report(table.ashford)
    table.robin.put(answer, {"option": 2}, expect=404)
    table.assert_ledgers_balance()


def test_a_price_is_paid_in_full_or_the_default_applies(table, answer):
    correct(table, treasury=1499)
    assert "will hold 1,499s at the close" in table.robin.put(answer, {"option": 1})["warning"]
    table.order(table.ashford, "taxation")
    assert dilemmas(table, table.ashford)[0]["warning"] is None
    table.order(table.ashford, "prosperity")
    table.close()
    assert figures(table) == (5, 1499)
    assert "costs 1,500s, and the treasury holds only 1,499s" in table.report(table.ashford)
    assert "The default is “Wait”" in table.report(table.ashford)


@pytest.mark.parametrize("tribute", [{"amount": 1500}, {"percent": 50}])
def test_the_warning_counts_the_tribute_that_leaves_before_the_price(table, answer, tribute):
    bind(table, table.ashford, table.saltmarch, paying(**tribute))
    correct(table, treasury=2000)
    assert "will hold 500s at the close" in table.robin.put(answer, {"option": 1})["warning"]
    table.close()
    assert figures(table) == (5, 500)


def test_a_known_result_has_its_names_filled_in(table):
    raid = {"attack": {"name": "Outlaws of {domain}", "count": 10}}
    use_rows(table, TOLL | {"options": [{"label": "Defy", "outcomes": [raid]}, {"label": "Wait"}]})
    pose(table, table.ashford)
    assert "Outlaws of Ashford" in dilemmas(table, table.ashford)[0]["options"][0]["result"][0]["text"]


def test_no_answer_holds_up_no_close_and_what_follows_comes_months_later(table, answer):
    (item,) = table.gm.get(f"{table.path}/desk?kind=dilemma")["items"]
    assert item["text"] == "Ashford has no answer to “The troll’s toll” from Robin. The default is “Wait”."
    table.gm.patch(f"{table.path}/schedule", {"close_when_ready": True})
    for player in (table.robin, table.sam):
        player.put(f"{table.path}/months/2/ready", {"ready": True})
    if table.month == 2:
        table.close()
    assert draws(table) == []
    (later,) = draws(table, "?later=true")
    assert (later["month"], later["follows"]) == (4, "The troll’s toll")
    table.close()
    table.close()
    assert "The bridge falls." in table.report(table.ashford)


def test_turning_events_off_ends_the_follow_ups(table):
    use_rows(table, TOLL | {"weight": 0}, RUIN)
    set_die(table, 6)
    pose(table, table.ashford)
    set_die(table, 0)
    table.close()
    assert draws(table, "?later=true") == []


def test_a_dilemma_and_its_answer_are_the_rulers_even_with_open_books(table, answer):
    table.gm.patch(table.path, {"open_books": True})
    table.gm.put(answer, {"option": 1})
    table.sam.get(f"/domains/{table.ashford}/dilemmas", expect=403)
    table.sam.put(answer, {"option": 2}, expect=403)
    assert table.sam.get(f"{table.path}/dilemmas")["items"] == []
    assert "Pay it" not in table.sam.raw("GET", f"{table.path}/events.csv").text
    assert table.robin.get(f"{table.path}/dilemmas")["items"][0]["answered_by"] == "GM"


def test_a_known_result_gives_no_secret_away(table):
    lair = table.domain("Lair", hidden=True)
    tribute = {"name": "Tribute", "months": 2, "payment": {"to": lair, "amount": 5}}
    secrets = [{"reveal": lair}, {"news": "The abbot lies."}, {"effect": tribute}]
    use_rows(table, TOLL | {"options": [{"label": "Ask", "outcomes": secrets}, {"label": "Wait"}]})
    pose(table, table.ashford)
    (dilemma,) = table.robin.get(f"/domains/{table.ashford}/dilemmas")["items"]
    found, paid = (line["text"] for line in dilemma["options"][0]["result"])
    assert found == "Word may come of a place that you do not know."
    assert "5s" in paid
    assert not [word for word in ("Lair", lair, "abbot", "riddled") if word in str(dilemma)]


def test_an_answer_from_an_old_page_replaces_none_unseen(table, answer):
    table.gm.put(answer, {"option": 3})
    refusal = table.robin.put(
        answer, {"option": 1}, headers={"Margrave-Shown": '{"answer": null}'}, expect=409
    )
    assert "GM has since answered “Dice with it”" in refusal["detail"]
    table.robin.delete(answer)
    assert dilemmas(table, table.ashford)[0]["answer"] is None


@pytest.mark.parametrize("how", ["removed", "replaced"])
def test_an_answer_goes_with_the_player_who_gave_it(table, answer, how):
    table.robin.put(answer, {"option": 1})
    if how == "removed":
        table.gm.delete(f"{table.path}/players/{table.robin.id}")
    else:
        correct(table, player_id=table.sam.id)
    assert dilemmas(table, table.ashford)[0]["answer"] is None


def test_an_undo_puts_the_answer_back_and_a_frozen_month_keeps_it(table, answer):
    table.robin.put(answer, {"option": 1})
    table.close()
    table.gm.post(f"{table.path}/months/2/undo", {"reason": "A slip"})
    assert (figures(table), dilemmas(table, table.ashford)[0]["answer"]) == ((5, 5000), 1)
    table.robin.put(answer, {"option": 2}, expect=409)
    table.gm.put(answer, {"option": 2})


def test_a_skip_stops_at_a_players_dilemma_and_its_digest_tells_the_story(table):
    add_draw(table, table.domain("Abbey"), "toll")
    add_draw(table, table.ashford, "flood")
    add_draw(table, table.ashford, "windfall")
    add_draw(table, table.ashford, "toll", signs=True)
    skip = table.gm.post(f"{table.path}/skips", {"months": 6, "stop_at_dilemma": True})
    assert skip["closed"] == 2
    assert skip["cause"].startswith("Ashford has no answer to “The troll’s toll”")
    told = {it["domain"]: it["happened"] for it in table.gm.get(f"{table.path}/digest")["domains"]["items"]}
    assert told["Ashford"][0] == "A flood. A windfall. The troll’s toll: yet to be answered."
    assert told["Abbey"] == ["The troll’s toll: Wait.", "Founded."]
