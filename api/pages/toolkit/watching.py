"""Pages that follow the game by asking for themselves every few seconds."""

import hashlib
from collections.abc import Callable

from fastapi import Response
from pydantic_core import to_json

from api.pages.toolkit import AtCampaign
from domains.services.encounters.views import waiting_for_you
from domains.services.journal.reading import latest_news


def following_the_news(at: AtCampaign, draw: Callable[[str], Response], also: object = None) -> Response:
    """For a page that shows a little of everything. ``draw`` takes what the page must say it has seen."""
    # A turn in a fight writes no line of news.
    asked = at.caller, at.campaign.id
    return unless_seen(at, (latest_news(*asked), waiting_for_you(*asked), also), draw)


def unless_seen(at: AtCampaign, watched: object, draw: Callable[[str], Response]) -> Response:
    """A page that already shows ``watched`` is left alone."""
    seen = hashlib.sha256(to_json(watched)).hexdigest()
    return Response(status_code=204) if at.request.headers.get("x-seen") == seen else draw(seen)
