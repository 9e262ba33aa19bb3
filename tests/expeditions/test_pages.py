from tests.support.characters import Characters
from tests.support.sites import add_site, change_site, correct, record, site, undo

REPORT = "Words that took an hour"


def test_one_form_records_it_and_loses_nothing_on_the_way(table, gm, sam):
    caves, bo = add_site(table, hoard=900), Characters(table).make("Bo", table.robin)
    form = gm.open(f"{table.path}/expeditions").follow("Record an expedition")
    typed = {"way": "0303 0304 0305", "report": REPORT, "character_ids": bo, "loot.0.amount": "50"}
    form = form.submit("See its days and sites", typed | {"loot.0.to": "party", "others": "Tom\n\nAnn"})
    assert "1 day over 3 hexes" in form.text
    ticks = {f"site.{caves}.state": "cleared", f"site.{caves}.hoard_to": table.ashford}
    form = form.submit("See its days and sites", ticks | {"way": "0303 0305"})
    assert "does not touch" in form.text
    form = form.submit("Record it", {"way": "0303 0304 0305"})
    assert ("Fill this in" in form.text, form.value("report").strip()) == (True, REPORT)
    change_site(table, caves, hoard=1_000)
    form = form.submit("Record it", {"title": "South"})
    assert "is now 1,000s" in form.text
    table.close()
    form = form.submit("Record it")
    assert "Month 1 has closed" in form.text
    done = form.submit("Record it")
    assert site(table, caves)["state"] == "cleared"
    told = sam.open(done.path).text
    assert all(words in told for words in (REPORT, "Bo, Tom, Ann", "1,000s", "to the party"))


def test_an_untouched_correction_changes_nothing_and_a_stale_one_keeps_its_words(table, gm):
    taken = [{"site_id": add_site(table, hoard=900), "state": "found", "hoard_to": table.ashford}]
    made = record(table, sites=taken, loot=[{"what": "A sword"}], days=9, mounted=True)
    path = f"{table.path}/expeditions/{made['id']}"
    gm.open(path).follow("Correct it").submit("Save the correction")
    assert table.gm.get(path) == made
    form = gm.open(f"{path}/edit")
    correct(table, made)
    refused = form.submit("Save the correction", {"report": REPORT})
    assert ("has changed since" in refused.text, refused.value("report").strip()) == (True, REPORT)


def test_one_that_was_undone_is_recorded_again_or_removed(table, gm):
    table.close()
    paths = [f"{table.path}/expeditions/{record(table, report=REPORT)['id']}" for _ in range(2)]
    undo(table)
    assert REPORT in gm.open(paths[0]).follow("Record it again").submit("Record it").text
    gm.open(paths[1]).submit("Remove it")
    assert [each["status"] for each in table.gm.get(f"{table.path}/expeditions")["items"]] == ["recorded"]
