"""From what a GM typed to an expedition's account. Nothing here changes anything."""

from collections.abc import Iterator, Mapping

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.sites.expeditions import PARTY, Account, Find, Haul, Named, days_of
from domains.rules.realm.sites.state import Site, SiteState
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN, Stale
from domains.services.expeditions.requests import NewExpedition, SiteVisit
from domains.services.map.known import map_row
from domains.services.members.membership import current_members, find_member
from domains.services.sites.editing import require_no_battle
from domains.services.sites.known import known_sites
from domains.storage.queries.characters import seen_characters
from domains.storage.queries.domains import names_by_id, of_campaign, with_ids
from domains.storage.queries.map import grid_of
from domains.storage.tables.characters import CharacterRow


def account_of(
    seat: Seat, new: NewExpedition, old: Account, cast: Mapping[str, CharacterRow], private: bool
) -> Account:
    """What ``old`` holds is not checked again, so that a later change of the map hinders no correction."""
    names = _names(seat, new, old, cast)
    went = tuple(_named(names, key, "character") for key in dict.fromkeys(new.character_ids))
    if not (went or new.others):
        raise Illegal("Say who went: tick a character, or type a name.")
    if strange := next((it for it in went if it.id not in cast and it not in old.characters), None):
        raise Illegal(f"{strange.name} is not a character, and cannot go on an expedition.")
    named = tuple(key if key in old.named_players else find_member(seat, key).id for key in new.player_ids)
    members = {each.id for each in current_members(seat)}
    owners = [
        row.owner_id for it in went if (row := cast.get(it.id)) and row.owner_id and row.owner_id in members
    ]
    players = tuple(sorted({*named, *owners}))
    if (went, named) == (old.characters, old.named_players) and old.players:
        players = old.players
    if private and not players:
        raise Illegal(
            "Each player has their own fog, and nobody’s character went. Tick the players who learn of it."
        )
    return Account(
        way=new.way,
        mounted=new.mounted,
        days=_days(seat, new, old),
        timed_by_hand=new.days is not None,
        characters=went,
        others=new.others,
        named_players=named,
        players=players,
        finds=tuple(_finds(seat, new, old, names)),
        loot=tuple(
            Haul(it.what, it.amount, _named(names, it.to, "domain or character") if it.to else None)
            for it in new.loot
            if it.what or it.amount
        ),
    )


def every_character(seat: Seat) -> dict[str, CharacterRow]:
    return {row.id: row for row in seen_characters(seat.db, seat.sight)}


def _days(seat: Seat, new: NewExpedition, old: Account) -> int:
    if new.way == old.way and new.days is not None:
        return new.days
    if (new.way, new.mounted) == (old.way, old.mounted) and not old.timed_by_hand:
        return old.days
    grid, way = grid_of(seat.db, map_row(seat)), list(map(Hex.named, new.way))
    days = days_of(grid, way, new.mounted, seat.rules.realm.hex_miles)
    return days if new.days is None else new.days


def _names(seat: Seat, new: NewExpedition, old: Account, cast: Mapping[str, CharacterRow]) -> dict[str, str]:
    """Of all whom it may name, by id."""
    earlier = (*old.characters, *(haul.to for haul in old.hauls if haul.to))
    paid = filter(None, (*(it.to for it in new.loot), *(it.hoard_to for it in new.sites)))
    domains = names_by_id(seat.db, of_campaign(seat.campaign.id), with_ids(*paid))
    return (
        {it.id: it.name for it in earlier}
        | {it.id: it.name for it in cast.values()}
        | domains
        | {PARTY: "the party"}
    )


def _named(names: Mapping[str, str], key: str, what: str) -> Named:
    if key not in names:
        raise Illegal(f"This campaign has no {what} with the id {key}.")
    return Named(key, names[key])


def _finds(seat: Seat, new: NewExpedition, old: Account, names: Mapping[str, str]) -> Iterator[Find]:
    visits, before = {it.site_id: it for it in new.sites}, {it.site.id: it for it in old.finds}
    sites = known_sites(seat, visits)
    for key, visit in visits.items():
        site, was = sites.get(key), before.get(key)
        if site is None and was is None:
            raise Illegal(f"This campaign has no site with the id {key}. It may have been removed.")
        to = _named(names, visit.hoard_to, "domain or character") if visit.hoard_to else None
        hoard = was.hoard if was and to else 0
        if site:
            if not was and site.hex.name not in new.way:
                raise Illegal(f"{site.name} lies in hex {site.hex}, which the way does not cross.")
            if to and not hoard:
                hoard = _hoard(seat, site)
            if _changes_the_site(visit, was, hoard):
                require_no_battle(site)
            yield Find(Named(key, site.name), SiteState(visit.state), hoard, to)
        elif was:
            yield Find(was.site, SiteState(visit.state), hoard, to if hoard else None)


def _changes_the_site(visit: SiteVisit, was: Find | None, hoard: int) -> bool:
    return was is None or (visit.state, hoard) != (was.state, was.hoard)


def _hoard(seat: Seat, site: Site) -> int:
    """`hoards` has what each site was shown to hold."""
    if not site.hoard:
        raise Illegal(f"{site.name} has no hoard, or it has been taken. Give it to nobody.")
    shown = seat.shown.get("hoards")
    if isinstance(shown, dict) and shown.get(site.id, site.hoard) != site.hoard:
        raise Stale(f"The hoard of {site.name} is now {site.hoard:,}s. {AGAIN}", ["hoards"])
    return site.hoard
