SAVE = "Save the house rules"


def pending(table):
    rules = table.gm.get(f"{table.path}/house-rules")["rules"]
    return {rule["name"]: rule["pending"] for rule in rules if rule["pending"] is not None}


def test_a_form_that_is_saved_untouched_changes_nothing(table, gm):
    before = table.gm.csv(f"{table.path}/events.csv")
    assert gm.open(f"{table.path}/house-rules").submit(SAVE).status == 200
    assert gm.open(f"{table.path}/calendar").submit("Save the calendar").status == 200
    assert table.gm.csv(f"{table.path}/events.csv") == before


def test_a_gm_changes_rules_of_every_kind_and_players_read_them(table, gm, robin):
    typed = {"tax_per_head": "1.5", "wars": "off", "rex_criticals": "true", "populace_table.19": "2,000,000"}
    page = gm.open(f"{table.path}/house-rules").submit(SAVE, {f"rules.{k}": v for k, v in typed.items()})
    changed = pending(table)
    assert changed.pop("populace_table")[18:] == [750_000, 2_000_000]
    assert changed == {"tax_per_head": 1.5, "wars": "off", "rex_criticals": True}
    assert page.value("rules.tax_per_head") == "1.5"
    seen = robin.open(f"{table.path}/house-rules")
    assert "From month 2" in seen.text and "Tax per head (Realm): 1.5, in place of 1." in seen.text
    assert SAVE not in seen.text
    page.submit(SAVE, {"rules.tax_per_head": "", "rules.rex_criticals": "false"})
    assert set(pending(table)) == {"populace_table", "wars"}


def test_refused_values_stay_beside_their_errors(table, gm):
    form = gm.open(f"{table.path}/house-rules")
    page = form.submit(SAVE, {"rules.revolt_share": "10", "rules.crew_wage": "much", "rules.wars": "off"})
    assert (page.status, page.html.count('aria-invalid="true"')) == (422, 2)
    assert (page.value("rules.revolt_share"), page.value("rules.wars")) == ("10", "off")
    assert "Each SIZ must have more people" in form.submit(SAVE, {"rules.populace_table.3": "5"}).text
    assert "SIZ 4 Give a whole number" in form.submit(SAVE, {"rules.populace_table.3": "many"}).text
    assert pending(table) == {}


def test_a_gm_changes_the_calendar_and_players_read_it(table, gm, robin):
    typed = {"months.0.name": "Frost", "months.1.days": "28", "first_year": "1492", "era": "DR"}
    page = gm.open(f"{table.path}/calendar").submit("Save the calendar", typed)
    assert "It is now Frost 1492 DR." in page.text
    seen = robin.open(f"{table.path}/calendar")
    assert "February 28 days" in seen.text and "Save the calendar" not in seen.text
    refused = page.submit("Save the calendar", {"first_month": "13"})
    assert "First month This must be one of the year's 12 months." in refused.text
    assert "It is now Frost, year 1492." in page.submit("Save the calendar", {"era": ""}).text


def test_a_player_cannot_send_either_form(table, robin):
    token = robin.open(f"{table.path}/notes").value("_token")
    for path, typed in (("house-rules", {"rules.wars": "free"}), ("calendar", {"era": "AR"})):
        assert robin.send("POST", f"{table.path}/{path}", data={"_token": token, **typed}).status == 403


def test_players_read_shares_choices_and_the_populace_in_words(table, robin):
    text = robin.open(f"{table.path}/house-rules").text
    for words in ("rises in a revolt. 10%", "waits for the GM. Fought at the close", "SIZ 5 3,000"):
        assert words in text


def test_the_calendar_marks_the_open_month(table, gm, robin):
    gm.open(f"{table.path}/calendar").submit("Save the calendar", {"first_month": "12"})
    table.close()
    assert '<div aria-current="date"><dt>January</dt>' in robin.open(f"{table.path}/calendar").html
