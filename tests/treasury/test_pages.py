import pytest


@pytest.fixture
def treasury(table, robin):
    return robin.open(f"{table.path}/domains/{table.ashford}/treasury")


def test_money_is_read_as_typed_and_a_double_click_sends_it_once(table, treasury):
    for _ in range(2):
        page = treasury.submit("Send", {"to": table.saltmarch, "amount": "1,200s"})
    assert "1,200s is sent." in page.text
    assert table.books(table.ashford)["treasury"] == 3800


@pytest.mark.parametrize(
    ("amount", "complaint"),
    [
        ("lots", "Give a whole number"),
        ("1,5", "Give a whole number"),
        ("0", "Give 1 or more"),
        ("9000", "Ashford has 5,000s"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(table, treasury, amount, complaint):
    page = treasury.submit("Send", {"to": table.saltmarch, "amount": amount, "reason": '"><b>toll'})
    assert page.status == 422
    assert complaint in page.text
    assert [page.value(name) for name in ("to", "amount", "reason")] == [table.saltmarch, amount, '"><b>toll']
    assert "<b>toll" not in page.html
