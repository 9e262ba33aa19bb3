"""A side's choice in a siege, with both Supplies and the chances."""

from contextlib import suppress

from api.discord.toolkit import (
    At,
    Button,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    figures,
    lines,
    opens,
    paged,
    plain,
    small,
    warning,
)
from api.discord.toolkit.confirming import confirmed
from domains.rules.base.wording import percent
from domains.rules.realm.sieges.state import Choice
from domains.services.core.problems import Busy
from domains.services.discord.shortcuts import Screen
from domains.services.sieges import choosing, wording
from domains.services.sieges.odds import siege_odds
from domains.services.sieges.reading import SiegeReport, get_siege, open_sieges_of
from domains.services.sieges.views import SiegeSide, SiegeView


def side_of(siege: SiegeView, domain_id: str) -> SiegeSide | None:
    sides = siege.standing.sides if siege.standing else ()
    return next((each for each in sides if each.domain_id == domain_id), None)


@command("siege", "See how a siege of yours stands, and choose what to do", domain=True)
@opens(Screen.SIEGE, "siege_id")
def siege(at: At, siege_id: str | None = None, page: int | None = None) -> Reply:
    going_on = open_sieges_of(at.caller, at.domain_id)
    if not (siege_id or going_on):
        return Reply(plain(wording.NONE), apart=True)
    it = get_siege(at.caller, at.campaign.id, siege_id or going_on[0].id)
    others = [
        Button(f"Also: {each.target}", siege, {"siege_id": each.id, "page": 0})
        for each in going_on
        if each.id != it.id
    ]
    now, side, changeable = it.standing, side_of(it, at.domain_id), at.campaign.takes_orders
    if not (now and side):
        return Reply(plain(it.text), others, apart=page is None)
    supplies = ("Defenders’ Supplies", str(now.supplies)), ("Besiegers’ Supplies", str(now.besieger_supplies))
    text = lines(
        f"{bold(wording.heading(it, side))} · {plain(side.domain)}",
        side.choice and done(wording.chosen(side.domain, side.choice, at.month)),
        figures(supplies),
        plain(f"{wording.terms_and_wall(now)} {wording.outlook(now)}{wording.joined(it)}"),
        side.role == "defender" and it.relief and warning(wording.relief(it)),
        *(f"{bold(each.choice.title())}: {plain(each.refusal or each.text)}" for each in side.options),
        *_odds(at, it, side),
        *map(warning, side.remarks),
        small(wording.standing(side, changeable)),
    )
    buttons = _choices(it, side) if changeable else []
    return paged(text, page, Button("", siege, {"siege_id": it.id}), [*buttons, *others])


def _odds(at: At, it: SiegeReport, side: SiegeSide) -> list[str]:
    fight = "sally" if side.role == "defender" else "assault"
    with suppress(Busy):
        cases = [each for each in siege_odds(at.caller, at.campaign.id, it.id).cases if each.fight == fight]
        return [bold(f"The odds of the {fight}")] * bool(cases) + [
            f"- {plain(each.against)}: victory {bold(percent(round(each.odds.odds.attacker, 2)))}, "
            f"draw {percent(round(each.odds.odds.draw, 2))}"
            for each in cases
        ]
    return []


def _choices(it: SiegeReport, side: SiegeSide) -> list[Button]:
    shown, args = {"choice": side.choice}, {"siege_id": it.id}
    buttons = []
    for option in side.options:
        chosen = option.choice is side.choice
        style, barred = Style.GOOD if chosen else Style.PLAIN, chosen or bool(option.refusal)
        button = Button(
            option.choice.title(), choose, {**args, "choice": option.choice}, shown, style, barred
        )
        buttons.append(confirmed(wording.question(side, option), button, siege, **args, page=0))
    return buttons + [Button("Take it back", take_back, args, shown)] * bool(side.choice)


@action
def choose(at: At, siege_id: str, choice: Choice) -> Reply:
    choosing.choose(at.caller, at.domain_id, siege_id, choosing.SiegeChoice(choice=choice))
    return siege(at, siege_id, 0)


@action
def take_back(at: At, siege_id: str) -> Reply:
    choosing.take_back_choice(at.caller, at.domain_id, siege_id)
    return siege(at, siege_id, 0).after(done(wording.TAKEN_BACK))
