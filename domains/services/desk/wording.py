"""What a GM reads of a thing on the desk, is asked before a grave step, and is told once it is settled."""

from typing import cast

from domains.rules.base.wording import money, plural
from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Status
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.petitions import PetitionStage
from domains.services.battles.odds import RevoltOutlook
from domains.services.battles.reading import BattleReport
from domains.services.battles.views import BattleView
from domains.services.characters.thrones import Throne
from domains.services.characters.views import CharacterSheet
from domains.services.domains.views import DomainBooks
from domains.services.draws.hooks import HookView
from domains.services.draws.views import DrawView
from domains.services.encounters.stakes import StakeView
from domains.services.encounters.views import EncounterView, FighterView
from domains.services.gazette.holding import Held
from domains.services.outcomes.applying import Happened
from domains.services.petitions.views import Petition
from domains.services.sieges.views import SiegeSide, SiegeStanding

PETITION_CLAIMED = "The petition is yours to answer."
PETITION_RELEASED = "Any GM may now answer the petition."
LETTER_SET_ASIDE = "The letter is set aside. You can still answer it from Letters."
DRAW_VETOED = "The draw is vetoed."
HOOK_PASSED = "The hook is let pass, and the event runs its course."
DROP_DISMISSED = "The line is off the desk, and stays among the events."
FINISH_BATTLE = "Fight all the remaining rounds by the rules?"
ABANDON_BATTLE = "Abandon the battle? Nothing of it will count."
BATTLE_ABANDONED = "The battle is abandoned. Nothing of it counts."
SET_FIGHT_ASIDE = "Set the fight aside, so that it harms nobody?"
FIGHT_SET_ASIDE = "The fight is set aside, and harms nobody."
FIGHT_APPLIED = "The result is applied."
SHEET_READ = "The GM has read the sheet."
CHARACTER_REMOVED = "The character is removed."
STEWARD_OFFERED = "It has missed two deadlines running. A steward can run it in the months with no order."
WITH_NOBODY = "With Nobody, the domain goes on without a character on its throne."
ON_A_FATE = "One who lives keeps the sheet as it is. Edit it to give them wounds."
ON_SETTLING_A_HOOK = "Its open dilemma, and whatever it was to lead to, are called off."
NEEDED, OPTIONAL = "Waiting for you", "Needs no answer"
ALL_SETTLED = "Nothing waits for you"
NOTHING_TO_SETTLE = "Nothing can be settled until the campaign is reopened."


def on_the_desk(needed: int) -> str:
    return f"{NEEDED if needed else ALL_SETTLED} on the desk{f': {needed:,}' * bool(needed)}."


def desk_is_clear(month: int) -> str:
    return f"The desk is clear, and month {month} can close whenever you like."


def ordered_for(domain: str, month: int, order: Order) -> str:
    return f"The order of {domain} for month {month} is {order}."


def claimed_by_another(petition: Petition) -> str:
    return f"{petition.claimer} has claimed this petition. If you answer or ask back, you take it over."


def petitioner_fallen(petition: Petition) -> str:
    return f"{petition.domain} is no longer in the hands that petitioned, so no outcome here can befall it."


def asked_back(petition: Petition) -> str:
    return _unless_left(petition, f"Your question is with {petition.writer}.")


def petition_answered(petition: Petition) -> str:
    if petition.stage is PetitionStage.ON_ITS_WAY:
        later = f"Your answer reaches {petition.writer} at the close of month {petition.arrives}."
        return _unless_left(petition, later)
    told = _unless_left(petition, f"{petition.writer} has your answer.")
    return " ".join([told, *petition.messages[-1].lines])


def _unless_left(petition: Petition, usual: str) -> str:
    gone = f"Your words are in the thread, but {petition.writer} has left the campaign."
    return gone if petition.writer_left else usual


def hold_founded(petition: Petition) -> str:
    return f"{petition.messages[-1].text.splitlines()[0]} {petition.writer} rules it."


def draw_standing(draw: DrawView) -> str:
    """Blank if it will strike with no more ado."""
    if draw.obstacle:
        return f"{draw.obstacle} As things stand, it will {'lapse' if draw.march else 'be dropped'}."
    if draw.march and draw.march.needs_yes:
        return "It could take a player’s domain, and lapses at the close without a GM’s yes."
    return "It has a GM’s yes." if draw.march and draw.march.approved else ""


