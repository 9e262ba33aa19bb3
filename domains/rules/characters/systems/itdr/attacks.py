"""Attacks, and the hit that they add up to. There is no roll to hit."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.editions import Edition
from domains.rules.characters.log import Log
from domains.rules.characters.models import Edge
from domains.rules.characters.systems.itdr import strike
from domains.rules.characters.systems.itdr.arms import Arms, Attack, larger
from domains.rules.characters.systems.itdr.requests import ItdrDeclaration
from domains.rules.characters.systems.itdr.saves import saves
from domains.rules.characters.systems.itdr.sheet import Ability, Feature
from domains.rules.characters.systems.itdr.state import Blow, Fighter, Skirmish, health, in_action
from domains.rules.dice.odds import Odds

_VERBS = {Attack.MELEE: "strikes", Attack.MISSILE: "shoots", Attack.UNARMED: "punches"}


def attack(fight: Skirmish, actor: Fighter, declared: ItdrDeclaration) -> None:
    kind, target, state = Attack(declared.action), fight[declared.target], actor.state
    second = _second_target(fight, actor, declared)
    arms = state.arms.in_both_hands() if declared.both_hands else state.arms
    dice = arms.dice_against(target.state.arms, kind)
    shooting = kind is Attack.MISSILE
    if shooting and Feature.SHARPSHOOTER in state.sheet.features and state.aiming_at == target.id:
        dice = (*dice, dice[0])
    if state.raging and not shooting:
        dice = tuple(map(larger, dice))

    impaired, enhanced = _edges(fight, actor, target, declared)
    assassin = Feature.ASSASSIN in state.sheet.features and declared.unaware and enhanced and not impaired
    rolled = strike.attack_dice(dice, impaired=impaired, enhanced=enhanced)
    _blow(fight, actor, target, declared, rolled, bypasses_hp=assassin)
    if second:
        # Ruling: the d12 of an Enhanced attack is a bonus die too, so here it only cancels Impaired.
        impaired, enhanced = _edges(fight, actor, second, declared)
        rolled = strike.attack_dice(dice[: arms.weapon_dice(kind)], impaired=impaired and not enhanced)
        _blow(fight, actor, second, declared, rolled, bypasses_hp=False)
    if shooting:
        actor.change(urged=False, aiming_at=target.id, shot_in=fight.round, shooting=True, striking=())
    else:
        struck = (target.id, second.id) if second else (target.id,)
        actor.change(urged=False, aiming_at=None, striking=struck)


def land_blows(target: Fighter, log: Log) -> None:
    """A target takes one hit a turn: the best of the blows, and +1 for each further attacker."""
    state, sheet, best = target.state, target.state.sheet, max(target.state.blows)
    bonus = strike.ganging_up(len(state.blows))
    damage = strike.one_hit(best.result, bonus)
    if not damage:
        target.change(blows=())
        log.say(f"{target.name} is unharmed.")
        return
    before = sheet.score(Ability.STR)
    hp, strength = strike.take_damage(0 if best.bypasses_hp else sheet.hp_left, before, damage)
    hp_lost = sheet.hp_lost if best.bypasses_hp else sheet.hp - hp
    losses = {"hp_lost": hp_lost, "strength_lost": sheet.strength - strength, "dead": strength == 0}
    sheet = sheet.model_copy(update=losses)
    ganged = f" (+{bonus} for ganging up)" if bonus else ""
    log.say(f"{target.name} takes {damage} damage{ganged}{' past HP' * best.bypasses_hp}: {health(sheet)}.")
    # Ruling: a Berserker's rage starts with the damage, in time for the save that the damage calls for.
    raging = Feature.BERSERKER in sheet.features
    if strike.must_save(before, strength):
        if saves(target.name, sheet, Ability.STR, log, Edge.ADVANTAGE if raging else Edge.NONE):
            log.say(f"{target.name} passes the STR save and fights on.")
        else:
            sheet = sheet.model_copy(update={"critical": True})
            log.say(f"{target.name} fails the STR save: Critical Damage, and dead in an hour if untended.")
    target.change(sheet=sheet, blows=(), raging=raging)


def damage_odds(attacker: Arms, target: Arms) -> Odds:
    import icepool

    kind = attacker.usual
    # A target who is attacked hand to hand cannot shoot, and so has its shield up.
    shooting = kind is target.usual is Attack.MISSILE
    armour = target.armour_against(attacker, kind, shooting=shooting)
    best = icepool.highest([icepool.d(sides) for sides in attacker.dice_against(target, kind)])
    return Odds.of(best.map(lambda result: strike.one_hit(strike.less_armour(result, armour), 0)))


def _edges(fight: Skirmish, actor: Fighter, target: Fighter, declared: ItdrDeclaration) -> tuple[bool, bool]:
    """Whether the attack is Impaired, and whether it is Enhanced. A duel ends when either party is out."""
    challengers = [other for other in fight.fighters if other.state.rival == actor.id and in_action(other)]
    melee = declared.action != Attack.MISSILE
    distracted = bool(challengers) and target not in challengers and (melee or fight.edition is Edition.FIRST)
    duelling = actor.state.rival == target.id and melee
    rival = target.state.rival
    exposed = rival is not None and rival != actor.id and in_action(fight[rival])
    favoured = declared.edge is Edge.ADVANTAGE or declared.unaware or actor.state.urged
    return declared.edge is Edge.DISADVANTAGE or distracted, favoured or duelling or exposed


def _second_target(fight: Skirmish, actor: Fighter, declared: ItdrDeclaration) -> Fighter | None:
    if declared.second_target is None:
        return None
    if Feature.SWASHBUCKLER not in actor.state.sheet.features:
        raise Illegal("Only a Swashbuckler has a second target.")
    second = fight[declared.second_target]
    if second.id == declared.target or second.side is actor.side or not in_action(second):
        raise Illegal("The second target must be another foe who is still in the fight.")
    return second


def _blow(
    fight: Skirmish,
    actor: Fighter,
    target: Fighter,
    declared: ItdrDeclaration,
    dice: tuple[int, ...],
    *,
    bypasses_hp: bool,
) -> None:
    kind, log = Attack(declared.action), fight.log
    rolled = max(log.roll(f"{actor.name}'s attack on {target.name}", sides) for sides in dice)
    shooting = target.state.shooting and fight.edition > Edition.FIRST
    armour = target.state.arms.armour_against(actor.state.arms, kind, shooting=shooting)
    blow = Blow(strike.less_armour(rolled + declared.modifier, armour), bypasses_hp)
    target.change(blows=(*target.state.blows, blow))
    modified = f" {declared.modifier:+}" if declared.modifier else ""
    stopped = f", less Armour {armour}" if armour else ""
    log.say(f"{actor.name} {_VERBS[kind]} {target.name} for {rolled}{modified}{stopped}.")
