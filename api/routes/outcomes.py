from fastapi import APIRouter

from api.calls import Calling, PathId
from domains.services.outcomes import applying, drops, preview

router = APIRouter(tags=["Outcomes"])


@router.post("/domains/{domain_id}/outcomes")
def make_happen(caller: Calling, domain_id: PathId, happening: applying.Happening) -> applying.Happened:
    """GM. Make outcomes befall the domain now. All or nothing."""
    return applying.make_happen(caller, domain_id, happening)


@router.post("/domains/{domain_id}/outcomes/preview")
def preview_happening(caller: Calling, domain_id: PathId, happening: applying.Happening) -> preview.Preview:
    """GM. What the same body would do, in the domain's own figures. It changes nothing."""
    return preview.preview_happening(caller, domain_id, happening)


@router.delete("/campaigns/{campaign_id}/drops/{drop_id}", status_code=204)
def dismiss_drop(caller: Calling, campaign_id: PathId, drop_id: PathId) -> None:
    """GM. Take an item of the kind `dropped` off the desk, by its `subject_id`."""
    drops.dismiss_drop(caller, campaign_id, drop_id)
