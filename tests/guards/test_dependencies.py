"""A library's next release must not break an install that was made without the pins."""

import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDED = *PROJECT["dependencies"], *PROJECT["optional-dependencies"]["discord"]
ALLOWED = {each.name: each.specifier for each in map(Requirement, NEEDED)}


@pytest.mark.parametrize("name", ["discord.py", "fastapi", "sqlmodel", "uvicorn"])
def test_a_library_whose_unpromised_parts_are_used_is_capped_at_the_tested_release(name):
    tested = Version(version(name))
    assert tested in ALLOWED[name]
    assert Version(f"{tested.major}.{tested.minor + 1}") not in ALLOWED[name]
