from tests.support.stances import draw_march, drawn_marches, give_stance, warlord


def test_the_gm_tab_gives_a_stance_and_the_tables_show_it(table, gm):
    den = table.domain("Den")
    assert "Stances" not in gm.open(f"{table.path}/domains").text
    assert "Let it act by itself" not in gm.open(f"{table.path}/domains/{table.ashford}/gm").text
    tab = gm.open(f"{table.path}/domains/{den}/gm")
    clash = tab.submit(
        "Save the stance", {"stance": "raider", "foes": table.ashford, "friends": table.ashford}
    )
    assert "Ashford cannot be both" in clash.text
    saved = clash.submit("Save the stance", {"friends": ""})
    assert "Den is a raider. Foes: Ashford." in saved.text
    assert "needs all its troops" in saved.text
    assert "Raider" in gm.open(f"{table.path}/domains").text
    assert "its stance decides. The steward would choose" in gm.open(f"{table.path}/domains/{den}").text
    assert "Den has no stance." in saved.submit("Save the stance", {"stance": "none"}).text


def test_two_gms_keep_each_others_changes(table, gm):
    den = table.domain("Den", stance="raider")
    tab = gm.open(f"{table.path}/domains/{den}/gm")
    give_stance(table, den, "conqueror")
    assert "Den is a conqueror. Foes: Ashford." in tab.submit("Save the stance", {"foes": table.ashford}).text
    assert "nothing was saved. Den is a conqueror" in tab.submit("Save the stance", {"stance": "still"}).text


def test_all_without_a_player_get_one_at_once(table, gm):
    ruin = table.domain("Ruin")
    page = gm.open(f"{table.path}/stances")
    assert "Choose one." in page.submit("Apply to these domains", {"which": "unruled"}).text
    done = page.submit("Apply to these domains", {"which": "unruled", "stance": "still"})
    assert "1 domain now has the stance “still”." in done.text
    for end in ("", "/plan"):
        assert "It is still, and has no focus." in gm.open(f"{table.path}/domains/{ruin}{end}").text


def test_the_desk_takes_a_yes_or_a_veto(table, gm):
    draw_march(table, warlord(table, stance="conqueror"))
    after = gm.open(table.path).submit("Let it march")
    assert "It has a GM’s yes." in after.text
    assert drawn_marches(table)[0]["march"]["approved"]
    assert "Redfang marches to conquer Ashford" in gm.open(f"{table.path}/domains/{table.ashford}/gm").text
    gm.open(f"{table.path}/draws").submit("Veto")
    assert drawn_marches(table) == []
