from domains.rules.characters.log import Log
from domains.rules.dice.sources import SeededDice


def test_each_recorded_die_can_be_checked_from_its_numbered_label():
    source = SeededDice(b"seed")
    dice = Log(source)
    faces = [dice.roll("sword", 20) for _ in range(3)]
    assert [roll.label for roll in dice.rolls] == ["1/sword", "2/sword", "3/sword"]
    assert faces == [roll.value for roll in dice.rolls] == [source.roll(r.label, 20) for r in dice.rolls]
