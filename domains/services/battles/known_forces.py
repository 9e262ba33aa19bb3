"""A domain's forces, as far as a member may know them."""

from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.services.characters.serving import serving
from domains.services.core.seat import Seat


def as_known(seat: Seat, domain: Domain) -> Domain:
    """Open books show a rival's whole army as if at home and idle, and without its hidden characters.

    Draw up odds and lists from the result. Never save it.
    """
    seat.require_books(domain)
    if seat.sight.rules_over(domain):
        return domain
    known = {each.id for each in serving(seat, [domain])[domain.id]}
    characters = tuple(each for each in domain.holdings.characters if each.id in known)
    return replace(domain, holdings=replace(domain.holdings, characters=characters, marches=(), engaged=None))
