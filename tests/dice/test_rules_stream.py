import hashlib
from collections import Counter

import pytest

from domains.rules.dice.sources import StreamDice


def test_the_stream_is_the_documented_hash():
    dice = StreamDice(b"seed")
    faces = [dice.roll("", 20) for _ in range(1025)]
    for block, face in enumerate([faces[0], faces[1024]]):
        word = hashlib.shake_256(b"seed" + block.to_bytes(8, "big")).digest(4)
        assert face == 1 + int.from_bytes(word, "big") % 20


def test_every_face_is_as_likely():
    dice = StreamDice(b"seed")
    faces = Counter(dice.roll("", 6) for _ in range(30_000))
    assert faces == pytest.approx(dict.fromkeys(range(1, 7), 5000), abs=250)
