"""Choosing a domain among more than a list can show."""

import re

import pytest

from domains.services.domains.search import MOST_SHOWN


def offered(page):
    return re.findall(r'<option value="d[0-9a-f]{16}"[^>]*>([^<]+)', page.html)


@pytest.fixture
def crowd(table):
    """The id of the domain that sorts last."""
    return [table.domain(f"Thorp {number:02}") for number in range(MOST_SHOWN + 2)][-1]


def test_a_few_domains_are_a_plain_list_without_the_hidden_or_ones_own(table, robin, ashford):
    table.domain("Barrow", hidden=True)
    page = robin.open(f"{ashford}/treasury")
    assert offered(page) == ["Saltmarch"]
    assert "Search by name" not in page.html


def test_many_are_cut_short_and_a_refused_form_keeps_the_one_chosen(crowd, robin, ashford):
    page = robin.open(f"{ashford}/treasury")
    assert len(offered(page)) == MOST_SHOWN
    assert crowd not in page.html
    assert "Search by name" in page.html
    assert page.submit("Send", {"to": crowd, "amount": "lots"}).value("to") == crowd


def test_a_search_ignores_case_puts_the_whole_name_first_and_finds_nothing_hidden(table, robin):
    table.domain("Ford")
    table.domain("Fordbarrow", hidden=True)
    assert offered(robin.open(f"{table.path}/domain-choices?find=FORD")) == ["Ford", "Ashford"]
    assert robin.open(f"{table.path}/domain-choices?find=%25").text == "No domain has that name"


def test_ticked_domains_outlast_a_search_unless_they_are_hidden(table, robin):
    hidden = table.domain("Barrow", hidden=True)
    page = robin.open(f"{table.path}/domain-choices?ticks=ids&ids={table.saltmarch}&ids={hidden}&find=ash")
    assert page.text == "Saltmarch Ashford"
    assert re.findall(r'value="(\w+)" checked', page.html) == [table.saltmarch]


def test_belligerents_are_the_domains_whose_books_one_reads(table, robin):
    assert offered(robin.open(f"{table.path}/domain-choices?among=targets")) == ["Ashford", "Saltmarch"]
    assert offered(robin.open(f"{table.path}/domain-choices?among=belligerents")) == ["Ashford"]


def test_a_list_of_several_pages_can_jump_to_a_domain(table, robin):
    assert "Go to" not in robin.open(f"{table.path}/domains").text
    assert "Go to" in robin.open(f"{table.path}/domains?limit=1").text
    assert robin.open(f"{table.path}/domains?open={table.saltmarch}").path.endswith(table.saltmarch)


def test_a_search_chooses_only_a_lone_match(table, robin):
    table.domain("Ford")
    assert robin.open(f"{table.path}/domain-choices?find=ford").text == "2 match: choose one… Ford Ashford"
    assert robin.open(f"{table.path}/domain-choices?find=ash").text == "Ashford"


def test_a_long_list_of_domains_can_be_searched(table, crowd, robin):
    assert "Search by name" in robin.open(f"{table.path}/domains").html
