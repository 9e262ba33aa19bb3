"""The marks of domains, sites, armies and sieges."""

from domains.services.domains.coats_of_arms import SHIELD, arms_of
from domains.services.map.pictures.figures import CREAM, INK, OWN, Figure, Layer, oval, placed

BLOOD = "#8a1f2b"
GILT = "#d4a94a"
#: As the pages' style sheet has them.
TINCTURES = {
    "gules": "#a32630",
    "azure": "#25528f",
    "vert": "#2b6b42",
    "purpure": "#683578",
    "sable": "#2b2a2e",
    "or": "#e6bd55",
    "argent": "#f1ece0",
}


def arms_figure(domain_id: str) -> Figure:
    arms = arms_of(domain_id)
    layers = (
        Layer(SHIELD, TINCTURES[arms.field], CREAM, 4.2),
        Layer(SHIELD, TINCTURES[arms.field]),
        Layer(arms.partition, TINCTURES[arms.second_field]),
        Layer(arms.charge, TINCTURES[arms.tincture]),
        Layer(SHIELD, stroke=INK, width=1.2),
    )
    return placed(tuple(layer for layer in layers if layer.d), -42 - 52j, 3.5)


def _badge(*layers: Layer, ground: str = CREAM) -> Figure:
    return (Layer(oval(0, 39), ground, INK, 4), *layers)


SITES: dict[str, Figure] = {
    "lair": _badge(
        Layer("M-13 13C-34 2 -24 -26 0 -26C24 -26 34 2 13 13L13 25L-13 25Z", BLOOD),
        Layer(oval(-10 - 3j, 6.5) + oval(10 - 3j, 6.5) + "M0 5L4 12L-4 12Z", CREAM),
        Layer("M-4.5 18L-4.5 26M4.5 18L4.5 26", stroke=CREAM, width=2.6),
    ),
    "ruin": _badge(
        Layer("M-21 17L-21 -17L-24 -17L-24 -23L-6 -23L-6 -17L-10 -17L-10 17Z", INK),
        Layer("M-4 17L-4 -3L1 -9L7 -2L7 17ZM13 17L13 4L18 8L23 6L23 17Z", INK),
        Layer("M-25 21L25 21", stroke=INK, width=4.5),
    ),
    "dungeon": _badge(
        Layer("M-22 22L-22 -4C-22 -33 22 -33 22 -4L22 22Z", INK),
        Layer("M-15 17L15 17M-11 9L11 9M-7 1L7 1M-3 -7L3 -7", stroke=CREAM, width=4, cap="butt"),
    ),
    "landmark": _badge(
        Layer("M0 -29L7 -7L29 0L7 7L0 29L-7 7L-29 0L-7 -7Z", GILT, INK, 3.4),
    ),
    "settlement": _badge(
        Layer("M-23 20L-23 -2L-28 -2L-10 -24L5 -6L14 -14L28 2L24 2L24 20Z", INK),
        Layer("M-14 21L-14 5L-5 5L-5 21ZM10 3L18 3L18 11L10 11Z", CREAM),
    ),
}
#: Stamped over a site's mark.
CLEARED: Figure = (
    Layer(oval(0, 37), CREAM, alpha=0.5),
    Layer(oval(27 + 25j, 16), "#265f33", CREAM, 3),
    Layer("M19 25L25 31L35 19", stroke=CREAM, width=4.5),
)
#: Stamped instead of a site's mark.
RUMOUR: Figure = (
    Layer(oval(0, 36), CREAM, alpha=0.9),
    Layer(oval(0, 36), stroke=INK, width=4, dash=(7, 9.15)),
    Layer("M-11 -11C-11 -27 13 -27 12 -11C11 -2 0 -3 0 8", stroke=BLOOD, width=6.5),
    Layer(oval(20j, 4.5), BLOOD),
)
_BANNER = "M-20 -52L42 -52L27 -32L42 -12L-20 -12Z"
ARMY: Figure = (
    Layer(_BANNER + "M-20 -58L-20 26", stroke=CREAM, width=14),
    Layer(oval(-20 + 26j, 12, 7), INK, CREAM, 3),
    Layer(_BANNER, OWN, INK, 3.5),
    Layer("M-20 -58L-20 26", stroke=INK, width=6),
    Layer("M-8 -42L6 -32L-8 -22M6 -42L20 -32L6 -22", stroke=CREAM, width=4),
)
_SWORDS = "M-63 -63L-39 -39M-39 -63L-63 -39"
#: Stamped around the mark of the besieged.
SIEGE: Figure = (
    Layer(oval(0, 70), stroke=CREAM, width=15, alpha=0.85),
    Layer(oval(0, 70), stroke=BLOOD, width=9, dash=(14, 8), cap="butt"),
    Layer(oval(-51 - 51j, 24), BLOOD, CREAM, 3.5),
    Layer(_SWORDS + "M-48 -39L-39 -48M-63 -48L-54 -39", stroke=CREAM, width=4),
)
