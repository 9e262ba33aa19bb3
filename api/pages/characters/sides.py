"""The two sides of a fight, as the odds and a new encounter both ask for them."""

from api.pages.characters.system_forms import answers
from api.pages.toolkit import AtCampaign
from api.pages.toolkit.forms import Mistakes
from domains.services.characters.entrants import Entrant


def read_sides(at: AtCampaign, system: str) -> dict[str, object]:
    """Fields for a request that is built on ``Sides``."""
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
