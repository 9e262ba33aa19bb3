"""The manual keeps up with the product."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from api.cli import app
from api.settings import Settings
from domains.storage.tables import all_tables

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("setting", Settings.model_fields)
def test_every_setting_is_documented(setting):
    assert f"| `MARGRAVE_{setting.upper()}` |" in read(ROOT / "docs/hosting.md")


@pytest.mark.parametrize("command", get_command(app).commands)
def test_every_command_is_documented(command):
    assert any(f"margrave {command}" in read(page) for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", re.sub(r"(?s)```.*?```", "", read(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", read(page))
    assert [(to, part) for to, part in links if part not in anchors(page.parent / (to or page.name))] == []


def test_the_architecture_names_every_table():
    page = read(ROOT / "docs/architecture.md")
    assert all_tables().tables.keys() - set(re.findall(r"\w+", page)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_file_that_a_page_names_exists(page):
    """But for the example system, which the reader is to write."""
    paths = re.findall(r"`((?:api|domains|jobs|seeds|tests)/[^`]*)`", read(page))
    assert [path for path in paths if not (ROOT / path).exists() and "/scuffle." not in path] == []


def test_rolling_back_says_what_the_earlier_restore_leaves_open():
    steps = read(ROOT / "docs/hosting.md").partition("### Rolling back")[2].partition("\n## ")[0]
    needed = ("--no-scheduler", "seed is published", "Roll anew", "token works again")
    assert [each for each in needed if each not in steps] == []


@pytest.mark.parametrize(
    "words",
    [
        ("`units.csv`", "`label`", "`held_by`", "`characters.csv`"),
        ("`itdr` opposed check", "`winner`"),
        ("`stop_at_trouble` is null",),
        ("/webhook`", "left out"),
        ("holds its fire", "open at the upgrade"),
    ],
)
def test_a_change_that_programs_meet_has_its_upgrade_step(words):
    steps = [line for line in read(ROOT / "CHANGELOG.md").splitlines() if line.startswith("|")]
    assert any(all(word in step for word in words) for step in steps)


def test_ci_runs_the_readmes_test_line():
    (line,) = (line for line in read(ROOT / "README.md").splitlines() if ".venv/bin/pytest" in line)
    assert line in read(ROOT / ".ci/run").splitlines()
