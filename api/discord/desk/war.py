"""A siege's choice, a revolt that is left to the GMs, a battle left open, and those who fell in one."""

from api.discord.desk.cards import Card, Control, card, name_of, told, words
from api.discord.desk.listing import gravely, require_waiting, settled
from api.discord.toolkit import At, Button, Form, Reply, Style, action, plain
from domains.rules.characters.fight import Side
from domains.rules.realm.sieges.state import Choice
from domains.services.battles import fighting
from domains.services.battles.casualties import Fate, decide_fate
from domains.services.battles.odds import revolt_outlook
from domains.services.battles.reading import battle_report
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.revolts import settling
from domains.services.revolts import wording as revolt_words
from domains.services.sieges import choosing
from domains.services.sieges import wording as siege_words
from domains.services.sieges.desk import KINDS
from domains.services.sieges.reading import get_siege

WHAT_HAPPENED = words("reason", "What happened")


@card(*KINDS.values())
def _siege(at: At, item: DeskItem) -> Card:
    standing = get_siege(at.caller, at.campaign.id, item.subject_id).standing
    if standing is None:
        return Card()
    side = next(each for each in standing.sides if each.domain_id == item.domain_id)
    which = {"kind": item.kind, "siege_id": item.subject_id, "domain_id": side.domain_id}
    return Card(
        [
            *told(wording.siege_standing(standing, side), siege_words.terms_and_wall(standing)),
            *(f"- **{it.choice.capitalize()}**: {plain(it.refusal or it.text)}" for it in side.options),
        ],
        [
            gravely(
                siege_words.question(side, it),
                Button(
                    it.choice.capitalize(), choose, which | {"choice": it.choice}, {"choice": side.choice}
                ),
            )
            for it in side.options
            if not it.refusal
        ],
    )


@action
def choose(at: At, kind: str, siege_id: str, domain_id: str, choice: Choice) -> Reply:
    require_waiting(at, kind, siege_id)
    choosing.choose(at.caller, domain_id, siege_id, choosing.SiegeChoice(choice=choice))
    return settled(at, siege_words.chosen(name_of(at, domain_id), choice, at.month))


@card("revolt")
def _revolt(at: At, item: DeskItem) -> Card:
    outlook = revolt_outlook(at.caller, item.domain_id or "", item.subject_id, with_odds=False)
    which = {"domain_id": item.domain_id, "revolt_id": item.subject_id}

    def ending(outcome: str) -> Button:
        label = revolt_words.outcomes(outlook.disperse)[outcome]
        args, shown = which | {"outcome": outcome}, {"disbanding": outlook.troops}
        return Button(label, Form(label, settle_revolt, [WHAT_HAPPENED], args, shown))

    controls = [ending("put_down"), gravely(wording.settle_revolt(outlook), ending("usurped"))]
    if outlook.defenders and not outlook.battle_id:
        fight = Button("Fight now", fight_revolt, which, {"troops": outlook.defenders}, Style.MAIN)
        controls.insert(0, gravely(revolt_words.question(outlook), fight))
    return Card(told(wording.revolt_defenders(outlook)), controls)


@action
def fight_revolt(at: At, domain_id: str, revolt_id: str) -> Reply:
    battle = fighting.fight_revolt(at.caller, domain_id, revolt_id, fighting.Staging())
    return settled(at, wording.battle_over(battle))


@action
def settle_revolt(at: At, domain_id: str, revolt_id: str, **typed: str) -> Reply:
    asked = settling.Settlement.model_validate(typed)
    domain = settling.settle_revolt(at.caller, domain_id, revolt_id, asked)
    return settled(at, wording.revolt_settled(domain, asked.outcome))


@card("battle")
def _battle(at: At, item: DeskItem) -> Card:
    report = battle_report(at.caller, at.campaign.id, item.subject_id, None)
    if (ends := report.consequences) is None:
        return Card()
    which, shown = {"battle_id": item.subject_id}, {"rounds": report.standing.rounds}
    controls: list[Control] = [
        gravely(wording.FINISH_BATTLE, Button("Fight to the end", finish_battle, which, shown, Style.MAIN))
    ]
    for side, name in ((Side.ATTACKER, report.battle.attacker), (Side.DEFENDER, report.battle.defender)):
        args, relied_on = which | {"winner": side}, shown | {"disbanding": ends.disbanding}
        verdict = Form("Name the winner", name_winner, [WHAT_HAPPENED], args, relied_on)
        controls.append(gravely(ends.if_won_by[side], Button(f"Winner: {name}", verdict)))
    controls.append(gravely(wording.ABANDON_BATTLE, Button("Abandon", abandon, which, shown, Style.DANGER)))
    return Card(told(wording.battle_standing(report)), controls)


@action
def finish_battle(at: At, battle_id: str) -> Reply:
    return settled(at, wording.battle_over(fighting.finish_battle(at.caller, at.campaign.id, battle_id)))


@action
def name_winner(at: At, battle_id: str, winner: Side, reason: str = "") -> Reply:
    verdict = fighting.Verdict(winner=winner, reason=reason)
    return settled(
        at, wording.battle_over(fighting.settle_battle(at.caller, at.campaign.id, battle_id, verdict))
    )


@action
def abandon(at: At, battle_id: str) -> Reply:
    fighting.abandon_battle(at.caller, at.campaign.id, battle_id)
    return settled(at, wording.BATTLE_ABANDONED)


@card("casualty")
def _casualty(_: At, item: DeskItem) -> Card:
    def fate(label: str, dies: bool, style: Style) -> Button:
        args = {"character_id": item.subject_id, "dies": dies}
        return Button(label, Form(label, decide, [WHAT_HAPPENED], args), style=style)

    return Card(
        told(wording.ON_A_FATE), [fate("They live", False, Style.GOOD), fate("They die", True, Style.DANGER)]
    )


@action
def decide(at: At, character_id: str, dies: bool, reason: str = "") -> Reply:
    character = decide_fate(at.caller, at.campaign.id, character_id, Fate(dies=dies, reason=reason))
    return settled(at, wording.fate_decided(character))
