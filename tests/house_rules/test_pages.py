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
    table.order(table.ashford, "prosperity")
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
    typed = {"months.0.name": "Frost", "months.1.days": "28", "year": "1492", "era": "DR"}
    page = gm.open(f"{table.path}/calendar").submit("Save the calendar", typed)
    assert "It is now Frost 1492 DR." in page.text
    seen = robin.open(f"{table.path}/calendar")
    assert "February 28 days" in seen.text and "Save the calendar" not in seen.text
    refused = page.submit("Save the calendar", {"month_of_year": "13"})
    assert "Month of the year This must be one of the year's 12 months." in refused.text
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
    gm.open(f"{table.path}/calendar").submit("Save the calendar", {"month_of_year": "12"})
    table.close()
    assert '<div aria-current="date"><dt>January</dt>' in robin.open(f"{table.path}/calendar").html


def values(table, *names):
    rules = {rule["name"]: rule["value"] for rule in table.gm.get(f"{table.path}/house-rules")["rules"]}
    return [rules[name] for name in names]


def test_an_old_form_changes_only_the_rules_that_were_edited(table, gm):
    old = gm.open(f"{table.path}/house-rules")
    doubled = [2 * each for each in values(table, "populace_table")[0]]
    theirs = {"tax_per_head": 2, "rex_criticals": True, "populace_table": doubled}
    table.gm.patch(f"{table.path}/house-rules", {"rules": theirs})
    assert "Changes hold at once." in old.submit(SAVE, {"rules.wars": "off"}).text
    assert values(table, "wars", *theirs) == ["off", *theirs.values()]


def test_a_clash_of_house_rules_is_shown_and_sending_again_reverts_nothing_else(table, gm):
    old = gm.open(f"{table.path}/house-rules")
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolt_share": 0.2, "tax_per_head": 2}})
    page = old.submit(SAVE, {"rules.revolt_share": "0.3", "rules.wars": "off"})
    assert (page.status, "Revolt share (Realm) is now 20%." in page.text) == (409, True)
    assert [page.value(f"rules.{name}") for name in ("revolt_share", "wars", "tax_per_head")] == [
        "0.3",
        "off",
        "2",
    ]
    assert values(table, "revolt_share", "wars") == [0.2, "approve"]
    page.submit(SAVE)
    assert values(table, "revolt_share", "wars", "tax_per_head") == [0.3, "off", 2]


def populace(**cells):
    return {f"rules.populace_table.{int(siz[3:]) - 1}": people for siz, people in cells.items()}


def test_two_gms_edits_to_different_cells_of_the_populace_are_both_kept(table, gm):
    old = gm.open(f"{table.path}/house-rules")
    gm.open(old.path).submit(SAVE, populace(siz2="350"))
    assert old.submit(SAVE, populace(siz5="3,500")).status == 200
    assert values(table, "populace_table")[0][:5] == [100, 350, 600, 1000, 3500]


def test_sending_a_clashing_cell_again_reverts_no_other_cell(table, gm):
    old = gm.open(f"{table.path}/house-rules")
    gm.open(old.path).submit(SAVE, populace(siz2="350", siz4="1,200"))
    page = old.submit(SAVE, populace(siz2="400"))
    assert page.status == 409
    page.submit(SAVE)
    assert values(table, "populace_table")[0][:5] == [100, 400, 600, 1200, 3000]


def test_cells_that_would_not_rise_together_clash_and_both_are_shown(table, gm):
    old = gm.open(f"{table.path}/house-rules")
    gm.open(old.path).submit(SAVE, populace(siz2="500"))
    page = old.submit(SAVE, populace(siz3="400"))
    assert (page.status, [page.value(f"rules.populace_table.{at}") for at in (1, 2)]) == (409, ["500", "400"])


def test_an_old_calendar_form_keeps_anothers_edits_and_the_date(table, gm):
    old = gm.open(f"{table.path}/calendar")
    gm.open(f"{table.path}/calendar").submit("Save the calendar", {"months.2.name": "Thaw", "era": "DR"})
    table.close()
    assert "It is now February 1 DR." in old.submit("Save the calendar", {"months.5.days": "20"}).text
    months = table.gm.get(f"{table.path}/calendar")["months"]
    assert (months[2]["name"], months[5]["days"]) == ("Thaw", 20)


def test_a_clash_in_the_calendar_is_shown_with_the_typing_kept(table, gm):
    old = gm.open(f"{table.path}/calendar")
    gm.open(f"{table.path}/calendar").submit("Save the calendar", {"months.0.name": "Frost", "era": "DR"})
    page = old.submit("Save the calendar", {"months.0.name": "Hammer"})
    assert (page.status, "A year is now Frost (30 days)" in page.text) == (409, True)
    assert page.value("months.0.name") == "Hammer"
    assert "It is now Hammer 1 DR." in page.submit("Save the calendar").text


def test_a_row_of_one_day_becomes_a_festival(table, gm, robin):
    typed = {"months.1.name": "Midwinter", "months.1.days": "1"}
    page = gm.open(f"{table.path}/calendar").submit("Save the calendar", typed)
    assert ("Days 31" in page.text, page.value("months.1.festival")) == (True, "true")
    table.close()
    seen = robin.open(f"{table.path}/calendar")
    assert "Midwinter Festival, 1 day" in seen.text and '<div aria-current="date"><dt>March</dt>' in seen.html


def test_a_festival_that_is_made_long_is_said_to_be_no_turn(table, gm):
    save, told = "Save the calendar", "its days go to the month before: Midwinter (30 days)."
    page = gm.open(f"{table.path}/calendar").submit(
        save, {"months.1.name": "Midwinter", "months.1.days": "1"}
    )
    assert "set its Kind to Month" not in page.text
    page = page.submit(save, {"months.1.days": "30"})
    assert told in page.text and "set its Kind to Month" in page.text
    assert told not in page.submit(save, {"months.1.festival": "false"}).text
    assert not table.gm.get(f"{table.path}/calendar")["months"][1]["festival"]


def test_the_past_is_renamed_only_as_the_page_showed(table, gm):
    table.close()
    old = gm.open(f"{table.path}/calendar").submit("Save the calendar", {"year": "1492", "era": "DR"})
    assert "Closed months keep their dates." in old.text and "1 January, year 1 January 1492 DR" in old.text
    table.gm.patch(f"{table.path}/calendar", {"era": "AR"})
    page = old.submit("Rename the closed months")
    assert (page.status, "January, year 1 January 1492 AR" in page.text) == (409, True)
    assert "Rename the past" not in page.submit("Rename the closed months").text
    assert "January 1492 AR" in gm.open(f"{table.path}/chronicle?month=1").text
