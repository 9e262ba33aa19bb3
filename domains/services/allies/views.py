"""What a march has to do with allies, and what each of them can do next."""

from typing import Literal

from domains.rules.base.wording import capitalised
from domains.rules.realm.allies.armies import Armies, Marching
from domains.rules.realm.allies.joining import expected, last_close
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of
from domains.services.allies.forces import leader_of
from domains.services.core.schemas import View
from domains.services.core.seat import Seat


class Companion(View):
    domain_id: str | None
    """Null if it is hidden from you."""
    domain: str
    heads: int
    arrives: int | None
    """The month at whose close it reaches the others. Null once it is there."""
    in_time: bool
    """For the leader's next battle, if nothing holds it up."""


class AlliedView(View):
    role: Literal["guest", "joiner", "leader"]
    ally_id: str | None
    """A guest's host, or a joiner's leader. Null for a leader, and if it is hidden from you."""
    ally: str | None
    aim: Aim | None
    """That of the leader's march. Null for a guest, and until the leader has agreed."""
    army: list[Companion]
    """The leader's march and then those that it has agreed to."""
    fights: int | None
    """The month at whose close they reach their target together, if nothing holds them up."""
    yours_to_answer: bool
    """You rule its host or its leader, and can send it away with an answer of `agree: false`."""
    text: str


def allied_view(seat: Seat, armies: Armies, home: Domain, march: March) -> AlliedView | None:
    """``armies`` has its ally, and all who are bound for its target."""
    if not march.allied or march.stage is MarchStage.RETURNING:
        return None
    ally = armies.domains[march.ally_id] if march.ally_id else None
    leading = None if march.stay else leader_of(armies, home, march)
    army, fights = _army(seat, armies, leading) if leading else ([], None)
    name = seat.sight.name_of(ally) if ally else None
    return AlliedView(
        role="guest" if march.stay else "joiner" if ally else "leader",
        ally_id=seat.sight.id_of(ally) if ally else None,
        ally=name,
        aim=leading[1].aim if leading else None,
        army=army,
        fights=fights,
        yours_to_answer=bool(ally and seat.sight.rules_over(ally)),
        text=_of_guests(march) if march.stay else _of_an_army(name, leading, fights),
    )


def _army(seat: Seat, armies: Armies, leading: Marching) -> tuple[list[Companion], int | None]:
    (leader, led), month = leading, seat.campaign.month
    in_time = {home.id: it.arrival(month) for home, it in (leading, *expected(armies, leader, led, month))}
    army = [
        Companion(
            domain_id=seat.sight.id_of(home),
            domain=seat.sight.name_of(home),
            heads=heads_of(units_of(home, it)),
            arrives=None if it.arrived else it.arrival(month),
            in_time=home.id in in_time,
        )
        for home, it in (leading, *armies.joiners(leader.id, led.target_id))
    ]
    # A leader waits its two closes even for one who cannot come in them.
    waited_out = last_close(led, month)
    return army, None if led.camped else max(in_time.values()) if len(in_time) == len(army) else waited_out


def _of_guests(march: March) -> str:
    stays = "They stay" if march.staying else "Once inside, they stay"
    return (
        f"{stays} until their owner recalls them, their host sends them away or the alliance ends. "
        "They fight attacks and sieges, but no revolt, and their owner pays them."
    )


def _of_an_army(leader: str | None, leading: Marching | None, fights: int | None) -> str:
    if not leading:
        return f"It lapses at the close, unless {leader} has such a march and agrees."
    led, whose = leading[1], capitalised(leader or "the leader")
    if led.camped:
        return f"They besiege as one. {whose} makes the choices, pays for any supply and has any conquest."
    gain = f"{whose} has any conquest" if led.aim.takes_the_domain else "Loot is shared by heads"
    return f"They {led.aim} as one when month {fights} closes. {gain}. If the leader turns back, all do."
