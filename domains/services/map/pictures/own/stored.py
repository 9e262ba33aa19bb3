"""The stored picture, and what a member may see of it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from domains.rules.realm.map.fog import State
from domains.rules.realm.map.known import KnownHexes
from domains.services.core.seat import Seat
from domains.services.map.pictures.own.fitting import Fit, Pins, fit_of
from domains.storage.database import Session
from domains.storage.queries.map_pictures import StoredPicture, load_picture_file, load_pictures

if TYPE_CHECKING:
    from PIL.Image import Image

    from domains.services.map.pictures.own.fogging import Fogged


@dataclass(frozen=True, slots=True)
class Fitted:
    picture: StoredPicture
    fit: Fit


def fitted_picture(seat: Seat, known: KnownHexes) -> Fitted | None:
    """None if there is none, or if the map has since been replaced by one whose hexes lie the other way."""
    found = _in_use(seat.db, seat.campaign.id)
    return found if found and found.fit.orientation is known.grid.orientation else None


def check_fit(db: Session, campaign_id: str) -> None:
    """Raises if a picture from an archive or a backup has no grid that could have been fitted."""
    _in_use(db, campaign_id)


def _in_use(db: Session, campaign_id: str) -> Fitted | None:
    picture = load_pictures(db, campaign_id).get(True)
    return Fitted(picture, fit_of(Pins.model_validate_json(picture.pins))) if picture else None


def pixels(seat: Seat, picture: StoredPicture) -> "Image":
    """With no fog."""
    from domains.services.map.pictures.own.files import PictureFile, pixels_of

    def read() -> PictureFile:
        return PictureFile(load_picture_file(seat.db, seat.campaign.id, picture), picture.turn)

    return pixels_of((seat.campaign.id, picture.fingerprint), read)


def fogged_picture(seat: Seat, known: KnownHexes) -> "Fogged | None":
    """Ruling: a picture shows names and places, so only an explored hex shows it."""
    from domains.services.map.pictures.own.fogging import Fogged

    if not (found := fitted_picture(seat, known)):
        return None
    explored = known.state == State.EXPLORED.level
    return Fogged(pixels(seat, found.picture), found.fit, explored, known.grid.origin)
