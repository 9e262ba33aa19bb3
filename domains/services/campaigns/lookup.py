"""Finding campaigns and members by name, for the host's command line."""

from collections import defaultdict
from collections.abc import Sequence

from domains.rules.base.refusal import Illegal
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.server import Server
from domains.storage.queries.campaigns import load_campaigns, members_of_all
from domains.storage.queries.domains import name_key
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.campaigns import CampaignRow


def directory(server: Server) -> list[tuple[CampaignRow, list[MemberRow]]]:
    with server.database.reading() as db:
        members: defaultdict[str, list[MemberRow]] = defaultdict(list)
        for member in members_of_all(db):
            members[member.campaign_id].append(member)
        return [(campaign, members[campaign.id]) for campaign in load_campaigns(db)]


def campaign_called(server: Server, name: str) -> str:
    return _one([campaign for campaign, _ in directory(server)], name, "campaign")


def seat_called(server: Server, campaign: str, member: str | None) -> tuple[str, str]:
    """The ids of a campaign and of one of its members."""
    if member is None:
        raise Illegal("Name the member too. `margrave campaigns` lists them.")
    campaign_id = campaign_called(server, campaign)
    members = next(members for each, members in directory(server) if each.id == campaign_id)
    return campaign_id, _one(members, member, "member")


def _one(rows: Sequence[CampaignRow | MemberRow], name: str, kind: str) -> str:
    found = [row.id for row in rows if row.id == name or name_key(row.name) == name_key(name)]
    if not found:
        raise NotFound(f"There is no {kind} called {name}. `margrave campaigns` lists them.")
    if len(found) > 1:
        raise Conflict(f"Several {kind}s are called {name}. Give one of these ids: {', '.join(found)}.")
    return found[0]
