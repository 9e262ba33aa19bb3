"""A GM uploads a picture, and then fits a grid to it. Until then the map stays as it is."""

import hashlib
from contextlib import suppress
from io import BytesIO

from domains.rules.base.refusal import Illegal
from domains.rules.realm.journal.wording import map_pictures as words
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, HexName, Orientation
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import (
    Who,
    campaign_command,
    campaign_query,
    reading,
    refuse_borrowed_view,
)
from domains.services.map.known import has_map, known_hexes
from domains.services.map.pictures.own.fitting import Fit, Pins, fit_of, grid_over, require_inside
from domains.services.map.pictures.own.stored import pixels
from domains.services.map.pictures.own.tiles import NO_PICTURE
from domains.services.map.replacing import replace_map
from domains.storage.queries.map_pictures import StoredPicture, load_pictures, put_to_use
from domains.storage.queries.matching import delete_matching
from domains.storage.tables.map_pictures import PictureRow

NONE_UPLOADED = "No picture has been uploaded. Upload one first."
#: The longest side of the copy on which a GM marks hexes.
_TO_MARK = 4_000


class Fitting(Pins):
    new_map: bool = False
    """Make the map's hexes anew from the picture. Otherwise it goes behind those that the map has."""
    last_hex: HexName | None = None
    """The bottom right hex of a new map, if the picture has a margin or a key beyond it."""
    guess_terrain: bool = False
    """Guess a new map's terrain from the picture's colours. Otherwise it is all plains."""


class PictureView(View):
    fingerprint: str
    width: int
    height: int
    pins: Pins | None


class Pictures(View):
    in_use: PictureView | None
    waiting: PictureView | None
    """An upload that has no grid yet. Players see nothing of it."""
    orientation: Orientation | None
    """The map's. Null if there is no map."""
    hexes: int


def _pictures(seat: Seat) -> Pictures:
    views = {
        in_use: PictureView.copied_from(each, pins=Pins.model_validate_json(each.pins) if in_use else None)
        for in_use, each in load_pictures(seat.db, seat.campaign.id).items()
    }
    known = known_hexes(seat)
    shape, hexes = (known.grid.orientation, known.grid.count) if known else (None, 0)
    return Pictures(in_use=views.get(True), waiting=views.get(False), orientation=shape, hexes=hexes)


@campaign_query(Who.GM)
def get_pictures(seat: Seat) -> Pictures:
    return _pictures(seat)


def require_uploader(caller: Caller, campaign_id: str) -> None:
    """So that another's file need not even be received."""
    refuse_borrowed_view(caller)
    with reading(caller, campaign_id) as seat:
        seat.require_gm()
        seat.require_in_play()


def upload_picture(caller: Caller, campaign_id: str, upload: bytes) -> Pictures:
    """It is unpacked before the campaign is locked, to learn whether it is whole."""
    from domains.services.map.pictures.own.files import cleaned, pixels_of

    require_uploader(caller, campaign_id)
    with slow_work(caller):
        picture = cleaned(upload)
        fingerprint = f"{hashlib.sha256(picture.file).hexdigest()[:32]}-{picture.turn}"
        size = pixels_of((campaign_id, fingerprint), lambda: picture).size
    return _keep(
        caller, campaign_id, StoredPicture(False, fingerprint, *size, "", picture.turn), picture.file
    )


@campaign_command(Who.GM)
def _keep(seat: Seat, picture: StoredPicture, file: bytes) -> Pictures:
    delete_matching(seat.db, PictureRow, campaign_id=seat.campaign.id, in_use=False)
    seat.db.add(PictureRow(campaign_id=seat.campaign.id, file=file, **picture._asdict()))
    seat.db.flush()
    return _pictures(seat)


def _latest(seat: Seat) -> StoredPicture:
    pictures = load_pictures(seat.db, seat.campaign.id)
    if not pictures:
        raise NotFound(NONE_UPLOADED)
    return pictures[min(pictures)]


def picture_to_mark(caller: Caller, campaign_id: str) -> bytes:
    """The one that waits, or else the one in use: a JPEG, upright and with no fog."""
    with slow_work(caller):
        with reading(caller, campaign_id) as seat:
            seat.require_gm()
            image = pixels(seat, _latest(seat))
        file = BytesIO()
        image.reduce(-(-max(image.size) // _TO_MARK)).save(file, "JPEG", quality=88)
        return file.getvalue()


def _worked_out(seat: Seat, picture: StoredPicture, asked: Fitting) -> tuple[Fit, Grid]:
    require_inside(asked, picture.width, picture.height)
    fit, known = fit_of(asked), known_hexes(seat)
    if asked.new_map:
        last = Hex.named(asked.last_hex) if asked.last_hex else None
        return fit, grid_over(asked, picture.width, picture.height, last)
    if not known:
        raise Conflict("There is no map to put the picture behind. Make a new map from it.")
    if known.grid.orientation is not asked.orientation:
        raise Illegal(
            f"The map's hexes are {known.grid.orientation}-topped, so a picture behind it needs the same. "
            "Choose that shape, or make a new map from the picture."
        )
    return fit, known.grid


@campaign_query(Who.GM)
def try_fit(seat: Seat, asked: Fitting) -> tuple[Fit, Grid]:
    """With the hexes that the map would have."""
    return _worked_out(seat, _latest(seat), asked)


def fit_picture(caller: Caller, campaign_id: str, asked: Fitting) -> Pictures:
    """The one that waits, or else the one in use."""
    if asked.new_map and asked.guess_terrain:
        # Unpacked now, it is at hand once the campaign is locked.
        with slow_work(caller), reading(caller, campaign_id) as seat, suppress(NotFound):
            seat.require_gm()
            pixels(seat, _latest(seat))
    return _fit(caller, campaign_id, asked)


@campaign_command(Who.GM)
def _fit(seat: Seat, asked: Fitting) -> Pictures:
    picture = _latest(seat)
    seat.shown.require(
        "picture", picture.fingerprint, "The picture has changed since. Check the grid on this one."
    )
    seat.shown.require("has_map", has_map(seat), f"The map has been begun or removed since. {AGAIN}")
    fit, grid = _worked_out(seat, picture, asked)
    if asked.new_map and asked.guess_terrain:
        from domains.services.map.pictures.own.guessing import guessed

        grid = guessed(grid, pixels(seat, picture), fit)
    if asked.new_map:
        replace_map(seat, grid)
    put_to_use(seat.db, seat.campaign.id, picture, asked.model_dump_json(include=set(Pins.model_fields)))
    seat.clerk.note(None, words.picture_fitted(picture.width, picture.height))
    return _pictures(seat)


@campaign_command(Who.GM)
def remove_picture(seat: Seat, *, waiting: bool) -> Pictures:
    """The hexes stay."""
    if not (picture := load_pictures(seat.db, seat.campaign.id).get(not waiting)):
        raise NotFound("No upload waits for its grid." if waiting else NO_PICTURE)
    seat.shown.require("picture", picture.fingerprint, f"The picture has changed since. {AGAIN}")
    delete_matching(seat.db, PictureRow, campaign_id=seat.campaign.id, in_use=picture.in_use)
    if picture.in_use:
        seat.clerk.note(None, words.picture_removed())
    return _pictures(seat)
