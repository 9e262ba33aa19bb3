"""The roster as CSV: a row for each domain, and under it a row for each unit. It imports again as it is."""

from collections.abc import Iterator, Mapping

from domains.rules.battle.troops import Wall
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.domains.views import Players, players_of
from domains.services.map.known import known_hex
from domains.services.members.membership import current_members
from domains.services.roster import stances
from domains.services.roster.cells import write_engines, write_players, write_traits
from domains.services.roster.columns import SIZES, TIER_COLUMNS, Column
from domains.storage.queries.domains import load_domains

#: Other ways to say what the remaining columns say.
_ONLY_READ = (*SIZES[1:], Column.GUILDERS, *TIER_COLUMNS)
_COLUMNS = [column for column in Column if column not in _ONLY_READ]
_USERS_TEXT = {Column.NAME, Column.RULER, Column.PLAYER, Column.KNOWN_TO, Column.UNIT, *stances.COLUMNS[1:]}


@campaign_query(Who.MEMBER)
def export_roster(seat: Seat) -> Download:
    sight, players = seat.sight, players_of(seat)
    domains = load_domains(seat.db, sight.seen_domains()).values()
    any_known = seat.member.gm and any(domain.holdings.known_to for domain in domains)
    names = {row.id: row.name for row in current_members(seat)} if any_known else {}
    any_stance = seat.member.gm and any(domain.holdings.stance for domain in domains)
    unused = (Column.KNOWN_TO,) * (not any_known) + stances.COLUMNS * (not any_stance)
    hexes = {it.id: place.name for it in domains if (place := known_hex(seat, it.hex))}
    unused += (Column.HEX,) * (not hexes)
    columns = [column for column in _COLUMNS if column not in unused]
    names |= {domain.id: domain.name for domain in domains} if any_stance else {}
    rules = seat.rules
    rows = [
        [cells.get(column) for column in columns]
        for domain in domains
        for face in [_face(domain, wall_of(domain, rules)) | {Column.HEX: hexes.get(domain.id)}]
        for cells in (_books(face, domain, players, names) if sight.reads_books(domain) else [face])
    ]
    headings, users_text = [column.value for column in columns], _USERS_TEXT.intersection(columns)
    return Download(f"{seat.campaign.name} roster.csv", csv_chunks(headings, users_text, [rows]))


def _face(domain: Domain, wall: Wall | None) -> dict[Column, object]:
    return {
        Column.NAME: domain.name,
        Column.RULER: domain.ruler,
        Column.SIZ: domain.siz,
        Column.WALL: wall.material if wall else None,
        Column.STATUS: domain.status.value,
    }


def _books(
    face: dict[Column, object], domain: Domain, players: Players, names: Mapping[str, str]
) -> Iterator[dict[Column, object]]:
    """``names`` has those of members and domains by their ids, if the reader may know whom it names."""
    holdings, trainable = domain.holdings, veterans(domain)
    yield face | {
        **(stances.stance_cells(domain, names) if domain.id in names else {}),
        Column.PLAYER: write_players(sorted(player.name for player in players[domain.id])),
        Column.TREASURY: domain.treasury,
        # An import would make a wall of its own out of a stronghold.
        Column.WALL: holdings.wall.material if holdings.wall else None,
        Column.WALL_DAMAGE: holdings.wall.damage if holdings.wall else None,
        Column.ENGINES: write_engines(holdings.batteries),
        Column.HIDDEN: "yes" * domain.hidden,
        Column.KNOWN_TO: write_players(sorted(names[key] for key in holdings.known_to if key in names)),
        Column.CONSCRIPTION_BARRED: "yes" * domain.conscription_barred,
        Column.GROWTH_DISADVANTAGE: "yes" * domain.growth_disadvantage,
    }
    for unit in holdings.units:
        yield {
            Column.NAME: domain.name,
            Column.UNIT: unit.name,
            Column.TIER: unit.tier.value,
            Column.COUNT: unit.count,
            Column.KIT: "; ".join(unit.kit),
            Column.TRAINABLE: trainable[unit.id] or None,
            Column.TRAITS: write_traits(unit.traits),
        }
