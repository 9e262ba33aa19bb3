"""Putting a finished campaign away, and taking it up again."""

from domains.rules.realm.journal.wording import archives as wording
from domains.services.campaigns.settings import CampaignView, campaign_view
from domains.services.core.server import Caller
from domains.services.core.transactions import writing
from domains.services.deadlines.schedule import stop_clock
from domains.services.skips.views import require_no_skip


def set_archived(caller: Caller, campaign_id: str, *, archived: bool) -> CampaignView:
    # Not a ``campaign_command``, since an archived campaign refuses those.
    with writing(caller, campaign_id) as seat:
        seat.require_gm()
        if seat.campaign.archived != archived:
            require_no_skip(seat)
            stop_clock(seat)
            seat.campaign.archived = archived
            seat.clerk.note(None, wording.archived() if archived else wording.reopened())
        return campaign_view(seat)
