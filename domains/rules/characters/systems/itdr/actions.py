"""What a fighter may do in its turn, and what it does when nobody says."""

from domains.rules.characters.editions import Edition
from domains.rules.characters.fight import Action
from domains.rules.characters.systems.itdr.arms import Attack, hampered
from domains.rules.characters.systems.itdr.attacks import attack
from domains.rules.characters.systems.itdr.requests import ItdrDeclaration
from domains.rules.characters.systems.itdr.saves import saves
from domains.rules.characters.systems.itdr.sheet import Ability, Feature
from domains.rules.characters.systems.itdr.state import Fighter, Skirmish, health, in_action

CHALLENGE, URGE, RALLY, ADVANCE, FLEE = "challenge", "urge", "rally", "advance", "flee"
RALLY_DIE = 6

_TITLES = {Attack.MELEE: "Attack in melee", Attack.MISSILE: "Shoot", Attack.UNARMED: "Attack unarmed"}


def open_actions(fight: Skirmish, actor: Fighter, foes: list[Fighter]) -> list[Action]:
    targets = tuple(foe.id for foe in foes)
    actions = [Action(kind.value, _TITLES[kind], targets) for kind in _attacks(fight, actor, foes)]
    if _approaching(fight):
        actions.append(Action(ADVANCE, "Close with the enemy"))
    if _may_challenge(actor):
        actions.append(Action(CHALLENGE, "Pick a foe to duel (free)", targets))
    if under_command := _under_command(fight, actor):
        allies = tuple(ally.id for ally in under_command)
        actions.append(Action(URGE, "Enhance an ally's attack (free)", allies))
        if hurt := tuple(ally.id for ally in under_command if ally.state.sheet.hp_lost):
            actions.append(Action(RALLY, "Restore d6 HP to an ally (free)", hurt))
    return [*actions, Action(FLEE, "Flee" if _approaching(fight) else "Flee (a DEX save)")]


def default_action(fight: Skirmish, actor: Fighter, foes: list[Fighter]) -> ItdrDeclaration:
    """Use the free features where they cost nothing, then make the best attack."""
    arms = actor.state.arms
    if under_command := _under_command(fight, actor):
        ally = max(under_command, key=lambda ally: ally.state.sheet.hp_lost)
        order = RALLY if ally.state.sheet.hp_lost > RALLY_DIE // 2 else URGE
        return ItdrDeclaration(actor=actor.id, action=order, target=ally.id)
    if _may_challenge(actor) and len(foes) == 1:
        return ItdrDeclaration(actor=actor.id, action=CHALLENGE, target=foes[0].id)
    attacks = _attacks(fight, actor, foes)
    kind = next((kind for kind in (arms.usual, arms.hand_to_hand, Attack.MISSILE) if kind in attacks), None)
    if kind is None:
        return ItdrDeclaration(actor=actor.id, action=ADVANCE)
    # A duel comes first. Otherwise blows are spread, since ganging up adds only 1.
    target, *others = sorted(
        foes, key=lambda foe: (foe.state.rival != actor.id, foe.id != actor.state.rival, len(foe.state.blows))
    )
    any_weapon = kind is not Attack.MISSILE or fight.edition > Edition.FIRST
    sweeps = others and any_weapon and Feature.SWASHBUCKLER in actor.state.sheet.features
    second = others[0].id if sweeps else None
    return ItdrDeclaration(actor=actor.id, action=kind.value, target=target.id, second_target=second)


def perform(fight: Skirmish, actor: Fighter, declared: ItdrDeclaration) -> bool:
    """True after a free action."""
    if declared.action == ADVANCE:
        fight.log.say(f"{actor.name} closes with the enemy.")
        return False
    if declared.action == FLEE:
        _flee(fight, actor, declared)
        return False
    if declared.action not in (CHALLENGE, URGE, RALLY):
        attack(fight, actor, declared)
        return False
    target = fight[declared.target]
    if declared.action == CHALLENGE:
        actor.change(rival=target.id)
        fight.log.say(f"{actor.name} picks {target.name} for a duel.")
        return True
    actor.change(commanded=True)
    if declared.action == URGE:
        target.change(urged=True)
        fight.log.say(f"{actor.name} urges on {target.name}, whose next attack is Enhanced.")
    else:
        sheet, restored = target.state.sheet, fight.log.roll(f"{actor.name}'s rally", RALLY_DIE)
        target.change(sheet=sheet.changed(hp_lost=max(sheet.hp_lost - restored, 0)))
        fight.log.say(f"{actor.name} rallies {target.name}: {health(target.state.sheet)}.")
    return True


def _approaching(fight: Skirmish) -> bool:
    """Ruling: as in a battle, sides that start apart spend round 1 closing, and only missiles attack."""
    return fight.distance > 0 and fight.round == 1


def _flee(fight: Skirmish, actor: Fighter, declared: ItdrDeclaration) -> None:
    """Ruling: nobody is pursued before the sides have met, and a failed save costs only the turn."""
    if _approaching(fight):
        actor.withdrawn = True
        fight.log.say(f"{actor.name} flees before the sides meet.")
        return
    sheet = actor.state.sheet
    edge = declared.edge.against(hampered(sheet, actor.state.arms))
    actor.withdrawn = saves(actor.name, sheet, Ability.DEX, fight.log, edge, declared.modifier)
    result = "passes a DEX save and gets away" if actor.withdrawn else "fails a DEX save and cannot get away"
    fight.log.say(f"{actor.name} {result}.")


def _engaged(fight: Skirmish, actor: Fighter, foes: list[Fighter]) -> bool:
    """Ruling: it is trading blows with a foe, or has no ally to keep off one who fights hand to hand."""
    if _approaching(fight) or fight.edition is Edition.FIRST:
        return False
    if any(actor.id in foe.state.striking or foe.id in actor.state.striking for foe in foes):
        return True
    screened = any(ally is not actor and in_action(ally) for ally in fight.side(actor.side))
    return not screened and any(foe.state.arms.usual is not Attack.MISSILE for foe in foes)


def _attacks(fight: Skirmish, actor: Fighter, foes: list[Fighter]) -> list[Attack]:
    state = actor.state
    attacks = [] if _approaching(fight) else [Attack.MELEE, Attack.UNARMED]
    missile = state.arms.outfit.missile
    loaded = missile and not (missile.reloads and state.shot_in == fight.round - 1)
    if loaded and not _engaged(fight, actor, foes):
        attacks.append(Attack.MISSILE)
    return [kind for kind in attacks if kind in state.arms.dice]


def _may_challenge(actor: Fighter) -> bool:
    return Feature.DUELLIST in actor.state.sheet.features and actor.state.rival is None


def _under_command(fight: Skirmish, actor: Fighter) -> list[Fighter]:
    """The allies to whom a Commander may still give its order."""
    if Feature.COMMANDER not in actor.state.sheet.features or actor.state.commanded:
        return []
    return [ally for ally in fight.side(actor.side) if ally is not actor and in_action(ally)]
