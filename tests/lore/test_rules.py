from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.rules.realm.lore.links import masked, unmasked
from domains.rules.realm.lore.markdown import Target, as_html, linked_names, plain_words


def html(text):
    return as_html(text, {"Ashford": Target("/ashford")}.get).strip()


def is_known(name):
    return name == "Ashford"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "[[Ashford]], [[ Ashford | the ford ]]",
            '<a href="/ashford">Ashford</a>, <a href="/ashford">the ford</a>',
        ),
        ("[[Nowhere]], [[Nowhere|<b>far</b>]]", "Nowhere, &lt;b&gt;far&lt;/b&gt;"),
        ("`[[Ashford]]` \\[[Ashford]]", "<code>[[Ashford]]</code> [[Ashford]]"),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("[x](JaVa&#115;cript:a)", "[x](JaVascript:a)"),
        ("[x](data:image/png;base64,AA)", "[x](data:image/png;base64,AA)"),
        (
            "![Map](https://a.example/m.png)",
            '<a href="https://a.example/m.png" rel="nofollow noreferrer">Map</a>',
        ),
        ("[![Map](/m.png)](/big)", '<a href="/big">Map</a>'),
        ("One\n**two**", "One<br>\n<strong>two</strong>"),
    ],
)
def test_a_paragraph_is_rendered_safely(text, expected):
    assert html(text) == f"<p>{expected}</p>"


def test_headings_rank_below_those_of_the_page():
    assert html("# A\n##### B") == "<h3>A</h3>\n<h6>B</h6>"


def test_a_table_has_links_and_no_inline_style():
    assert '<td class="right"><a href="/ashford">home</a></td>' in html(
        "| A |\n|--:|\n| [[Ashford\\|home]] |"
    )


def test_a_few_lines_cannot_ask_for_a_vast_page():
    table = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250
    definition = f"[a]: https://a.example/{'a' * 5000}\n\n" + "[a] " * 1000
    assert all(len(html(text)) < 5 * len(text) for text in (table, definition))


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("img", "script")
        for name, value in attributes:
            assert name in ("href", "rel", "class", "title", "start")
            assert name != "href" or not value or value.startswith(("/", "https://"))


PIECES = ["[[", "]]", *'[]()|\\`*!<>?\n"x', "javascript:", "https://a", "<script>", "<img>", "Ashford"]
TEXTS = st.lists(st.sampled_from([*PIECES, " ", "[[Vecna|x]]", "[[Vecna\\|y]]"]), max_size=25).map("".join)


@given(TEXTS)
def test_no_text_brings_a_script_or_a_name_that_is_behind_other_words(text):
    Tags().feed(html(text))
    assert "Vecna" not in masked(text, is_known) + plain_words(text)


@given(TEXTS)
def test_a_masked_text_that_is_saved_unchanged_loses_nothing(text):
    assert unmasked(masked(text, is_known), text, is_known) == text


def test_an_edit_keeps_the_masked_links_whose_words_it_keeps():
    stored = "[[Vecna|a stranger]] and [[Orcus|his friend]] at [[Ashford|home]]"
    assert masked(stored, is_known) == "[[?|a stranger]] and [[?|his friend]] at [[Ashford|home]]"
    edited = "[[?|his friend]] left [[?|a dog]]"
    assert unmasked(edited, stored, is_known) == "[[Orcus|his friend]] left [[?|a dog]]"


def test_plain_words_and_links_are_what_a_reader_gets():
    text = (
        "# The **old** ways\n\n- [[Vecna|a stranger]] at [[Ashford]]\n- `[[Code]]` [here](https://a.example)"
    )
    assert plain_words(text) == "The old ways\na stranger at Ashford\n[[Code]] here"
    assert linked_names(text) == {"Vecna", "Ashford"}


def test_a_link_may_have_brackets_in_its_words_but_not_without_end():
    assert 'href="/here"' in html("[![a [b] c](/picture)](/here)")
    assert "href" not in html("[" * 9 + "a" + "]" * 9 + "(/here)")
