"""Telling the GMs' channel that something new is on the desk."""

from domains.services.core.seat import Seat


def tell_gms(seat: Seat) -> None:
    """For what writes no line of the kind ``decision``. It is worded from the desk when it is sent."""
    seat.kinds_written.add("decision")
