import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from domains.rules.realm.search.blocks import Block, Text
from domains.rules.realm.search.matching import SNIPPET_LENGTH, matches, snippet, terms_of


def marked(text, query):
    return "".join(f"*{it.text}*" if it.match else it.text for it in snippet(text, terms_of(query)))


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("The Ashford ford", "FORD the", "*The* Ash*ford* *ford*"),
        ("Große Straße", "STRASSE", "Große *Straße*"),
        ("Éowyn and E\u0301omer, cafe\u0301", "eo café", "*Éo*wyn and *E\u0301o*mer, *cafe\u0301*"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς", "*ΟΔΥΣΣΕΥΣ*"),
        ("Robin’s\n hoard", "robin's", "*Robin’s* hoard"),
        ("王の道", "の", "王*の*道"),
    ],
)
def test_a_match_is_marked_in_the_text_as_it_was_written(text, query, expected):
    assert matches(text, terms_of(query))
    assert marked(text, query) == expected


def test_a_long_text_is_cut_between_words_around_its_first_match():
    shown = marked("before " * 500 + "needle" + " after" * 500, "needle")
    assert shown.startswith("…before ") and shown.endswith(" after…") and " *needle* " in shown
    assert len(shown) <= SNIPPET_LENGTH + 4


LETTERS = st.text("abAß% \n\u0301é", max_size=12)


@given(st.lists(LETTERS, min_size=1, max_size=40), LETTERS.filter(terms_of))
@example(["ab", "b"] * 20, "a")
def test_a_block_names_exactly_the_texts_that_match(texts, query):
    numbered, terms = [(3 * place + 7, text) for place, text in enumerate(texts)], terms_of(query)
    matching = [(serial, text) for serial, text in reversed(numbered) if matches(text, terms)]
    block = Block.of([Text(serial, text, ("odd" if serial % 2 else "even",)) for serial, text in numbered])
    assert list(block.serials(terms)) == [serial for serial, _ in matching]
    assert list(block.serials(terms, {"odd"})) == [serial for serial, _ in matching if serial % 2]
    assert all(any(piece.match for piece in snippet(text, terms)) for _, text in matching)
