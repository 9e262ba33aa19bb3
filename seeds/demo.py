"""The demo campaign of ``demo.toml``, with a history that the real rules play out."""

from dataclasses import dataclass

from pydantic import BaseModel, JsonValue

from domains.rules.realm.economy.orders import Order
from domains.rules.realm.lore.pages import Readers
from domains.rules.realm.outcomes.notation import read_outcomes
from domains.rules.realm.plans import Plan
from domains.rules.realm.presets import Preset
from domains.services.accounts.tokens import issue_token
from domains.services.army import changes, requests
from domains.services.campaigns.founding import NewCampaign, found_campaign
from domains.services.campaigns.lookup import directory
from domains.services.characters.making import NewCharacter, create_character
from domains.services.characters.thrones import Crowning, crown
from domains.services.chronicle.notes import NewNote, Visibility, write_note
from domains.services.clocks.editing import NewClock, add_clock
from domains.services.construction.projects import start_project
from domains.services.construction.requests import NewProject
from domains.services.core.identity import viewed_as
from domains.services.core.server import Caller, Server
from domains.services.core.transactions import reading, writing
from domains.services.deadlines.schedule import ScheduleChange, change_schedule
from domains.services.domains.editing import NewDomain, found_domain
from domains.services.draws.reading import DrawFilter, list_draws
from domains.services.draws.steering import NewDraw, add_draw, veto
from domains.services.letters.writing import NewLetter, write_letter
from domains.services.lore.writing import LoreWords, NewLorePage, add_page, write_text
from domains.services.marches.orders import order_march
from domains.services.marches.requests import MarchOrder
from domains.services.members.membership import NewMember, Readiness, add_member, current_members, set_ready
from domains.services.months.close import close
from domains.services.orders.intake import Submission, place_orders
from domains.services.petitions.answering import Answer, answer_petition
from domains.services.petitions.asking import Plea, petition_for_domain
from domains.services.plans.standing_plans import set_plan
from domains.services.stances.setting import StanceChange, set_stance
from domains.services.treasury.transfers import Grant, grant
from seeds.demo_map import begin_map
from seeds.rulebook import read_table

_REASON = "As the campaign begins"


class Realm(BaseModel):
    player: str | None = None
    start: NewDomain
    plan: Plan | None = None
    #: It is to end as the book has it, so the GM vetoes what the dice draw for it.
    from_the_book: bool = False
    #: These two go with a stance, by name.
    foes: list[str] = []
    friends: list[str] = []
    #: For the open month.
    order: Order | None = None
    wall: str | None = None
    engines: dict[str, int] = {}
    sheet: dict[str, JsonValue] | None = None
    lore: dict[Readers, str] = {}
    #: Each joins in its ``month``, or else in the first.
    units: list[dict[str, JsonValue]]
    #: These four are by month.
    loot: dict[int, Grant] = {}
    projects: dict[int, NewProject] = {}
    raids: dict[int, str] = {}
    events: dict[int, str] = {}


class Post(BaseModel):
    """A letter, or with no ``to`` a petition."""

    month: int
    sender: str
    to: str | None = None
    subject: str = ""
    text: str
    answer: Answer | None = None


class Threat(BaseModel):
    """A clock, with its outcomes in the notation of the event table."""

    month: int
    befalls: str
    outcomes: str
    dial: dict[str, JsonValue]


class Script(BaseModel):
    name: str
    schedule: str
    months: int
    #: The GM's public notes, by month.
    notes: dict[int, str]
    lore: list[NewLorePage]
    post: list[Post]
    clock: Threat
    #: The newcomer plays the first.
    domains: list[Realm]


@dataclass(frozen=True, slots=True)
class Demo:
    """What a newcomer needs to give a first order."""

    campaign_id: str
    month: int
    domain_id: str
    gm_token: str
    player_token: str


def load_demo(server: Server) -> Demo | None:
    """Load it unless it is there. None if its first player has since left, or lost their domain."""
    script = Script.model_validate(read_table("demo"))
    loaded = (campaign.id for campaign, _ in directory(server) if campaign.name == script.name)
    with writing(server.operator(), next(loaded, None) or _play(server, script)) as seat:
        members = current_members(seat)
        player = next((each for each in members if each.name == script.domains[0].player), None)
        ruled = player and viewed_as(seat.db, seat.member, seat.campaign.id, player.id).ruled
        if not player or not ruled:
            return None
        gm = next(each for each in members if each.gm)
        gm_token, player_token = (issue_token(seat.db, seat.now, member_id=each.id) for each in (gm, player))
        return Demo(seat.campaign.id, seat.campaign.month, min(ruled), gm_token, player_token)


