"""The gazette's words for an ally at a siege, and for an army that comes back to a fallen home."""

from domains.rules.realm.gazette.phrasing import Section, Topic

SIEGE_JOINED = Topic(
    Section.WAR,
    ("more banners before {name}", "the ring tightens around {name}", "a second army before {name}"),
    (
        "an army from {ally} pitches its tents beside the besiegers of {name}",
        "from the walls of {name}, the banners of {ally} can now be seen in the enemy’s camp",
    ),
    ("allies swell the camps of the besiegers", "more banners before the walls"),
    ("allies join the sieges: {each}", "the besiegers are not alone: {each}"),
    "{ally} before {name}",
)
RETAKEN = Topic(
    Section.WAR,
    ("{name} retaken", "the old banner flies over {name}", "an army comes home to {name}"),
    (
        "the army that was abroad when {name} fell has come home, and taken it back",
        "{name} [is|are] in its old hands again, won back by an army that would not disband",
    ),
    ("{few} retaken", "{count} domains won back"),
    ("their old armies have won back {names}", "the old banners fly again over {names}"),
)
NOT_RETAKEN = Topic(
    Section.WAR,
    ("no homecoming at {name}", "the old army of {name} is no more", "a last march on {name}"),
    (
        "the army that was abroad when {name} fell has come home, and failed at the gates",
        "the old army of {name} has tried to win it back, and is scattered",
    ),
    ("no homecoming at {few}", "{count} homeless armies scattered"),
    ("their old armies have failed to win back {names}", "no homecoming awaits the old armies of {names}"),
)
