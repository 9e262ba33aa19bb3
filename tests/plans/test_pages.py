"""The pages for standing plans, lasting effects, the forecast and the adviser."""

import pytest
from sqlalchemy import Engine, event

PLAGUE = {"name": "Plague", "months": "3", "tax_percent": "−50"}


@pytest.fixture
def ashford(table):
    return f"{table.path}/domains/{table.ashford}"


def plan_of(table, domain_id):
    return table.gm.get(f"/domains/{domain_id}/plan")["text"]


def test_a_ruler_sets_changes_and_withdraws_a_plan(table, robin, ashford):
    page = robin.open(ashford).follow("Make a plan")
    assert "a month without an order is Prosperity" in page.text
    typed = {
        "conditions.0.siz_below": "8",
        "conditions.0.order": "Growth",
        "otherwise": "Funding with Taxation",
    }
    page = page.submit("Set the plan", typed)
    words = "If SIZ is below 8, Growth; otherwise Funding with Taxation."
    assert words in page.text
    overview = robin.open(ashford).text
    assert words in overview
    assert "the standing plan chooses Growth" in overview
    page = page.submit("Set the plan")
    assert plan_of(table, table.ashford) == words
    page = page.submit("Set the plan", {"kind": "sequence", "sequence.5.order": "Funding with Growth"})
    assert plan_of(table, table.ashford) == "Taxation, then Funding with Growth, and again from the start."
    assert page.value("sequence.1.order") == "Funding with Growth"
    assert "has no plan" in page.submit("Withdraw the plan").text


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({}, "Fill in at least one box"),
        ({"conditions.0.siz_below": "21"}, "Give 20 or less."),
        ({"conditions.0.siz_below": "3", "conditions.0.siz_at_least": "5"}, "It can never be that"),
        ({"kind": "sequence", "sequence.0.order": "Plunder"}, "Choose a focus from the list."),
        ({"kind": "sequence", "sequence.0.order": ""}, "A plan has 1 to 24 steps, and this one has 0."),
    ],
)
def test_a_faulty_plan_is_explained_and_kept_in_the_form(table, robin, ashford, typed, complaint):
    page = robin.open(f"{ashford}/plan").submit("Set the plan", {"otherwise": "Growth", **typed})
    assert (page.status, page.value("otherwise")) == (422, "Growth")
    assert complaint in page.text
    assert plan_of(table, table.ashford) is None


def test_a_plan_can_be_forecast_before_it_is_set(table, robin, ashford):
    typed = {"kind": "sequence", "sequence.0.order": "Growth"}
    page = robin.open(f"{ashford}/plan").submit("Forecast it first", typed)
    assert "Two years on this plan, if you set it Growth every month." in page.text
    assert plan_of(table, table.ashford) is None
    page.submit("Set the plan")
    assert plan_of(table, table.ashford) == "Growth every month."


def test_the_gm_plans_for_many_domains(table, gm):
    wilds = table.domain("Wilds", treasury=0)
    page = gm.open(f"{table.path}/plans")
    typed = {"kind": "sequence", "sequence.0.order": "Funding with Growth"}
    assert "Tick at least one domain." in page.submit("Apply to these domains", typed).text
    page = page.submit("Apply to these domains", {**typed, "which": "unruled"})
    assert "1 domain has this plan now." in page.text
    assert "Funding costs 3,000s, and the treasury holds 0s." in page.text
    assert plan_of(table, table.ashford) is None
    page = page.submit("Apply to these domains", {**typed, "which": "all"})
    page.submit("Apply to these domains", {"kind": "none", "domain_ids": [wilds, table.ashford]})
    assert [bool(plan_of(table, each)) for each in (wilds, table.ashford, table.saltmarch)] == [0, 0, 1]


def test_the_gm_begins_and_ends_an_effect(table, gm, robin, sam, ashford):
    page = gm.open(f"{ashford}/effects")
    assert "No lasting effects" in page.text
    paid = {"payment._on": "true", "payment.to": table.saltmarch, "payment.amount": "1,200"}
    typed = {f"outcomes.0.effect.{name}": text for name, text in (PLAGUE | paid).items()}
    page.follow("Begin an effect").submit("Lasting effect").submit("Make it happen", typed)
    page = gm.open(f"{ashford}/effects")
    assert "Plague Tax −50% 1,200s a month to Saltmarch 3 months left" in robin.open(ashford).text
    assert "End early" not in robin.open(f"{ashford}/effects").text
    theirs = sam.open(f"{table.path}/domains/{table.saltmarch}/effects").text
    assert "Plague 1,200s a month from Ashford" in theirs
    assert "No lasting effects" in page.submit("End Plague", {"reason": "A cure"}).text


