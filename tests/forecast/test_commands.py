"""`margrave forecast` and `margrave advise`."""

import pytest
from typer.testing import CliRunner

from api.commands.forecast import commands


def run(line, typed=None, *last):
    return CliRunner().invoke(commands, [*line.split(), *map(str, last)], input=typed)


def test_a_focus_is_forecast():
    shown = run("forecast --siz 5 --focus Taxation").output
    assert "3.1614" in shown
    assert "19,844.27s" in shown


def test_a_plan_is_read_from_a_file_or_from_standard_input(tmp_path):
    plan = '{"conditions": [{"focus": "taxation", "treasury_below": 250}]}'
    (tmp_path / "plan.json").write_text(plan, encoding="utf-8")
    shown = run("forecast --siz 1 --plan -", plan).output
    assert "300.00s" in shown
    assert "Margins" in shown
    assert run("forecast --siz 1 --plan", None, tmp_path / "plan.json").output == shown


def test_the_chance_of_losing_the_domain_leads():
    # Without troops any revolt wins, and at SIZ 5 there is none in four months of five.
    lines = run("forecast --siz 5 --focus taxation --months 2").output.splitlines()
    assert lines[:2] == ["Taxation every month.", "The chance of losing the domain is 36.0%."]
    assert "give or take" in run("forecast --siz 5 --focus taxation --conscripts 600").output


def test_advice_comes_first():
    first = run("advise --siz 5 --treasury 5000 --months 2 --soldiers 5000 --kit Spear").output.split("\n")[0]
    assert first.startswith("Taxation: the chance of losing the domain is 0.0%")
    assert "10,600s" in first
    safe = run("advise --siz 5 --treasury 3000 --reach 6 --months 1 --safe").output
    assert safe.startswith(
        "Funding with Growth: the chance of SIZ 6 within 1 month is 75.0%, with no revolt."
    )


@pytest.mark.parametrize(
    ("line", "typed", "cause"),
    [
        ("forecast --siz 5", None, "Give either --focus"),
        ("forecast --siz 5 --focus plunder", None, "taxation"),
        ("forecast --siz 5 --focus funding", None, "needs an extra focus"),
        ("forecast --siz 5 --plan missing.json", None, "Cannot read missing.json"),
        ("forecast --siz 5 --plan -", "{", "JSON"),
        ("forecast --siz 5 --plan -", "{}", "either a sequence or conditions"),
        ("forecast --siz 5 --focus growth --soldiers 9 --kit wand", None, "wand"),
        ("advise --siz 5 --kit spear", None, "needs --conscripts or --soldiers"),
        ("advise --siz 5 --reach 4", None, "already has SIZ 5"),
    ],
)
def test_a_mistake_is_named(line, typed, cause):
    result = run(line, typed)
    assert result.exit_code != 0
    assert cause in result.output
