"""What a character does between fights: checks, rests, advances and purchases."""

from pydantic import Field

from domains.rules.base.fields import Id, Note
from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Faces
from domains.rules.characters.log import Line, Log
from domains.rules.characters.models import Contest, Model, Outcome, Sheet
from domains.rules.characters.purses import price_of
from domains.rules.characters.wording import choices_made
from domains.rules.realm.journal.wording.characters import LogKind
from domains.services.characters.finding import (
    StoredCharacter,
    own_living_character,
    read_request,
)
from domains.services.characters.log import rolling, write_log
from domains.services.characters.saving import save_sheets
from domains.services.characters.shown import require_sheet
from domains.services.characters.system_requests import AdvanceForm, CheckForm, PurchaseForm, RestForm
from domains.services.characters.views import CharacterSheet, Labelled, labelled, sheet_view
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command


class Rolling(Request):
    dice: Faces | None = None
    """Physical dice, in the order that they are asked for."""
    reason: Note = ""
    """What it is for. The log keeps it."""


class AskedCheck(Rolling):
    check: CheckForm = Field(default_factory=dict)


class Contestant(Request):
    character_id: Id
    check: CheckForm = Field(default_factory=dict)


class AskedContest(Rolling):
    first: Contestant
    second: Contestant


class AskedRest(Rolling):
    rest: RestForm = Field(default_factory=dict)


class AskedAdvance(Rolling):
    advance: AdvanceForm = Field(default_factory=dict)


class AskedPurchase(Request):
    purchase: PurchaseForm


class Played(View):
    log: list[Line]
    character: CharacterSheet


class Scored(View):
    value: int
    """The total, the successes or the face, as the system counts."""
    passed: bool


class Checked(Played, Scored):
    pass


class Contested(View):
    first: Scored
    second: Scored
    winner: Labelled | None
    """Null for a tie."""
    log: list[Line]


@campaign_command(Who.MEMBER)
def roll_check(seat: Seat, character_id: str, asked: AskedCheck) -> Checked:
    character = own_living_character(seat, character_id)
    request = read_request(seat, character.system.check_model, asked.check)
    with rolling(seat, asked.dice) as log:
        log.say(_announcement("Makes a check", request))
        outcome = character.system.check(character.sheet, request, log)
    sheet = _after_check(seat, character, outcome, log)
    played = _played(seat, character, "check", log, sheet, asked.reason)
    return Checked(value=outcome.value, passed=outcome.passed, **dict(played))


@campaign_command(Who.MEMBER)
def roll_opposed(seat: Seat, asked: AskedContest) -> Contested:
    """A check may cost a sheet something and shows its scores, so the caller must play both characters."""
    one = own_living_character(seat, asked.first.character_id)
    other = own_living_character(seat, asked.second.character_id)
    if one.id == other.id:
        raise Illegal(f"{one.name} needs somebody else to oppose.")
    system = one.system
    if system.name != other.system.name:
        raise Illegal(
            f"{one.name} plays by {system.title} and {other.name} by {other.system.title}. "
            "Their rolls do not compare, so roll a check for each."
        )
    first = read_request(seat, system.check_model, asked.first.check)
    second = read_request(seat, system.check_model, asked.second.check)
    with rolling(seat, asked.dice) as log:
        log.contestants = one.name, other.name
        log.say(_announcement(f"{one.name} rolls first", first))
        log.say(_announcement(f"{other.name} opposes", second))
        contest = system.opposed(one.sheet, first, other.sheet, second, log)
    pair = one, other
    for place, (request, outcome) in enumerate(((first, contest.first), (second, contest.second))):
        with log.about(place):
            sheet = _after_check(seat, pair[place], outcome, log)
        lines = _own_account(pair, place, request, contest, log)
        write_log(seat, pair[place], "check", log, asked.reason, readable=lines)
        save_sheets(seat, {pair[place].id: sheet})
    winner = None if contest.winner is None else pair[contest.winner]
    return Contested(
        first=Scored.copied_from(contest.first),
        second=Scored.copied_from(contest.second),
        winner=labelled(seat, winner.row) if winner else None,
        log=log.lines,
    )


