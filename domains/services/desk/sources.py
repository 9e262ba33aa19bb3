"""The features that put things on the desk."""

from collections.abc import Callable, Iterable

from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem

#: Each is given a GM's seat, which may be a worker's with no member id. It only reads, in a few queries
#: however many items it has, since an open desk asks every few seconds.
SOURCES: tuple[Callable[[Seat], Iterable[DeskItem]], ...] = ()
