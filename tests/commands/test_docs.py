"""The manual keeps up with the product."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from api.cli import app
from api.settings import Settings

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


def test_ci_runs_the_readmes_test_line():
    (line,) = (line for line in read(ROOT / "README.md").splitlines() if ".venv/bin/pytest" in line)
    assert line in read(ROOT / ".ci/run").splitlines()
