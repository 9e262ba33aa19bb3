"""Domains with stances, and marches that are drawn for certain."""

from itertools import count

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.marches.state import Aim, DrawnMarch
from domains.services.core.transactions import writing
from domains.services.draws.drawing import draw_again
from domains.services.months.gm_dice import redraw_gm_seed
from tests.support.armies import enlist

WHY = {"reason": "The plot"}


def give_stance(table, domain_id, stance, expect=None, **fields):
    return table.gm.patch(f"/domains/{domain_id}", {"stance": stance, **fields, **WHY}, expect=expect)


def warlord(table, name="Redfang", stance="raider", heads=9000, **fields):
    """At SIZ 5 it can spare most of them."""
    domain_id = table.domain(name, stance=stance, **fields)
    enlist(table, domain_id, heads)
    return domain_id


def load_the_dice(server, campaign_id, *domain_ids, face=1):
    """Makes the open month's draws again, with a seed on which these domains roll this for their stances."""
    seeds = (number.to_bytes(32, "big") for number in count())
    labels = [f"{key}/stance/1" for key in domain_ids]
    seed = next(it for it in seeds if all(SeededDice(it).roll(label, 6) == face for label in labels))
    with writing(server.operator(), campaign_id) as seat:
        redraw_gm_seed(seat)
        seat.month_row.gm_seed = seed.hex()
        draw_again(seat, new_seed=True)


def plant_conquest(table, home, target):
    """As if the dice had drawn it. Returns its id."""
    with writing(table.web.server.operator(), table.id) as seat:
        domain = seat.domain(home)
        seat.save(
            domain, domain.with_holdings(drawn_march=DrawnMarch(f"m{home[-12:]}", target, Aim.CONQUER, 1, 90))
        )
    return f"m{home[-12:]}"


def drawn_marches(table):
    return [each for each in table.gm.get(f"{table.path}/draws")["items"] if each["kind"] == "march"]


def draw_march(table, domain_id):
    """The address of the march that it draws."""
    load_the_dice(table.web.server, table.id, domain_id)
    (march,) = (each for each in drawn_marches(table) if each["domain_id"] == domain_id)
    return f"{table.path}/draws/{march['id']}"
