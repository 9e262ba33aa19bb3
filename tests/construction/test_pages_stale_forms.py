"""The builders' forms, sent from a tab that was opened before something changed."""

import pytest

from tests.support.post import shown


@pytest.fixture
def works(table, ashford):
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 50_000, "reason": "An inheritance"})
    return f"{ashford}/construction"


def order(table, structure="tower", **fields):
    return table.robin.post(f"/domains/{table.ashford}/projects", {"structure": structure, **fields})["id"]


def projects(table):
    return table.gm.get(f"/domains/{table.ashford}/projects")["items"]


def treasury(table):
    return table.books(table.ashford)["treasury"]


def test_a_quote_that_failed_to_refresh_moves_no_money(table, robin, works):
    page = robin.open(f"{works}/new?structure=small+keep")
    assert "Price 2,000s" in page.text
    page = page.submit("Order the work", {"material": "stone", "name": "Owlhold"})
    assert (page.status, projects(table), treasury(table)) == (409, [], 50_000)
    assert "The price is now 10,000s, not the 2,000s that you were shown" in page.text
    assert (page.value("name"), "Price 10,000s" in page.text) == ("Owlhold", True)
    assert "Owlhold is begun, for 10,000s." in page.submit("Order the work").text
    assert treasury(table) == 40_000


def test_work_that_was_quoted_as_queued_is_not_paid_for_at_once(table, robin, works):
    page = robin.open(f"{works}/new?structure=house&after={order(table)}")
    assert "The price is paid when it starts" in page.text
    page = page.submit("Order the work", {"after": ""})
    assert (page.status, treasury(table)) == (409, 45_000)
    assert "2,000s would be paid at once" in page.text


def test_work_that_had_no_quote_is_quoted_before_it_is_ordered(table, robin, works):
    page = robin.open(f"{works}/new?structure=small+keep&crews=9").submit("Order the work", {"crews": "2"})
    assert (page.status, treasury(table), "The price is now 2,000s" in page.text) == (409, 50_000, True)


def test_a_price_that_the_gm_raised_is_not_charged_unseen(table, robin, works):
    mill = {"name": "Mill", "fixed": {"gold": 800, "days": 20}}
    entry = table.gm.post(f"{table.path}/catalogue", mill)["id"]
    page = robin.open(f"{works}/new?structure=Mill")
    table.gm.put(f"{table.path}/catalogue/{entry}", mill | {"fixed": {"gold": 9000, "days": 20}})
    assert (page.submit("Order the work").status, treasury(table)) == (409, 50_000)


def test_cancel_after_a_close_pays_only_the_sum_shown(table, robin, works):
    page = robin.open(f"{works}/projects/{order(table)}")
    assert "Cancelling brings back 5,000s" in page.text
    table.close()
    before = treasury(table)
    page = page.submit("Cancel the project")
    # 30 of a tower's 100 days are built.
    assert "The refund is now 3,500s, not the 5,000s that you were shown" in page.text
    assert (page.status, len(projects(table)), treasury(table)) == (409, 1, before)
    assert "Tower is cancelled, and 3,500s comes back." in page.submit("Cancel the project").text
    assert treasury(table) == before + 3500


def test_a_program_can_hold_an_order_and_a_refund_to_their_sums(table, works):
    path, keep = f"/domains/{table.ashford}/projects", {"structure": "small keep", "material": "stone"}
    table.robin.post(path, keep, headers=shown(price=2000), expect=409)
    table.robin.post(path, keep, headers=shown(total=10_000), expect=409)
    made = table.robin.post(path, keep, headers=shown(price=10_000, total=15_000, due_now=10_000))["id"]
    table.robin.post(f"{path}/{made}/cancel", headers=shown(refund=9999), expect=409)
    table.robin.post(f"{path}/{made}/cancel", headers=shown(refund=10_000), expect=204)
    assert treasury(table) == 50_000


def test_a_new_name_leaves_the_crews_that_another_set(table, robin, gm, works):
    url = f"{works}/projects/{order(table, 'small keep')}"
    first, second = robin.open(url), robin.open(url)
    gm.open(url).submit("Save", {"crews": "4"})
    first.submit("Save", {"name": "Owlhold"})
    assert [(each["name"], each["crews"]) for each in projects(table)] == [("Owlhold", 4)]
    page = second.submit("Save", {"crews": "2"})
    assert (page.status, "Crews is now 4" in page.text, page.value("crews")) == (409, True, "2")
    page.submit("Save")
    assert [(each["name"], each["crews"]) for each in projects(table)] == [("Owlhold", 2)]


def test_an_untouched_queue_does_not_undo_a_move(table, robin, works):
    tower, house = order(table), order(table, "house")
    hovel = order(table, "hovel", after=tower)
    page = robin.open(f"{works}/projects/{hovel}")
    table.robin.put(f"/domains/{table.ashford}/projects/{hovel}/queue", {"after": house})
    page.submit("Move it")
    assert projects(table)[2]["after"] == house


def test_two_gms_set_income_and_upkeep(table, gm, works):
    url = f"{works}/projects/{order(table)}"
    old = gm.open(url)
    gm.open(url).submit("Set them", {"income": "70", "reason": "Tolls"})
    old.submit("Set them", {"upkeep": "20", "reason": "Guards"})
    assert [(each["income"], each["upkeep"]) for each in projects(table)] == [(70, 20)]


def test_two_gms_change_one_entry_of_the_catalogue(table, gm):
    canal = {"name": "Canal", "crewed": {"prices": {"earth": 600}, "measure": "miles"}}
    url = f"{table.path}/catalogue/{table.gm.post(f'{table.path}/catalogue', canal)['id']}"
    first, second, third = (gm.open(url) for _ in range(3))
    gm.open(url).submit("Save", {"crewed.prices.0.value": "900", "crewed.measure": ""})
    first.submit("Save", {"name": "Ditch", "crewed.upkeep": "5"})
    assert second.submit("Save", {"crewed.prices.0.value": "700"}).status == 409
    assert "per needs a measure" in third.submit("Save", {"crewed.per": "3"}).text
    entry = table.gm.get(f"{table.path}/catalogue")["entries"][-1]
    held = entry["crewed"]
    assert (entry["name"], held["prices"], held["upkeep"], held["per"]) == ("Ditch", {"earth": 900}, 5, 1)


def test_projects_of_one_name_are_told_apart(table, robin, works):
    order(table)
    order(table, "house", after=order(table))
    assert "After Tower #2." in robin.open(works).text
    assert "After Tower #1 After Tower #2" in robin.open(f"{works}/new?structure=house").text
