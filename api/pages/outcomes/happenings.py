"""The GM makes something happen to a domain."""

from fastapi import APIRouter, Response

from api.pages.toolkit import DOMAIN, AtDomain
from api.pages.toolkit.forms import Mistakes
from domains.services.core.transactions import Who
from domains.services.outcomes import applying

router = APIRouter()


@router.post(DOMAIN + "/gm/outcomes")
def make_happen(at: AtDomain) -> Response:
    at.require(Who.GM)
    if not at.typed.at("outcomes"):
        raise Mistakes({"outcomes": "Add at least one outcome."})
    happened = applying.make_happen(at.caller, at.domain.id, at.parse(applying.Happening))
    battle = f"{at.campaign_url}/battles/{happened.battle_ids[0]}" if happened.battle_ids else None
    return at.done(happened.summary, battle)
