"""Domains, characters, pages of lore and players, by name."""

from collections.abc import Sequence

from domains.rules.realm.lore.pages import PageKind
from domains.rules.realm.search.matching import folded, matches
from domains.services.core.seat import Seat
from domains.services.lore.linking import labelled
from domains.services.members.membership import current_members
from domains.services.search.hits import Found
from domains.storage.queries.lore import KnownPage, known_page
from domains.storage.queries.search import named_things

_HOMES = {PageKind.DOMAIN: "domains", PageKind.CHARACTER: "characters"}


def names_found(seat: Seat, terms: Sequence[str]) -> list[Found]:
    """The whole name comes first, then those that begin so. A domain is found by its ruler's name too."""
    rows = [row for row in named_things(seat.db, seat.sight) if matches(f"{row[2]} {row[-1] or ''}", terms)]
    pages = {known_page(row): row[-1] for row in rows}
    labels = labelled(seat, pages)
    found = [_page(page, labels[page.id], ruler) for page, ruler in pages.items()]
    for member in current_members(seat):
        if matches(member.name, terms):
            path = f"/players/{member.id}" if seat.member.gm else f"/characters?player_id={member.id}"
            found.append(Found(member.name, "GM" if member.gm else "Player", None, member.name, path))
    whole = " ".join(terms)

    def rank(each: Found) -> tuple[bool, bool, str, str]:
        name = folded(each.title)
        return name != whole, not name.startswith(whole), name, each.path

    return sorted(found, key=rank)


def _page(page: KnownPage, label: str, ruler: str | None) -> Found:
    lore_only = page.gone or page.kind is PageKind.OTHER
    home = "lore" if page.gone else _HOMES.get(page.kind, "lore")
    text = f"{label} · {ruler}" if ruler else label
    return Found(label, "Lore" if lore_only else page.kind.title(), None, text, f"/{home}/{page.id}")
