"""The GM's own picture of the map: uploading it, and fitting a grid to it."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Tab, Who, linked_elsewhere
from api.pages.toolkit.forms import Mistakes
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.services.core.problems import Conflict
from domains.services.map.pictures.figures import point, through
from domains.services.map.pictures.own import uploads
from domains.services.map.pictures.own.fitting import Fit
from domains.services.map.pictures.own.uploads import Fitting, Pictures, PictureView

PICTURE = CAMPAIGN + "/map/picture"
#: About how many hexes along each side of a preview show their numbers.
_NUMBERED = 24

router = APIRouter()
ADDS = [Tab("campaign", "Picture", "/map/picture", Who.GM, 18, Group.MAP, listed=linked_elsewhere)]


@dataclass(frozen=True, slots=True)
class Overlay:
    """A grid in the picture's pixels. One column is drawn, and then repeated."""

    column: str
    shifts: list[str]
    numbers: list[tuple[str, int, int]]
    letters: int
    told: str


def _overlay(fit: Fit, grid: Grid, picture: PictureView) -> Overlay:
    def middle(column: int, row: int) -> complex:
        return complex(*fit.pixel((column, row)))

    first = grid.origin
    on_picture = fit.hexes_over(picture.width, picture.height)
    columns, rows = (
        range(max(start, near), min(start + count, far + 1))
        for start, count, near, far in zip(first, (grid.columns, grid.rows), *on_picture, strict=True)
    )
    corners = [complex(x * fit.across, y * fit.down) for x, y in fit.orientation.corners()]
    step = -(-max(len(columns), len(rows), 1) // _NUMBERED)
    numbered = [(Hex(column, row), middle(column, row)) for column in columns[::step] for row in rows[::step]]
    return Overlay(
        column="".join(through(middle(0, row) + corner for corner in corners) + "Z" for row in rows),
        shifts=[point(middle(column, 0) - middle(0, 0)) for column in columns],
        numbers=[(place.name, round(at.real), round(at.imag - fit.down * 0.4)) for place, at in numbered],
        letters=round(fit.hex_width * 0.24 * min(step, 3)),
        told=f"{grid.count:,} hexes in {grid.columns:,} columns and {grid.rows:,} rows, "
        f"each {fit.hex_width:,.0f} pixels wide.",
    )


def _page(at: AtCampaign, pictures: Pictures, asked: Fitting | None, problem: str = "") -> Response:
    latest, overlay = pictures.waiting or pictures.in_use, None
    if latest and asked:
        try:
            overlay = _overlay(*uploads.try_fit(at.caller, at.campaign.id, asked), latest)
        except (Illegal, Conflict) as refusal:
            problem = str(refusal)
    return at.render("map/picture.html", pictures=pictures, latest=latest, overlay=overlay, problem=problem)


@router.get(PICTURE)
def picture_page(at: AtCampaign) -> Response:
    pictures = uploads.get_pictures(at.caller, at.campaign.id)
    pins = pictures.in_use.pins if pictures.in_use and not pictures.waiting else None
    return _page(at, pictures, Fitting(**dict(pins)) if pins else None)


@router.post(PICTURE + "/preview")
def preview_grid(at: AtCampaign) -> Response:
    """A form that is half filled in is no mistake here."""
    pictures = uploads.get_pictures(at.caller, at.campaign.id)
    try:
        return _page(at, pictures, at.parse(Fitting))
    except Mistakes as mistakes:
        typed = (text for name, text in mistakes.fields.items() if name.endswith("hex") and at.text(name))
        return _page(at, pictures, None, next(typed, ""))


@router.get(PICTURE + ".jpg")
def picture_to_mark(at: AtCampaign) -> Response:
    return Response(uploads.picture_to_mark(at.caller, at.campaign.id), media_type="image/jpeg")


@router.post(PICTURE + "/import")
def upload_picture(at: AtCampaign) -> Response:
    at.require(Who.GM)
    uploads.upload_picture(at.caller, at.campaign.id, at.upload("file"))
    return at.done(to=f"{at.campaign_url}/map/picture")


@router.post(PICTURE + "/grid")
def fit_picture(at: AtCampaign) -> Response:
    at.require(Who.GM)
    uploads.fit_picture(at.caller, at.campaign.id, at.parse(Fitting))
    told = "The picture is on the map. Players see it only in hexes that they have explored."
    return at.done(told, to=f"{at.campaign_url}/map")


@router.post(PICTURE + "/remove")
def remove_picture(at: AtCampaign) -> Response:
    waiting = at.text("waiting") == "true"
    uploads.remove_picture(at.caller, at.campaign.id, waiting=waiting)
    return at.done("The upload is discarded." if waiting else "The picture is removed. The hexes stay.")
