"""CSV as a spreadsheet needs it."""

import codecs

import pytest

from domains.services.core.csv_export import as_text, from_text
from domains.services.journal import exports


def test_a_file_opens_in_excel_with_its_letters_and_whole_numbers(table):
    fen = table.domain('Känninge, "the Fen"', treasury=10**15)
    table.order(table.ashford, "growth")
    table.close({f"{table.ashford}/growth/1": 7})
    reply = table.gm.raw("GET", f"{table.path}/history.csv")
    assert reply.content.startswith(codecs.BOM_UTF8 + b"month,domain,focus,")
    assert reply.content.count(b"\r\n") == 4
    rows = table.gm.csv(f"{table.path}/history.csv")
    assert [row["growth_roll"] for row in rows] == ["7", "", ""]
    assert (rows[1]["domain"], rows[1]["treasury_end"]) == ('Känninge, "the Fen"', "1000000000000000")
    disposition = table.gm.raw("GET", f"/domains/{fen}/ledger.csv").headers["content-disposition"]
    assert disposition.startswith('attachment; filename="K_nninge_ _the Fen_ ledger.csv"')


def test_a_name_is_written_as_it_is_in_every_month_of_the_history(table):
    domain = table.domain("100% %s %(fen)d")
    table.close()
    table.close()
    rows = table.gm.csv(f"/domains/{domain}/history.csv")
    assert [(row["month"], row["domain"], row["domain_id"]) for row in rows] == [
        (month, "100% %s %(fen)d", domain) for month in "12"
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(A1)"])
def test_a_users_text_never_becomes_a_formula(table, text):
    domain = table.domain(text)
    table.player(text, role="gm").post(f"/domains/{domain}/grants", {"amount": -5, "reason": text})
    table.close()
    for sheet in exports.Sheet:
        for row in table.gm.csv(f"/domains/{domain}/{sheet}.csv"):
            assert row["domain"] == f"'{text}"
            assert not any(cell.startswith(text[0]) for name, cell in row.items() if name != "amount")
    assert table.gm.csv(f"/domains/{domain}/ledger.csv")[1]["amount"] == "-5"


@pytest.mark.parametrize("text", ["=1", "'=1", "''-1", "'tis", "plain", ""])
def test_the_guard_against_formulas_comes_off_again(text):
    assert from_text(as_text(text)) == text


def test_a_range_of_months_comes_whole_and_in_order_over_several_chunks(table, monkeypatch):
    for _ in range(5):
        table.close()
    whole = table.gm.csv(f"{table.path}/events.csv")
    monkeypatch.setattr(exports, "CHUNK_ROWS", 3)
    rows = table.gm.csv(f"{table.path}/history.csv?from_month=2&to_month=4")
    expected = [(month, name) for month in "234" for name in ("Ashford", "Saltmarch")]
    assert [(row["month"], row["domain"]) for row in rows] == expected
    assert table.gm.csv(f"{table.path}/events.csv") == whole
    assert whole[0]["time_utc"] == "2027-01-04 12:00:00"
