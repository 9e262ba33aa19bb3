"""Getting a seat, leaving it, and choosing among campaigns."""

from typing import Annotated

from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Option,
    Reply,
    Style,
    action,
    command,
    escaped,
    plain,
    when,
)
from domains.services.accounts.links import own_link
from domains.services.core.schemas import Paging
from domains.services.discord import invitations, links
from domains.services.discord import wording as bot_words
from domains.services.discord.finding import member_called
from domains.services.discord.links import NotLinked, User
from domains.services.domains.search import Search, search_domains
from domains.services.members.membership import list_members


@command("link", "Link your Discord account to your seat, with a code from the campaign's pages")
def link(at: At, code: Annotated[str, Option("The code from the campaign's Discord page")]) -> Reply:
    return Reply(escaped(invitations.use_code(at.server, at.user, at.place, code)))


@command("join", "Answer a GM's invitation to a campaign")
def join(at: At) -> Reply:
    first, *_ = invitations.require_invitations(at.server, at.user.id)
    which = {"invitation_id": first.id}
    answers = [Button("Accept", accept, which, style=Style.GOOD), Button("Decline", decline, which)]
    return Reply(plain(first.text), answers)


@action
def accept(at: At, invitation_id: str) -> Reply:
    return _answered(at, invitations.accept(at.server, at.user, at.place, invitation_id))


@action
def decline(at: At, invitation_id: str) -> Reply:
    return _answered(at, invitations.decline(at.server, at.user, invitation_id))


def _answered(at: At, text: str) -> Reply:
    more = invitations.invitations_for(at.server, at.user.id)
    return Reply(escaped(text), [Button("Next invitation", join)] if more else [])


def _seats(at: At, typed: str) -> list[Choice]:
    members = list_members(at.caller, at.campaign.id, Paging(limit=1000)).items
    return [Choice(each.id, each.name) for each in members if typed.casefold() in each.name.casefold()]


def _domains(at: At, typed: str) -> list[Choice]:
    found = search_domains(at.caller, at.campaign.id, Search(find=typed))
    return [Choice(*each) for each in found.names.items()]


@command("invite", "GM: invite somebody to a seat, a new one or one that exists")
def invite(
    at: At,
    user: Annotated[User, Option("Whom to invite")],
    seat: Annotated[str | None, Option("A player's seat, or a name for a new one", complete=_seats)] = None,
    domain: Annotated[str | None, Option("A domain for them to rule", complete=_domains)] = None,
) -> Reply:
    new = invitations.NewInvitation(
        seat=seat or user.shown_as, only_new=not seat, domain_id=at.domain_called(domain) if domain else None
    )
    return Reply(escaped(invitations.invite_user(at.caller, at.campaign.id, user, new)))


@command("players", "See who is linked to Discord")
def players(at: At) -> Reply:
    seats = links.list_links(at.caller, at.campaign.id)
    return Reply("\n".join(f"**{plain(each.name)}**: {plain(each.standing)}" for each in seats))


@command("unlink", "End the link between a seat and Discord")
def unlink(
    at: At, seat: Annotated[str | None, Option("GM: another's seat", complete=_seats)] = None
) -> Reply:
    member_id = member_called(at.caller, at.campaign.id, seat) if seat else at.seat.member_id
    found = links.get_link(at.caller, at.campaign.id, member_id)
    which, shown = {"member_id": member_id}, {"user_id": found.user_id}
    button = Button("Unlink", end_link, which, shown, Style.DANGER, lasting=True)
    return Reply(plain(found.warning), [button])


@action
def end_link(at: At, member_id: str) -> Reply:
    return Reply(plain(links.unlink(at.caller, at.seat.campaign_id, member_id)))


@command("campaign", "Choose which of your campaigns your commands in this channel are about")
def campaign(at: At) -> Reply:
    if not at.seats:
        raise NotLinked
    buttons = [Button(it.campaign, choose, {"campaign_id": it.campaign_id}, lasting=True) for it in at.seats]
    return Reply(bot_words.WHICH_CAMPAIGN, buttons)


@action
def choose(at: At, campaign_id: str) -> Reply:
    at.enter(campaign_id)
    return Reply(plain(links.choose_campaign(at.caller, campaign_id, at.place)))


@command("pages", "Get a link that signs you in to the campaign's pages")
def pages(at: At) -> Reply:
    made = own_link(at.caller, at.campaign.id)
    return Reply(f"<{made.address}>\n{escaped(made.text)} It expires {when(made.expires_at)}.")
