import pytest

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


def test_results_are_grouped_and_marked_and_a_group_has_more(table, sam):
    for number in range(7):
        table.gm.post(f"{table.path}/notes", {"text": f"<i>Salt</i> omen {number}", "visibility": "public"})
    page = sam.open(f"{table.path}/search?q=salt")
    assert (
        "&lt;i&gt;<mark>Salt</mark>&lt;/i&gt; omen 6" in page.html and "<mark>Salt</mark>march" in page.html
    )
    assert "omen 2" in page.text and "omen 1" not in page.text
    more = page.follow("More notes")
    assert "omen 0" in more.text and "Names" not in more.text
    assert "omen 0" in more.follow("Download CSV").html


def test_a_query_that_finds_nothing_or_is_too_long_stays_in_the_box(table, sam):
    assert "What are you looking for?" in sam.open(f"{table.path}/search").text
    nothing = sam.open(f"{table.path}/search?q=%22%3Exyzzy")
    assert "Nothing is found" in nothing.text and nothing.value("q") == '">xyzzy'
    long = sam.open(f"{table.path}/search?q={'a' * 121}", expect=422)
    assert "Use at most 120 characters. This has 121." in long.text and long.value("q") == "a" * 121
