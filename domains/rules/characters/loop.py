"""The one loop that runs every system's fights."""

from collections.abc import Generator, Iterable
from typing import Generic

from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import (
    AUTO,
    PASS,
    YIELD,
    Action,
    Combatant,
    Declaration,
    Fight,
    Side,
    StateT,
    Turn,
)
from domains.rules.characters.system import AnySystem

#: A fight that lasts longer is a draw.
ROUNDS = 100
#: However many a system allows, so that every turn ends.
ACTIONS_A_TURN = 20

_PASS = Action(PASS, "Do nothing more this turn")


class Loop(Generic[StateT]):
    """Runs a fight up to each point where somebody must declare."""

    def __init__(self, system: AnySystem, fight: Fight[StateT]) -> None:
        self.system = system
        self.fight = fight
        self._sides = {side: fight.side(side) for side in Side}
        self._steps = self._rounds()
        self._unfinished: Turn[StateT] = []
        self._next = next(self._steps)

    @property
    def over(self) -> bool:
        return self._next is None

    @property
    def waiting(self) -> Turn[StateT]:
        """Everyone who may declare next."""
        return [] if self.over else list(filter(self._can_act, self._unfinished))

    def declare(self, declared: Declaration) -> None:
        if self.over:
            raise Illegal("This fight is over.")
        actor = self.fight[declared.actor]
        if actor not in self._unfinished or not self._can_act(actor):
            names = ", ".join(fighter.name for fighter in self.waiting)
            raise Illegal(f"{actor.name} cannot act now. The fight is waiting for {names}.")
        if declared.action == AUTO:
            chosen = self.system.default_action(self.fight, actor)
            given = declared.model_dump(exclude_defaults=True, exclude={"action"})
            declared = chosen.changed(**given)
        self._refuse_unless_open(actor, declared)
        self._next = self._steps.send(declared)

    def take_default(self) -> None:
        """The first fighter who is waiting takes its default action."""
        if self._next:
            self._next = self._steps.send(self.system.default_action(self.fight, self._next))

    def strike_dead(self, fighter_ids: Iterable[str]) -> None:
        """Whatever they have done stands. If the turn waited only for them, the fight goes on."""
        if self.over:
            return
        for fighter in map(self.fight.__getitem__, fighter_ids):
            self.system.strike_dead(fighter)
            self.fight.log.say(f"{fighter.name} has died, and is out of the fight.")
        self._next = self._steps.send(None)

    def open_to(self, actor: Combatant[StateT]) -> list[Action]:
        return [*self.system.actions(self.fight, actor), _PASS, Action(YIELD, self.system.giving_up)]

    @property
    def winner(self) -> Side | None:
        """The only side with anyone standing, if there is just one."""
        left = self._sides_left()
        return left.pop() if len(left) == 1 else None

    def _can_act(self, fighter: Combatant[StateT]) -> bool:
        return self.system.active(fighter) and self.system.can_act(self.fight, fighter)

    def _sides_left(self) -> set[Side]:
        return {side for side, fighters in self._sides.items() if any(map(self.system.active, fighters))}

    def _contested(self) -> bool:
        return len(self._sides_left()) == len(Side)

    def _refuse_unless_open(self, actor: Combatant[StateT], declared: Declaration) -> None:
        actions = {action.key: action for action in self.open_to(actor)}
        if declared.action not in actions:
            raise Illegal(f"{actor.name} cannot {declared.action} now. Choose from {', '.join(actions)}.")
        targets = actions[declared.action].targets
        if targets and declared.target not in targets:
            names = ", ".join(self.fight[target].name for target in targets)
            raise Illegal(f"{actor.name}'s {declared.action} needs one of these as its target: {names}.")

    def _rounds(self) -> Generator[Combatant[StateT] | None, Declaration | None, None]:
        fight = self.fight
        while self._contested() and fight.round < ROUNDS:
            fight.round = fight.log.round = fight.round + 1
            for turn in self.system.initiative(fight):
                yield from self._turn([fighter for fighter in turn if not fighter.withdrawn])
                if not self._contested():
                    break
            else:
                self.system.end_round(fight)
        if self._contested():
            fight.log.say(f"After {ROUNDS} rounds the fight is a draw.")
        else:
            fight.log.say(f"The {self.winner}s win." if self.winner else "Nobody is left standing.")
        self.system.end_fight(fight)
        yield None

    def _turn(self, turn: Turn[StateT]) -> Generator[Combatant[StateT] | None, Declaration | None, None]:
        if not turn:
            return
        system, fight = self.system, self.fight
        system.begin_turn(fight, turn)
        left = dict.fromkeys(turn, ACTIONS_A_TURN)
        while left and self._contested():
            if not (first := next(filter(self._can_act, left), None)):
                break
            self._unfinished = list(left)
            if (declared := (yield first)) is None:
                continue
            actor = fight[declared.actor]
            left[actor] -= 1
            if not self._perform(actor, declared) or not left[actor]:
                del left[actor]
        system.end_turn(fight, turn)

    def _perform(self, actor: Combatant[StateT], declared: Declaration) -> bool:
        if declared.action == PASS:
            self.fight.log.say(f"{actor.name} waits.")
            return False
        if declared.action == YIELD:
            actor.withdrawn = True
            self.fight.log.say(f"{actor.name} gives up the fight.")
            return False
        return self.system.perform(self.fight, actor, declared)
