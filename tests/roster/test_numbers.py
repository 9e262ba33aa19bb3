import pytest

from domains.rules.base.refusal import Illegal
from domains.services.spreadsheets.numbers import GUILDER, shillings, whole_number


@pytest.mark.parametrize(
    "text",
    [
        *(
            "3000",
            "3,000s",
            "3,000 S",
            "3 000",
            "3\u202f000\u00a0s",
            "3'000",
            "'3000",
            "+3000",
            "3000 shillings",
        ),
        *(
            "3000.0",
            "3.000E+03",
            "3000,00",
            "3,000.00",
            "3.000,00",
            "30g",
            "29g 100s",
            "29.5g, 50s",
            "29g99s10p",
        ),
    ],
)
def test_three_thousand_shillings_as_people_write_them(text):
    assert shillings(text) == 3000


def test_a_guilder_is_a_hundred_shillings():
    assert (shillings("12g 50s"), shillings("12.5", GUILDER), shillings("7s", GUILDER)) == (1250, 1250, 7)
    assert shillings("1.234.567") == shillings("12,34,567") == 1_234_567


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3.000", "could mean 3,000 or 3"),
        ("1.250g", "could mean 1,250 or 1.25"),
        ("12.5", "not whole shillings"),
        ("3s 5p", "not whole shillings"),
        ("-5", "debt"),
        ("(500)", "debt"),
        ("1.23457E+14", "lost digits"),
        ("1000000000000001", "at most 1,000,000,000,000,000s"),
        *(
            (text, "not a sum of money")
            for text in ("3k", "12 gp", "12g 50", "1g 2g", "$5", "#REF!", "9" * 99)
        ),
    ],
)
def test_doubtful_money_is_refused(text, cause):
    with pytest.raises(Illegal, match=cause):
        shillings(text)


def test_a_count_is_whole_and_within_its_bounds():
    assert [whole_number(text, 0, 20) for text in ("0", "05", "20.0")] == [0, 5, 20]
    for text in ("21", "-1", "2.5", "five", "5s"):
        with pytest.raises(Illegal, match="from 0 to 20"):
            whole_number(text, 0, 20)
