from domains.services.hosting.worker import close_due_months
from tests.support.armies import enlist, march, stir_up
from tests.support.coming import schedule
from tests.support.random_campaign import arrive, download
from tests.support.treaties import bind


def digest(table, query="", **options):
    return table.gm.get(f"{table.path}/digest{query}", **options)


def told(table, query=""):
    return [(each["domain"], each["happened"]) for each in digest(table, query)["domains"]["items"]]


def test_the_players_domains_come_first_and_then_the_weightiest(table):
    fen, moor, wold = table.domain("Fen", hidden=True), table.domain("Moor"), table.domain("Wold")
    table.domain("Barrow", siz=9)
    table.close()
    march(table.gm, fen, "conquer", wold, enlist(table, fen, 100))
    table.order(table.saltmarch, "growth")
    table.order(moor, "taxation")
    table.close({f"{moor}/unrest/1": 1, f"{table.saltmarch}/growth/1": 20})
    names = [name for name, _ in told(table)]
    assert names == ["Saltmarch", "Ashford", "Fen", "Wold", "Moor", "Barrow"]
    happened = dict(told(table))
    assert happened["Fen"][0] == "Conquered Wold."
    assert [each for each in happened["Fen"] + happened["Wold"] if " against " in each] == []
    assert (happened["Wold"][0], happened["Moor"]) == ("Conquered by Fen.", ["300 rebels rose."])
    headlines = {it["topic"]: [each["name"] for each in it["named"]] for it in digest(table)["headlines"]}
    assert list(headlines)[:3] == ["fell", "conquered", "rising"]
    assert (headlines["fell"], headlines["grew"], headlines["shrank"]) == (["Wold"], ["Saltmarch"], ["Moor"])
    gm, path = arrive(table.host, download(table))
    assert [(it["domain"], it["happened"]) for it in gm.get(f"{path}/digest")["domains"]["items"]] == told(
        table
    )
    rows = table.gm.csv(f"{table.path}/digest.csv")
    assert [row["domain"] for row in rows] == names
    assert [rows[4][key] for key in ("siz_end", "income", "happened")] == ["4", "3000", "300 rebels rose."]


def test_the_weightiest_are_named_and_the_rest_summed_up(table, gm):
    roster = "Name,SIZ\n" + "".join(f"Holding {number:02},5\n" for number in range(25))
    table.gm.post(f"{table.path}/domains/import", content=roster.encode())
    table.close()
    for each in table.gm.get(f"{table.path}/domains")["items"][:8]:
        table.order(each["id"], "conscription")
    table.close()
    (shrank,) = (each for each in digest(table)["headlines"] if each["topic"] == "shrank")
    assert (shrank["count"], len(shrank["named"]), shrank["named"][0]["name"]) == (8, 5, "Ashford")
    text = gm.open(f"{table.path}/digest").text
    assert "Shrank: Ashford, Holding" in text and "and 3 more" in text and "27 domains took in" in text


def test_it_says_what_needs_a_gm_now_and_an_older_one_does_not(table):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    table.close()
    stir_up(table, table.ashford)
    assert [item["kind"] for item in digest(table)["needs"]] == ["revolt"]
    assert digest(table, "?to_month=1")["needed"] == 0
    table.close()
    assert [each["topic"] for each in digest(table)["headlines"]] == ["unsettled"]


def test_after_a_time_skip_it_covers_the_skip_with_the_same_figures(table):
    table.close()
    table.gm.put(
        f"/domains/{table.ashford}/plan", {"sequence": [{"focus": "funding", "extra_focus": "growth"}]}
    )
    skip = table.gm.post(f"{table.path}/skips", {"months": 3})
    whole = digest(table)
    assert (whole["from_month"], whole["to_month"], whole["title"]) == (2, 4, "Months 2 to 4")
    entries = {each["domain"]: each for each in whole["domains"]["items"]}
    assert [each.items() <= entries[each["domain"]].items() for each in skip["digest"]["items"]] == [True] * 2


def test_an_undo_takes_its_month_out_of_the_digest(table):
    assert "Month 1 has not closed" in digest(table, expect=404)["detail"]
    table.close()
    stir_up(table, table.ashford)
    table.close()
    assert dict(told(table))["Ashford"] == ["Fell to rebels."]
    table.gm.post(f"{table.path}/months/3/undo", {"reason": "A slip"})
    assert "Month 3 has not closed" in digest(table, "?to_month=3", expect=404)["detail"]
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    assert dict(told(table))["Ashford"] == ["300 rebels rose."]


def test_after_a_scheduled_close_the_desk_leads_to_it(table, gm, server, clock):
    assert "No month has closed yet" in gm.open(f"{table.path}/digest").text
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-05T12:00"})
    table.order(table.ashford, "conscription")
    clock.advance(days=1)
    close_due_months(server)
    page = gm.open(table.path)
    assert "Shrank: Ashford" in page.text
    assert "Digest of month 1" in page.follow("The digest").text


def test_a_gms_words_do_not_run_into_the_next_sentence(table):
    table.gm.post(f"/domains/{table.ashford}/outcomes", {"outcomes": [{"news": "wolves are about"}]})
    table.close()
    rows = table.gm.get(f"{table.path}/digest")["domains"]["items"]
    assert any("wolves are about." in row["happened"] for row in rows)


def test_a_domain_that_its_player_lost_leads_the_digest_of_that_month_alone(table):
    fen = table.domain("Fen", siz=9)
    march(table.gm, fen, "conquer", table.ashford, enlist(table, fen, 100))
    table.close()
    table.close()
    assert [name for name, _ in told(table, "?to_month=1")] == ["Ashford", "Saltmarch", "Fen"]
    assert [name for name, _ in told(table, "?to_month=1&players_only=true")] == ["Ashford", "Saltmarch"]
    assert [name for name, _ in told(table, "?players_only=true")] == ["Saltmarch"]


def test_a_treaty_is_told_without_its_offer(table):
    table.close()
    bind(table, table.ashford, table.saltmarch)
    table.close()
    assert dict(told(table))["Ashford"] == ["Ashford and Saltmarch agree to a peace until broken."]


def test_each_scheduled_event_is_told_and_one_that_repeats_once(table):
    table.close()
    schedule(table, domain_id=table.ashford, text="The fair comes.", every=1)
    schedule(table, domain_id=table.ashford, text="A comet falls.")
    table.close()
    table.close()
    assert dict(told(table, "?from_month=2"))["Ashford"] == ["The fair comes.", "A comet falls."]


def test_todays_revolt_is_not_marked_in_an_older_digest(table, gm):
    table.close()
    stir_up(table, table.ashford)
    assert "In revolt now" in gm.open(f"{table.path}/digest").text
    assert "In revolt now" not in gm.open(f"{table.path}/digest?to_month=1").text
