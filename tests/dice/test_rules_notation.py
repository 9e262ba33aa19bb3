import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.dice.notation import Notation
from domains.rules.dice.sources import SeededDice, TypedDice


@pytest.mark.parametrize(
    ("text", "faces", "total", "lowest", "highest"),
    [
        ("d6", [4], 4, 1, 6),
        ("2D8 + 1", [3, 8], 12, 3, 17),
        ("3d6x10", [1, 2, 3], 60, 30, 180),
        ("d4-2", [1], -1, -1, 2),
    ],
)
def test_written_dice_are_read_and_summed(text, faces, total, lowest, highest):
    roll = Notation.read(text)
    assert (roll.roll(TypedDice(faces), "gold"), roll.lowest, roll.highest) == (total, lowest, highest)


@pytest.mark.parametrize("text", ["", "six", "0d6", "201d6", "d1", "d6+", "9" * 5000 + "d6"])
def test_absurd_dice_are_refused(text):
    with pytest.raises(Illegal):
        Notation.read(text)


def test_the_dice_of_one_roll_fall_apart_from_each_other():
    assert Notation.read("200d6").roll(SeededDice(b"seed"), "gold") in range(600, 800)
