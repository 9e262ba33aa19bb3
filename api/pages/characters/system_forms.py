"""Forms made from a system's schemas, and reading them back."""

from dataclasses import dataclass
from typing import Any

from api.pages.toolkit import CAMPAIGN, AtCampaign
from api.pages.toolkit.forms import Mistakes, die_faces
from domains.rules.base.refusal import Illegal
from domains.rules.characters.installed import system_class
from domains.services.characters import systems
from domains.services.characters.entrants import Entrant
from domains.services.characters.system_requests import Json

CHARACTERS = CAMPAIGN + "/characters"
CHARACTER = CHARACTERS + "/{character_id}"


@dataclass(frozen=True, slots=True)
class Game:
    """A system, as one visitor may use it."""

    system: systems.SystemView
    campaign: systems.Systems
    gm: bool

    @classmethod
    def of(cls, at: AtCampaign, name: str) -> "Game":
        asked = at.caller, at.campaign.id
        return cls(systems.get_system(*asked, name), systems.list_systems(*asked), at.gm)

    @property
    def physical_dice(self) -> bool:
        return self.gm or self.campaign.physical_dice

    def form(self, request: str) -> dict[str, Any]:
        """The schema of a request, less whatever is the GM's to choose if the visitor is a player."""
        schema: dict[str, Any] = self.system.schemas[request]
        if self.gm:
            return schema
        reserved = self.system.gm_only[request]
        fields = {name: part for name, part in schema["properties"].items() if name not in reserved}
        if request == "rest" and self.system.gm_rests:
            kinds = schema["$defs"][fields["kind"]["$ref"].rpartition("/")[2]]["enum"]
            allowed = [kind for kind in kinds if kind not in self.system.gm_rests]
            fields["kind"] = {**fields["kind"], "enum": allowed}
        return {**schema, "properties": fields}


def answers(at: AtCampaign, system: str, request: str, under: str = "") -> Json:
    """What was filled in for one of a system's requests. A mistake is shown beside its field."""
    model = getattr(system_class(system), f"{'creation' if request == 'roll' else request}_model")
    if model is None:
        raise Illegal(f"{system_class(system).title} has no such thing as a {request}.")
    given: Json = at.parse(model, under or request).model_dump(mode="json", exclude_unset=True)
    return given


def typed_dice(at: AtCampaign) -> tuple[int, ...] | None:
    """With the box ticked and no dice given, the refusal says which die to roll first."""
    if at.text("own_dice") != "true":
        return None
    return die_faces(at.text("dice"), "dice")


def read_sides(at: AtCampaign, system: str) -> dict[str, object]:
    """The two sides of a fight, as fields for a request that is built on ``Sides``."""
    return {"system": system, **{side: _entrants(at, system, side) for side in ("attackers", "defenders")}}


def _entrants(at: AtCampaign, system: str, side: str) -> list[Entrant]:
    rows = at.typed.at(side)
    named = [f"{side}.{number}" for number in (rows.parts if rows else ())]
    entrants = [_entrant(at, system, row) for row in named if at.text(f"{row}.who")]
    if not entrants:
        raise Mistakes({side: "Choose at least one fighter."})
    return entrants


def _entrant(at: AtCampaign, system: str, row: str) -> Entrant:
    who = at.text(f"{row}.who")
    if who in ("npc", "sheet"):
        return at.parse(Entrant, f"{row}.extra", **{who: answers(at, system, who, f"{row}.{who}")})
    return at.parse(Entrant, f"{row}.who", character_id=who)