def test_every_domain_pays_tribute_to_one(table, gm):
    table.domain("Wilds")
    paid = {"payment._on": "true", "payment.to": table.saltmarch, "payment.amount": "10", "which": "all"}
    page = gm.open(f"{table.path}/effects").submit("Begin the effect", PLAGUE | paid)
    assert "Plague lies on 2 domains." in page.text
    assert page.submit("End Plague").text.count("10s a month to Saltmarch") == 1


def test_the_forecast_shows_the_worked_figures(robin, ashford):
    page = robin.open(ashford).follow("See the forecast")
    assert "Prosperity, the default focus, every month." in page.text
    page = page.submit("Look ahead", {"order": "Taxation"})
    assert "SIZ 3.16 Treasury 24,844s Income 19,844s" in page.text
    assert "19 times in 20" in page.submit("Look ahead", {"order": "Funding with Growth"}).text
    assert "Give 600 or less." in page.submit("Look ahead", {"months": "601"}).text


def test_the_advised_order_is_given_with_one_button(table, robin, ashford):
    page = robin.open(ashford).follow("Ask the adviser")
    text = page.submit("Advise me", {"months": "2"}).text
    assert "Taxation: the chance of losing the domain is 36.0%. If every revolt is put down: 10,600s" in text
    assert "Aim for more than SIZ 5." in page.submit("Advise me", {"goal": "siz", "siz": "5"}).text
    page = page.submit("Advise me", {"goal": "siz", "siz": "6", "risk": "none", "months": "3"})
    assert page.submit("Order Funding with Growth").path == ashford
    order = table.robin.get(f"/domains/{table.ashford}/orders/1")
    assert (order["focus"], order["extra_focus"]) == ("funding", "growth")


def test_a_domain_out_of_play_has_nothing_to_foresee(table, gm, ashford):
    table.gm.patch(f"/domains/{table.ashford}", {"status": "razed", "reason": "Fire"})
    for path in ("forecast", "forecast/advice"):
        assert "Ashford is razed" in gm.open(f"{ashford}/{path}").text


def test_open_books_show_effects_and_no_plan(table, sam, ashford):
    table.robin.put(f"/domains/{table.ashford}/plan", {"sequence": [{"focus": "growth"}]})
    sam.open(f"{ashford}/effects", expect=403)
    table.gm.patch(table.path, {"open_books": True})
    sam.open(f"{ashford}/effects")
    assert "Growth every month" not in sam.open(ashford).text
    for path in ("plan", "forecast", "forecast/advice"):
        sam.open(f"{ashford}/{path}", expect=403)
    for path in ("plans", "effects"):
        sam.open(f"{table.path}/{path}", expect=403)


def test_query_counts_do_not_grow_with_domains(table, gm, ashford):
    def counts_with(name):
        ids, counts, asked = [table.domain(f"{name} {n}") for n in range(3)], [], []
        table.gm.put(f"{table.path}/plans", {"domain_ids": ids, "plan": {"sequence": [{"focus": "growth"}]}})
        tribute = {"name": "Tribute", "months": 9, "payment": {"to": table.ashford, "amount": 1}}
        table.gm.post(f"{table.path}/effects", {**tribute, "domain_ids": ids})

        def count(*_):
            asked.append(1)

        event.listen(Engine, "before_cursor_execute", count)
        for path in (
            f"{table.path}/plans",
            f"{table.path}/effects",
            f"{ashford}/effects",
            f"{ashford}/forecast",
        ):
            gm.open(path)
            counts.append(len(asked))
        event.remove(Engine, "before_cursor_execute", count)
        return counts

    assert counts_with("Few") == counts_with("More")


def test_the_forecast_counts_what_the_builders_take_and_the_closes_agree(table, robin, ashford):
    domain = f"/domains/{table.ashford}"
    assert "builders" not in robin.open(f"{ashford}/forecast").text
    table.gm.post(f"{domain}/grants", {"amount": 45_000, "reason": "A dowry"})
    keep = {"structure": "small keep", "material": "stone", "crews": 5}
    first = table.robin.post(f"{domain}/projects", keep)
    table.robin.post(f"{domain}/projects", keep | {"after": first["id"]})
    # Each keep is 10,000s and 5,000s of wages over 140 days, and the first one's price is paid.
    text = robin.open(f"{ashford}/forecast").text
    assert "The builders need 20,000s over these 12 months." in text
    assert "Treasury 20,000s Income 0s Spending 20,000s" in text
    assert "The builders need 20,000s" in robin.open(f"{ashford}/forecast/advice").text
    foreseen = [table.robin.get(f"{domain}/forecast?months={months}") for months in range(1, 7)]
    for each in foreseen:
        table.close()
        assert table.books(table.ashford)["treasury"] == each["mean_treasury"]
