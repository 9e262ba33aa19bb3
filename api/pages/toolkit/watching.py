"""Pages that follow the game by asking for themselves every few seconds."""

import hashlib
from collections.abc import Callable

from fastapi import Response
from pydantic_core import to_json

from api.pages.toolkit import AtCampaign
from domains.services.clocks.reading import dials_in_sight
from domains.services.encounters.views import waiting_for_you
from domains.services.journal.reading import latest_news
from domains.services.letters.reading import count_unread_letters
from domains.services.petitions.reading import count_unread_petitions


def following_the_news(at: AtCampaign, draw: Callable[[str], Response], also: object = None) -> Response:
    """For a page that shows a little of everything. ``draw`` takes what the page must say it has seen."""
    # A turn in a fight writes no line of news, and nor does the post, or a clock that is hidden again.
    asked = at.caller, at.campaign.id
    watched = latest_news, waiting_for_you, count_unread_letters, count_unread_petitions, dials_in_sight
    return unless_seen(at, ([each(*asked) for each in watched], also), draw)


def unless_seen(at: AtCampaign, watched: object, draw: Callable[[str], Response]) -> Response:
    """A page that already shows ``watched`` is left alone."""
    seen = hashlib.sha256(to_json(watched)).hexdigest()
    return Response(status_code=204) if at.request.headers.get("x-seen") == seen else draw(seen)
