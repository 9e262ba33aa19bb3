"""The story so far, for a newcomer. It holds only what every player may see."""

from domains.rules.realm.gazette import story
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.gazette.issues import chapters
from domains.storage.queries.gazette import public_faces


class Moment(View):
    month: int
    month_name: str
    domain_id: str | None
    text: str


class Chapter(View):
    title: str
    first_month: int
    last_month: int
    summary: str
    """Who rose and who sank."""
    moments: list[Moment]
    """Its turning points, the oldest first."""


class Story(View):
    beginning: str
    chapters: list[Chapter]
    """At most five, the oldest first."""
    present: str
    """How things stand today."""


@campaign_query(Who.MEMBER)
def story_so_far(seat: Seat) -> Story:
    campaign, calendar = seat.campaign, seat.rules.calendar
    closed, faces = campaign.month - 1, public_faces(seat.db, campaign.id)
    told, survey = chapters(seat, story.spans(closed, calendar), {face.id: face.name for face in faces})

    def dated(chapter: story.Chapter) -> list[Moment]:
        return [Moment.copied_from(each, month_name=calendar.name_of(each.month)) for each in chapter.moments]

    return Story(
        beginning=story.beginning(closed, survey),
        chapters=[Chapter.copied_from(each, moments=dated(each)) for each in told],
        present=story.present(faces, campaign.month),
    )
