"""Pages that follow a fight by asking for themselves every few seconds."""

import hashlib

from fastapi import Response

from api.pages.kit import CampaignVisit
from domains.services.shapes import View


def render_watched(at: CampaignVisit, template: str, watched: View, /, **variables: object) -> Response:
    """A page that already shows ``watched`` is left alone, and so keeps its focus and its open folds."""
    seen = hashlib.sha256(watched.model_dump_json().encode()).hexdigest()
    if at.request.headers.get("x-seen") == seen:
        return Response(status_code=204)
    return at.render(template, seen=seen, **variables)
