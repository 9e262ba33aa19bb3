"""The features that put things on the desk."""

from collections.abc import Callable, Iterable

from domains.services.battles import desk as battles
from domains.services.characters import desk as characters
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.services.dilemmas import desk as dilemmas
from domains.services.draws import hooks
from domains.services.draws import reading as draws
from domains.services.encounters import desk as encounters
from domains.services.gazette import holding as gazettes
from domains.services.letters import reading as letters
from domains.services.marches import desk as marches
from domains.services.months import desk as months
from domains.services.notices import webhook
from domains.services.orders import desk as orders
from domains.services.outcomes import drops
from domains.services.petitions import reading as petitions
from domains.services.revolts import desk as revolts
from domains.services.sieges import desk as sieges
from domains.services.stances import drawn_marches
from domains.services.treaties import reading as treaties

#: Each is given a GM's seat, which may be a worker's with no member id. It only reads, in a few queries
#: however many items it has, since an open desk asks every few seconds.
SOURCES: tuple[Callable[[Seat], Iterable[DeskItem]], ...] = (
    months.desk_items,
    webhook.desk_items,
    battles.desk_items,
    marches.desk_items,
    drawn_marches.desk_items,
    sieges.desk_items,
    characters.desk_items,
    encounters.desk_items,
    revolts.desk_items,
    petitions.desk_items,
    letters.desk_items,
    treaties.desk_items,
    orders.desk_items,
    dilemmas.desk_items,
    draws.desk_items,
    hooks.desk_items,
    gazettes.desk_items,
    drops.desk_items,
)
