from fastapi import APIRouter

from api.calls import Calling, PathId
from domains.services.outcomes import applying, preview

router = APIRouter(tags=["Outcomes"])


@router.post("/domains/{domain_id}/outcomes")
def make_happen(caller: Calling, domain_id: PathId, happening: applying.Happening) -> applying.Happened:
    """GM. Make outcomes befall the domain now. All or nothing."""
    return applying.make_happen(caller, domain_id, happening)


@router.post("/domains/{domain_id}/outcomes/preview")
def preview_happening(caller: Calling, domain_id: PathId, happening: applying.Happening) -> preview.Preview:
    """GM. What the same body would do, in the domain's own figures. It changes nothing."""
    return preview.preview_happening(caller, domain_id, happening)
