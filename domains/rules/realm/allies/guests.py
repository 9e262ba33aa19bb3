"""Aid that stays: moving in, and going home."""

from dataclasses import replace

from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import allies as words
from domains.rules.realm.journal.wording.marches import Obstacle
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.travel import give_up
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of, with_march


def move_in(home: Domain, march: March, host: Domain, fallen: bool, clerk: Clerk) -> Domain:
    """Ruling: it stays only if it can get in, so it must first have lifted any siege."""
    if not (heads := heads_of(units_of(home, march))):
        return home
    if fallen or host.besieged:
        clerk.note(home, words.shut_out(host.mention), other=host)
        return home
    clerk.note(home, words.moved_in(host.mention, heads), other=host)
    clerk.note(host, words.guests_came(home.mention, heads), other=home)
    return with_march(home, replace(march, stage=MarchStage.STAYING))


def send_guests_home(domains: dict[str, Domain], armies: Armies, host_id: str, clerk: Clerk) -> None:
    """Their host has surrendered, or been conquered. ``armies`` are those of ``domains``."""
    for home, march in armies.quartered(host_id):
        domains[home.id] = give_up(home, march, domains[host_id], Obstacle.HOST_BEATEN, clerk)