def signs(draw: DrawView, month: int) -> str:
    """Blank if the rulers are given none."""
    when = "at this close" if draw.month > month else "shown at the last close"
    return f"Signs, {when}: {draw.signs}" if draw.signs else ""


def redrawn(draw: DrawView) -> str:
    return f"The dice give {draw.domain} “{draw.title}” instead."


def allow_conquest(target: str) -> str:
    return f"If it wins, {target} is lost to its players. Let it march?"


def conquest_allowed(draw: DrawView) -> str:
    return f"{draw.domain} marches at this close."


def hook_lapses(hook: HookView) -> str:
    return f"It lapses at the close of month {hook.last_month}."


def hook_settled(happened: Happened) -> str:
    return f"The hook is settled. {happened.summary}"


def siege_standing(standing: SiegeStanding, side: SiegeSide) -> str:
    supplied = " and supplied" * standing.supplied
    troops = " inside, ".join(f"{each.troops:,}" for each in standing.sides)
    return (
        f"Supplies: {standing.supplies} inside, {standing.besieger_supplies} outside{supplied}. "
        f"Troops: {troops} outside. {side.by_default}"
    )


def published(held: Held) -> str:
    return "The gazettes are published." if held.months[1:] else "The gazette is published."


def revolt_defenders(outlook: RevoltOutlook) -> str:
    if not outlook.defenders:
        return "No troops are at home" + (
            "." if outlook.waits_for_gm else ", so as it stands the rebels win."
        )
    return f"{plural(outlook.defenders, 'troop')} {'is' if outlook.defenders == 1 else 'are'} at home."


def settle_revolt(outlook: RevoltOutlook) -> str:
    """Blank if the domain has nothing to lose but itself."""
    return outlook.if_it_falls and f"If the rebels take the domain: {outlook.if_it_falls} Settle the revolt?"


def revolt_settled(domain: DomainBooks, outcome: str) -> str:
    if outcome == "put_down":
        return "The revolt is put down."
    return "The rebels take the domain." if domain.status is Status.USURPED else "The rebels disperse."


def battle_standing(told: BattleReport) -> str:
    standing = told.standing
    when = f"After {plural(standing.rounds, 'round')}" if standing.rounds else "Before the first round"
    ours, theirs = (sum(it.survivors for it in side.units) for side in (standing.attacker, standing.defender))
    return f"{when}, {ours:,} stand against {theirs:,}."


def battle_over(battle: BattleView) -> str:
    winner = battle.result.winner if battle.result else None
    victor = battle.attacker if winner == "attacker" else battle.defender
    ending = f"The field goes to {victor}." if winner else "It is a draw."
    return f"The battle of {battle.attacker} against {battle.defender} is over. {ending}"


def fate_decided(character: CharacterSheet) -> str:
    return f"{character.name} {'is dead' if character.dead else 'lives'}."


def on_applying(fight: EncounterView) -> str:
    if any(each.stored for each in fight.fighters):
        return "Applying the result writes the wounds and deaths shown here onto the sheets."
    return "None of the campaign’s characters fought, so no sheet changes."


def sheet_changed(fighter: FighterView) -> str:
    return (
        f"The sheet of {fighter.name} has changed since the fight began. "
        f"With this fight’s wounds added: {fighter.if_applied}."
    )


def duel_settles(stake: StakeView, winner: Side) -> str:
    whom = stake.attacker if winner == Side.ATTACKER else stake.defender
    return f"In favour of {whom}. {stake.spoils[winner]}"


def new_character(character: CharacterSheet) -> str:
    purse = money(cast(int, character.sheet["purse"]))
    return f"{character.system_title}. {character.summary.rstrip('.')}. Purse: {purse}."


def character_approved(character: CharacterSheet) -> str:
    return f"{character.label} is approved."


def remove_character(character: CharacterSheet) -> str:
    return f"Remove {character.label} from the campaign?"


def crowned(throne: Throne, domain: str) -> str:
    return f"{throne.ruler.label if throne.ruler else 'No character'} rules {domain}."
