import pytest


@pytest.fixture
def url(table):
    return f"{table.path}/domains/{table.ashford}/construction"


def plan(reader, url, structure):
    return reader.open(f"{url}/catalogue").follow(structure)


def treasury(table):
    return table.books(table.ashford)["treasury"]


def test_the_quote_follows_the_form_and_changes_nothing(table, robin, url):
    page = robin.open(f"{url}/new?structure=small+keep&material=stone&crews=5")
    assert "Price 10,000s Wages 5,000s In all 15,000s Days 140" in page.text
    assert "day 20 of month 5 (May, year 1). The treasury holds only 5,000s." in page.text
    assert "From 1 to 5 crews" in robin.open(f"{url}/new?structure=wall&crews=6").text
    assert "Size: Give a whole number" in robin.open(f"{url}/new?structure=wall&size=long").text
    robin.open(f"{url}/new?structure=palace", expect=404)
    assert treasury(table) == 5000


def test_an_order_that_is_too_dear_keeps_what_was_typed(robin, url):
    page = robin.open(f"{url}/new?structure=small+keep&material=stone")
    page = page.submit("Order the work", {"name": "Hold"})
    assert (page.status, page.value("name"), page.value("material")) == (422, "Hold", "stone")
    assert "That takes 10,000s" in page.text
    assert "Price 10,000s" in page.text


def test_projects_are_started_queued_paused_and_cancelled(table, robin, url):
    assert "Nothing is being built" in robin.open(url).text
    form = plan(robin, url, "Gatehouse")
    for _ in range(2):
        page = form.submit("Order the work", {"name": "Gate"})
    assert "0% built, 1 crew. Ends on day 14 of month 1." in page.text
    assert "Treasury 4,000s Due at the close 100s" in page.text
    gate = table.robin.get(f"/domains/{table.ashford}/projects")["items"][0]["id"]
    page = robin.open(f"{url}/new?structure=hovel&after={gate}").submit("Order the work")
    assert "After Gate. Ends on day 14 of month 2." in page.text
    project = page.follow("Gate").submit("Save", {"crews": "2"})
    assert "day 7 of month 1" in project.text
    assert "Ends on" not in project.submit("Pause").follow("Timeline").text
    hovel = robin.open(url).follow("Hovel").submit("Move it")
    assert "day 30 of month 1" in hovel.submit("Start now, for 1,000s").text
    robin.open(url).follow("Gate").submit("Resume").submit("Cancel the project")
    assert treasury(table) == 4000
    assert "Hovel" in robin.open(f"{table.path}/domains/{table.ashford}").text


def test_bars_lie_where_the_dates_do(table, robin, url):
    plan(robin, url, "Tower").submit("Order the work")
    table.close()
    html = robin.open(url).html
    # Months 1 to 4 are shown, and day 100 is five sixths of the way.
    assert '<rect x="0.0%" width="25.0%"' in html
    assert '<rect class="ahead" x="25.0%" width="58.33%"' in html


def test_the_gm_grants_a_structure_and_sets_its_income(table, gm, robin, url):
    page = plan(gm, url, "Abbey").submit("Grant it", {"reason": "A bequest"})
    page.follow("Abbey").submit("Set them", {"income": "300", "upkeep": "50", "reason": "Tithes"})
    page = robin.open(url)
    assert "Net income +250s" in page.text
    assert "GM:" not in page.follow("Abbey").text
    assert "No structure is finished" in page.follow("Abbey").submit("Pull it down").text
    assert treasury(table) == 5000


def test_the_gm_adds_changes_and_removes_entries_of_both_kinds(table, gm, robin, url):
    robin.open(f"{table.path}/catalogue", expect=403)
    mill = {"name": "Mill & <pond>", "fixed.gold": "800", "fixed.days": "20", "fixed.income": "40"}
    page = gm.open(f"{table.path}/catalogue")
    assert "already has “Tower”" in page.submit("Add at a fixed price", mill | {"name": "Tower"}).text
    canal = {"name": "Canal", "crewed.prices.0.key": "earth", "crewed.prices.0.value": "600"}
    page = page.submit("Add at a fixed price", mill)
    page = page.submit("Add for crews to build", canal | {"crewed.measure": "miles"})
    page = page.follow("Canal").submit("Save", {"crewed.upkeep": "5"})
    assert "Earth 600s · Priced by miles · Upkeep 5s a month" in page.text
    assert "Brings in 40s a month" in plan(robin, url, mill["name"]).text
    robin.open(f"{url}/new?structure=Canal&size=2").submit("Order the work")
    assert treasury(table) == 3800
    page.follow("Canal").submit("Remove from the catalogue")
    assert "Canal" not in robin.open(f"{url}/catalogue").text


def test_another_player_reads_only_open_books(table, robin, sam, url):
    project = plan(robin, url, "Hovel").submit("Order the work", {"name": "Hideout"}).follow("Hideout").path
    for path in (url, project, f"{url}/projects.csv", f"{url}/new?structure=wall", f"{url}/catalogue"):
        assert "Hideout" not in sam.open(path, expect=403).text
    assert "Hideout" not in sam.open(f"{table.path}/construction/projects.csv").html
    assert "Hideout" in robin.open(f"{url}/projects.csv").html
    table.gm.patch(table.path, {"open_books": True})
    assert "Cancel the project" not in sam.open(project).text
    assert "Order the work" not in plan(sam, url, "Hovel").text
