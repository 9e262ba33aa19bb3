"""Sums in a roster that could be read two ways."""

import pytest

from domains.rules.base.refusal import Illegal
from domains.services.spreadsheets.numbers import GUILDER, shillings


@pytest.mark.parametrize(("text", "coin"), [("1,500g", 1), ("1,250g 5s", 1), ("1,500", GUILDER)])
def test_guilders_whose_comma_may_be_a_decimal_one_get_a_message(text, coin):
    with pytest.raises(Illegal, match="could mean"):
        shillings(text, coin)


@pytest.mark.parametrize(
    ("text", "worth"), [("1,500s", 1500), ("1,5g", 150), ("2,000g", 200_000), ("1,234g", 123_400)]
)
def test_a_sum_with_one_sensible_reading_is_read(text, worth):
    assert shillings(text) == worth
