"""The systems that a campaign can play, with their tables and the shapes of their requests."""

from pydantic import Field

from domains.rules.base.fields import Name
from domains.rules.characters.installed import DEFAULT_SYSTEM
from domains.rules.characters.system import AnySystem
from domains.rules.realm.journal.wording import characters as told
from domains.services.characters.system_requests import Json
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Change, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.storage.tables.characters import CharacterSettingsRow


class SystemsChange(Change):
    default_system: Name | None = None
    physical_dice: bool | None = None


class SystemFace(View):
    name: str
    title: str


class Systems(View):
    default_system: str
    """The system of a new character that names none."""
    physical_dice: bool
    """Whether players may type in dice that they rolled at the table. A GM always may."""
    systems: list[SystemFace]


class SystemView(SystemFace):
    advances_are_bought: bool
    """Whether an advance spends experience. If not, the GM grants each one."""
    sheet_scores: list[str]
    """The sheet's main figures."""
    sheet_wounds: list[str]
    """The sheet's fields that only harm changes."""
    summary_is_whole: bool
    """Whether a character's `summary` tells all of a new sheet but its purse and notes."""
    roll_counts: str | None
    """What the values in the odds of a roll count. Null if 1 is a pass and 0 a failure."""
    check_counts: str | None
    """The same for the odds of a check."""
    tables: Json
    schemas: dict[str, Json] = Field(
        description="JSON schemas of `sheet`, `roll`, `npc`, `check`, `rest`, `advance`, `declaration` and "
        "`odds`, and of `purchase` if gear has prices, with the tables' names as enums."
    )
    prices: dict[str, int]
    """What each item of gear costs."""
    gm_only: dict[str, list[str]]
    """For each of those, the fields that only a GM may set."""
    gm_rests: list[str]
    """The kinds of rest that only a GM may choose."""


def settings_of(seat: Seat) -> CharacterSettingsRow:
    return seat.db.get(CharacterSettingsRow, seat.campaign.id) or CharacterSettingsRow(
        campaign_id=seat.campaign.id, default_system=DEFAULT_SYSTEM, physical_dice=False
    )


def system_or_default(seat: Seat, name: str | None) -> AnySystem:
    return seat.rules.characters.system(name or settings_of(seat).default_system)


def systems_view(seat: Seat) -> Systems:
    rules = seat.rules.characters
    faces = [SystemFace(name=name, title=rules.system(name).title) for name in rules.tables]
    return Systems.copied_from(settings_of(seat), systems=faces)


list_systems = campaign_query(Who.MEMBER)(systems_view)


@campaign_command(Who.GM)
def change_systems(seat: Seat, change: SystemsChange) -> Systems:
    settings = settings_of(seat)
    now = {"default_system": settings.default_system, "physical_dice": settings.physical_dice}
    stale = f"The campaign's system is now {system_or_default(seat, None).title}."
    change = SystemsChange(**seat.shown.edits(change.model_dump(exclude_unset=True), now, lambda *_: stale))
    if change.default_system not in (None, settings.default_system):
        system = system_or_default(seat, change.default_system)
        settings.default_system = system.name
        seat.clerk.note(None, told.system_chosen(system.title))
    if change.physical_dice not in (None, settings.physical_dice):
        settings.physical_dice = not settings.physical_dice
        seat.clerk.note(None, told.physical_dice_set(settings.physical_dice))
    seat.db.add(settings)
    return systems_view(seat)


@campaign_query(Who.MEMBER)
def get_system(seat: Seat, name: str) -> SystemView:
    rules = seat.rules.characters
    if name not in rules.tables:
        raise NotFound(f"There is no system called {name}. Choose from {', '.join(rules.tables)}.")
    system = rules.system(name)
    models = {
        "sheet": system.sheet_model,
        "roll": system.creation_model,
        "npc": system.npc_model,
        "check": system.check_model,
        "rest": system.rest_model,
        "advance": system.advance_model,
        "declaration": system.declaration_model,
        "odds": system.odds_model,
    }
    if system.purchase_model:
        models["purchase"] = system.purchase_model
    return SystemView.copied_from(
        system,
        tables=system.tables.model_dump(mode="json"),
        prices=dict(system.prices()),
        schemas={key: system.schema(model) for key, model in models.items()},
        gm_only={key: sorted(model.gm_only) for key, model in models.items()},
        gm_rests=sorted(system.rest_model.gm_kinds),
    )
