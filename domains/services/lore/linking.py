"""Where links lead. Only the pages and names that the reader knows have any part in it."""

from collections.abc import Collection, Iterable
from urllib.parse import urlencode

from domains.rules.realm.lore import links
from domains.rules.realm.lore.markdown import Target, as_html
from domains.rules.realm.lore.pages import PageKind
from domains.rules.realm.sites.state import Site, SiteState
from domains.services.characters.finding import labels_of
from domains.services.core.seat import Seat
from domains.services.sites.names import names_of_site, sites_called
from domains.storage.queries import lore
from domains.storage.queries.characters import namesakes
from domains.storage.queries.domains import name_key
from domains.storage.queries.lore import KnownPage


def url_of(campaign_id: str, page_id: str) -> str:
    return f"/campaigns/{campaign_id}/lore/{page_id}"


def labelled(seat: Seat, pages: Collection[KnownPage]) -> dict[str, str]:
    """What each is called, by id. Characters of one name are told apart."""
    characters = {page.id: page.name for page in pages if page.kind is PageKind.CHARACTER}
    return {page.id: page.name for page in pages} | labels_of(seat, characters)


def pages_called(seat: Seat, keys: Collection[str]) -> dict[str, KnownPage]:
    """The page that each name leads to. Today's names come before former ones."""
    if not keys:
        return {}
    living_first = sorted(namesakes(seat.db, seat.sight), key=lambda row: row[-1])
    shared = {key: name for key, name, *_ in living_first}
    labels = {key: name_key(label) for key, label in labels_of(seat, shared).items()}
    found = lore.bearers(seat.db, seat.sight, keys, [key for key, label in labels.items() if label in keys])
    found += [(labels[page.id], page) for _, page in found if page.id in labels]
    age = {key: place for place, key in enumerate(shared)}

    def rank(bearer: tuple[str, KnownPage]) -> tuple[bool, bool, int, int, str]:
        key, page = bearer
        former = key not in (page.name_key, labels.get(page.id))
        return page.gone, former, page.kind.precedence, age.get(page.id, 0), page.id

    return dict(sorted(found, key=rank, reverse=True))


def backlinks(seat: Seat, page: KnownPage, label: str) -> list[KnownPage]:
    names = {page.name_key, name_key(label), *lore.former_names(seat.db, seat.sight, page.id)}
    its_own = [key for key, bearer in pages_called(seat, names).items() if bearer.id == page.id]
    return [other for other in lore.pages_linking(seat.db, seat.sight, its_own) if other.id != page.id]


def pages_naming_site(seat: Seat, site: Site) -> list[KnownPage]:
    """A name leads to a site only if no page has it."""
    keys = names_of_site(seat, site)
    return lore.pages_linking(seat.db, seat.sight, keys - pages_called(seat, keys).keys())


class Reading:
    """Some texts, as one member gets them."""

    def __init__(self, seat: Seat, texts: Iterable[str]) -> None:
        self._seat = seat
        keys = {name_key(name) for text in texts for name in links.names_in(text)}
        self._pages = pages_called(seat, keys)
        self._sites = sites_called(seat, keys - self._pages.keys())

    def source(self, stored: str) -> str:
        return stored if self._seat.member.gm else links.masked(stored, self._leads)

    def to_store(self, edited: str, stored: str) -> str:
        return edited if self._seat.member.gm else links.unmasked(edited, stored, self._leads)

    def html(self, stored: str) -> str:
        return as_html(self.source(stored), self._target)

    def _leads(self, name: str) -> bool:
        return name != links.MASK and (name_key(name) in self._pages or name_key(name) in self._sites)

    def _target(self, name: str) -> Target | None:
        """A GM is shown which links a player cannot follow, and can make a missing page."""
        campaign_id, gm = self._seat.campaign.id, self._seat.member.gm
        if name != links.MASK and (site := self._sites.get(name_key(name))):
            secret = site.state is SiteState.SECRET
            return Target(f"/campaigns/{campaign_id}/sites/{site.id}", "secret" if secret else "")
        if self._leads(name):
            page = self._pages[name_key(name)]
            return Target(url_of(campaign_id, page.id), "secret" if gm and (page.secret or page.gone) else "")
        if gm and name != links.MASK:
            return Target(f"{url_of(campaign_id, 'new')}?{urlencode({'name': name})}", "missing")
        return None
