"""The campaign's menu and a domain's tabs, as one visitor gets them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from api.pages.toolkit.slots import Tab


@dataclass(frozen=True, slots=True)
class MenuEntry:
    label: str
    url: str
    current: bool
    unread: int
    #: The pages of its group, if the visitor may open several.
    pages: Sequence["MenuEntry"] = ()


def entries(tabs: Sequence[Tab], base: str, here: str, visit: Any) -> list[MenuEntry]:
    """``here`` is the path of the page that is shown, which belongs to the nearest tab above it."""
    paths = ((path, tab) for tab in tabs for path in (tab.path, *tab.also))
    above = [it for it in paths if f"{here}/".startswith(f"{base}{it[0]}/") and (it[0] or here == base)]
    _, current = max(above, key=lambda it: len(it[0]), default=("", None))
    groups: dict[str, list[MenuEntry]] = {}
    for tab in (each for each in tabs if each is current or each.listed(visit)):
        label = tab.gm_label if tab.gm_label and visit.gm else tab.label
        page = MenuEntry(label, base + tab.path, tab is current, tab.unread(visit))
        groups.setdefault(tab.group or tab.label, []).append(page)
    return [_joined(str(label), pages) if pages[1:] else pages[0] for label, pages in groups.items()]


def _joined(label: str, pages: list[MenuEntry]) -> MenuEntry:
    """It opens at the first page with anything unread."""
    first = next((page for page in pages if page.unread), pages[0])
    return MenuEntry(
        label, first.url, any(page.current for page in pages), sum(page.unread for page in pages), pages
    )