def _play(server: Server, script: Script) -> str:
    new = NewCampaign(name=script.name, preset=Preset.FRONTIER, close_when_ready=True)
    campaign = found_campaign(server.operator(), new)
    gm = server.caller(campaign.gm_token)
    names = [realm.player for realm in script.domains if realm.player]
    players = {name: add_member(gm, campaign.id, NewMember(name=name)) for name in names}
    ids = {
        realm.start.name: _found(gm, campaign.id, realm, players[realm.player].id if realm.player else None)
        for realm in script.domains
    }
    for realm in (each for each in script.domains if each.foes or each.friends):
        foes, friends = ([ids[name] for name in each] for each in (realm.foes, realm.friends))
        set_stance(gm, ids[realm.start.name], StanceChange(foes=foes, friends=friends))
    for page in script.lore:
        add_page(gm, campaign.id, page)
    rulers = {it.start.name: server.caller(players[it.player].token) for it in script.domains if it.player}
    for month in range(1, script.months + 1):
        for post in (each for each in script.post if each.month == month):
            _send(gm, campaign.id, rulers.get(post.sender, gm), post, ids)
        _steer(gm, campaign.id, script, ids)
        if month == script.months:
            begin_map(gm, campaign.id, ids)
        for realm in script.domains:
            _act(gm, campaign.id, realm, month, ids)
        if month == script.clock.month:
            _start_clock(gm, campaign.id, script.clock, ids)
        if month in script.notes:
            write_note(gm, campaign.id, NewNote(text=script.notes[month], visibility=Visibility.PUBLIC))
        close(gm, campaign.id, month)
    change_schedule(gm, campaign.id, ScheduleChange(schedule=script.schedule))
    # The month closes as soon as the newcomer is ready too. A toppled domain's order is just refused.
    for realm in script.domains:
        if realm.player and realm.order:
            player = server.caller(players[realm.player].token)
            place_orders(server, [Submission(player, ids[realm.start.name], script.months + 1, realm.order)])
            set_ready(player, campaign.id, script.months + 1, Readiness())
    return campaign.id


def _found(gm: Caller, campaign_id: str, realm: Realm, player_id: str | None) -> str:
    domain_id = found_domain(gm, campaign_id, realm.start.model_copy(update={"player_id": player_id})).id
    if realm.plan:
        set_plan(gm, domain_id, realm.plan)
    for readers, text in realm.lore.items():
        write_text(gm, campaign_id, domain_id, readers, LoreWords(text=text))
    for engine, count in realm.engines.items():
        changes.set_engines(gm, domain_id, requests.EngineDecree(engine=engine, count=count, reason=_REASON))
    if realm.wall:
        wall = requests.OwnWall(material=realm.wall)
        changes.set_wall(gm, domain_id, requests.WallDecree(wall=wall, reason=_REASON))
    if realm.sheet:
        ruler = {"name": realm.start.ruler, "sheet": realm.sheet, "player_id": player_id, "overrule": _REASON}
        character = create_character(gm, campaign_id, NewCharacter.model_validate(ruler))
        crown(gm, domain_id, Crowning(ruler_id=character.id))
    return domain_id


def _send(gm: Caller, campaign_id: str, writer: Caller, post: Post, ids: dict[str, str]) -> None:
    if post.to:
        write_letter(
            writer, ids[post.sender], NewLetter(to=ids[post.to], subject=post.subject, text=post.text)
        )
        return
    petition = petition_for_domain(writer, ids[post.sender], Plea(text=post.text))
    if post.answer:
        answer_petition(gm, campaign_id, petition.id, post.answer)


def _steer(gm: Caller, campaign_id: str, script: Script, ids: dict[str, str]) -> None:
    """Veto all that is drawn for the book's domains, and marches on players, whose plans raise no troops."""
    fixed = {ids[it.start.name] for it in script.domains if it.from_the_book}
    spared = fixed | {ids[it.start.name] for it in script.domains if it.player}
    for draw in list_draws(gm, campaign_id, DrawFilter()).items:
        if draw.march.target_id in spared if draw.march else draw.domain_id in fixed:
            veto(gm, campaign_id, draw.id)


def _start_clock(gm: Caller, campaign_id: str, threat: Threat, ids: dict[str, str]) -> None:
    names = {"domain": {key: name for name, key in ids.items()}}
    aimed = {"domain_id": ids[threat.befalls], "outcomes": read_outcomes(threat.outcomes, names)}
    add_clock(gm, campaign_id, NewClock.model_validate({**threat.dial, **aimed}))


def _act(gm: Caller, campaign_id: str, realm: Realm, month: int, ids: dict[str, str]) -> None:
    domain_id = ids[realm.start.name]
    for unit in realm.units:
        decree: dict[str, JsonValue] = {"reason": _REASON, **unit}
        if decree.pop("month", 1) == month:
            changes.make_unit(gm, domain_id, requests.UnitDecree.model_validate(decree))
    if month in realm.loot:
        grant(gm, domain_id, realm.loot[month])
    if month in realm.projects:
        start_project(gm, domain_id, realm.projects[month])
    if month in realm.events:
        add_draw(gm, campaign_id, NewDraw(domain_id=domain_id, key=realm.events[month]))
    if month in realm.raids:
        _raid(gm, domain_id, ids[realm.raids[month]])


def _raid(gm: Caller, raider_id: str, target_id: str) -> None:
    """With its lancers, unless the dice have left either domain in no state for it."""
    with reading(gm, raider_id, by_domain=True) as seat:
        raider, target = seat.domain(raider_id), seat.domain(target_id)
    units = [unit.id for unit in raider.holdings.units if "lance" in unit.kit and "bow" not in unit.kit]
    if raider.active and target.active and units:
        order = {"target_id": target_id, "aim": "raid", "unit_ids": units}
        order_march(gm, raider_id, MarchOrder.model_validate(order))
