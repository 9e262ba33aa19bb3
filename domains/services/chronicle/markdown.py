"""Markdown files, in which users' text stays text."""

import re
from collections.abc import Iterable

from domains.services.core.csv_export import Download

#: What starts markup, a link or a mention anywhere, and what does so only at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def markdown_text(text: str) -> str:
    """Markdown that shows exactly this text, and stays inside one item of a list."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return "  \n  ".join(_LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)) for line in lines)


def markdown_file(campaign_name: str, what: str, parts: Iterable[str]) -> Download:
    """The campaign's name heads it."""
    whole = [f"# {markdown_text(campaign_name)}\n", *parts]
    return Download(f"{campaign_name} {what}.md", map(str.encode, whole), "text/markdown; charset=utf-8")
