import re


def groups(page):
    """Whether each group of the campaign's menu is open."""
    menu = page.html.partition('<nav id="menu"')[2].partition("</nav>")[0]
    return {name: bool(is_open) for is_open, name in re.findall(r"<details( open)?><summary>([^<]+)", menu)}


def test_a_gms_menu_unfolds_the_group_of_the_open_page(table, gm):
    assert not groups(gm.open(table.path))["Records"]
    unfolded = [name for name, is_open in groups(gm.open(f"{table.path}/dice")).items() if is_open]
    assert unfolded == ["Records", "Behind the screen"]


def test_a_players_menu_is_all_open_and_has_nothing_behind_the_screen(robin, ashford):
    shown = groups(robin.open(ashford))
    assert all(shown.values())
    assert "Behind the screen" not in shown
