"""An open revolt: its odds, and fighting it before the close."""

from api.discord.toolkit import (
    At,
    Button,
    Reply,
    action,
    bold,
    done,
    escaped,
    figures,
    lines,
    paged,
    plain,
    warning,
)
from api.discord.toolkit.confirming import confirmed
from domains.rules.base.wording import percent
from domains.services.battles.fighting import Staging, fight_revolt
from domains.services.battles.odds import revolt_outlook
from domains.services.battles.reading import battle_report
from domains.services.desk.wording import battle_over
from domains.services.domains.views import own_books
from domains.services.revolts import wording


@action
def revolt(at: At, revolt_id: str, page: int | None = None) -> Reply:
    books, outlook = own_books(at.caller, at.domain_id), revolt_outlook(at.caller, at.domain_id, revolt_id)
    it, holding = next(each for each in books.revolts if each.id == revolt_id), outlook.chance_of_holding
    then = wording.at_the_close(it, outlook, at.month, len(books.revolts) > 1)
    text = lines(
        f"{bold('Revolt!')} {plain(wording.risen(it, books.name))}",
        not outlook.defenders and warning(wording.NO_TROOPS),
        holding is not None and figures([("Chance of holding", percent(holding))]),
        plain(wording.FOR_THE_GM if outlook.waits_for_gm else then),
    )
    button = Button("Fight now", fight, {"revolt_id": revolt_id}, {"troops": outlook.defenders})
    asking = confirmed(wording.question(outlook), button, revolt, revolt_id=revolt_id, page=0)
    possible = outlook.defenders and not (outlook.waits_for_gm or outlook.battle_id)
    return Reply(text, [asking] if possible else [], apart=page is None)


@action
def fight(at: At, revolt_id: str) -> Reply:
    battle = fight_revolt(at.caller, at.domain_id, revolt_id, Staging())
    return report(at, battle.id, 0).after(done(battle_over(battle)))


@action
def report(at: At, battle_id: str, page: int) -> Reply:
    text = escaped(battle_report(at.caller, at.campaign.id, battle_id).text)
    return paged(text, page, Button("", report, {"battle_id": battle_id}, lasting=True))