@campaign_command(Who.MEMBER)
def take_rest(seat: Seat, character_id: str, asked: AskedRest) -> Played:
    character = own_living_character(seat, character_id)
    system, row = character.system, character.row
    request = read_request(seat, system.rest_model, asked.rest)
    require_sheet(seat, character)
    # Time is the GM's to give. Without a limit, resting again and again would heal any wound for nothing.
    if not (seat.member.gm or system.is_paid_healing(request)):
        if row.rested_month == seat.campaign.month:
            raise Forbidden(
                f"{row.name} has rested. Until the next fight or month, more rest is the GM's to grant."
            )
        row.rested_month = seat.campaign.month
    with rolling(seat, asked.dice) as log:
        sheet = system.rest(character.sheet, request, log)
    if system.is_paid_healing(request):
        seat.shown.require_sum("price", character.sheet.purse - sheet.purse)
    return _played(seat, character, "rest", log, sheet, asked.reason)


@campaign_command(Who.MEMBER)
def advance(seat: Seat, character_id: str, asked: AskedAdvance) -> Played:
    character = own_living_character(seat, character_id)
    system, row = character.system, character.row
    request = read_request(seat, system.advance_model, asked.advance)
    require_sheet(seat, character)
    if not system.advances_are_bought:
        if not (row.advances_granted or seat.member.gm):
            raise Forbidden(f"A level is the GM's to grant, and {row.name} has none waiting.")
        row.advances_granted = max(row.advances_granted - 1, 0)
    with rolling(seat, asked.dice) as log:
        sheet = system.advance(character.sheet, request, log)
    return _played(seat, character, "advance", log, sheet, asked.reason)


@campaign_command(Who.MEMBER)
def buy_gear(seat: Seat, character_id: str, asked: AskedPurchase) -> Played:
    character = own_living_character(seat, character_id)
    system = character.system
    if system.purchase_model is None:
        raise Illegal(f"{system.title} prices no gear. A GM adds it to the sheet.")
    request, prices = read_request(seat, system.purchase_model, asked.purchase), system.prices()
    price = price_of(request.items, prices)
    seat.shown.require_sum("price", price)
    changed = f"Prices have changed, and that now costs {price:,}s."
    seat.shown.require("prices", prices, f"{changed} No money has moved. Send it again if you agree.")
    with rolling(seat, None) as log:
        sheet = system.buy(character.sheet, request, log)
    return _played(seat, character, "purchase", log, sheet, "")


def _played(
    seat: Seat, character: StoredCharacter, deed: LogKind, log: Log, sheet: Sheet, reason: str
) -> Played:
    write_log(seat, character, deed, log, reason)
    if sheet != character.sheet:
        save_sheets(seat, {character.id: sheet})
    return Played(log=log.lines, character=sheet_view(seat, character))


def _announcement(opening: str, request: Model) -> str:
    """The log shows what was asked for, so that the GM sees any advantage that a player took."""
    terms = choices_made(request)
    return f"{opening} ({terms})." if terms else f"{opening}."


def _own_account(
    pair: tuple[StoredCharacter, StoredCharacter], place: int, request: Model, contest: Contest, log: Log
) -> list[Line]:
    """A contest as one side's log has it: its own roll and who won, and nothing of the rival's sheet."""
    own, rival = pair[place].row, pair[1 - place].row
    known = not rival.hidden or (rival.owner_id is not None and rival.owner_id == own.owner_id)
    opening = f"Rolls {('first', 'second')[place]}, against {rival.name if known else 'a stranger'}"
    ending = "It is a tie." if contest.winner is None else "Wins." if contest.winner == place else "Loses."
    return [Line(0, _announcement(opening, request), ()), *log.own_lines[place], Line(0, ending, ())]


def _after_check(seat: Seat, character: StoredCharacter, outcome: Outcome, log: Log) -> Sheet:
    if seat.member.gm:
        return outcome.sheet
    sheet: Sheet = character.system.unrewarded(character.sheet, outcome.sheet, log)
    return sheet
