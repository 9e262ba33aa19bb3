"""The gazette's words for a siege: how it begins, each month that it lasts, and how it ends."""

from collections.abc import Mapping
from typing import Any

from domains.rules.realm.gazette.grammar import spelled
from domains.rules.realm.gazette.phrasing import Section, Topic
from domains.rules.realm.sieges.state import Ending

_BY = "{name} by {besieger}"

LAID = Topic(
    Section.WAR,
    ("{name} besieged", "a siege at {name}", "the gates of {name} are shut", "an army before {name}"),
    (
        "an army from {besieger} pitches its tents before {name}, and nothing passes the gates",
        "the host of {besieger} has closed every road to {name}",
        "{name} [is|are] under siege by {besieger}",
        "from the walls of {name}, the campfires of {besieger} can be counted on every side",
    ),
    ("{few} besieged", "{count} sieges begin"),
    ("sieges begin: {each}", "armies sit down before the walls: {each}"),
    "{besieger} before {name}",
)
ENDURING = Topic(
    Section.WAR,
    ("{name} [holds|hold] out", "the siege of {name} drags on", "no end at {name}", "{name} still besieged"),
    (
        "after {lasted} of siege, the gates of {name} are still shut against {besieger}",
        "the army of {besieger} has now sat for {lasted} before {name}",
        "{name} [has|have] held out against {besieger} for {lasted}",
        "the siege of {name} is {lasted} old, and the tents of {besieger} still stand",
    ),
    ("{few} hold out", "{count} sieges drag on"),
    ("the sieges go on at {each}", "the gates stay shut at {each}"),
    "{name} ({lasted})",
)
YIELDED = Topic(
    Section.WAR,
    (
        "{name} [surrenders|surrender]",
        "the surrender of {name}",
        "the gates of {name} open",
        "{name} given up",
    ),
    (
        "{after}, the gates of {name} are opened to {besieger}",
        "{after}, the keys of {name} are carried out to the camp of {besieger}",
    ),
    ("{few} surrender", "{count} domains open their gates"),
    ("surrender ends the sieges of {each}", "the gates are opened in the sieges of {each}"),
    _BY,
)
STARVED = Topic(
    Section.WAR,
    ("hunger takes {name}", "{name} starved out", "the last loaf in {name}", "famine opens {name}"),
    (
        "{after}, the granaries of {name} are empty, and the gates open to {besieger}",
        "{after}, hunger delivers {name} to {besieger}",
    ),
    ("hunger takes {few}", "{count} domains starved out"),
    ("hunger ends the sieges of {each}", "empty granaries decide the sieges of {each}"),
    _BY,
)
STORMED = Topic(
    Section.WAR,
    ("{name} stormed", "the storming of {name}", "the wall of {name} is carried", "{name} taken by storm"),
    (
        "{after}, the army of {besieger} goes over the wall of {name}",
        "{after}, an assault carries {name} for {besieger}",
    ),
    ("{few} stormed", "{count} domains taken by storm"),
    ("assaults end the sieges of {each}", "the walls are carried in the sieges of {each}"),
    _BY,
)
SWORN = Topic(
    Section.WAR,
    ("{name} [bends|bend] the knee", "{name} brought to heel", "homage from {name}", "an oath at {name}"),
    (
        "{after}, an oath of fealty to {besieger} buys peace for {name}",
        "{after}, the lords of {name} kneel in the camp of {besieger}, and keep their lands",
    ),
    ("{few} bend the knee", "{count} sieges end in homage"),
    ("oaths of fealty end the sieges of {each}", "homage is the price of peace in the sieges of {each}"),
    _BY,
)
LIFTED = Topic(
    Section.WAR,
    ("the siege of {name} is lifted", "{name} delivered", "bells ring in {name}", "the roads to {name} open"),
    ("{after}, {how}, and the gates of {name} open again", "{after}, the ordeal of {name} is over: {how}"),
    ("{count} sieges lifted", "{few} delivered"),
    ("the besiegers are gone from {names}", "the roads are open again to {names}"),
)

FALLS, TURNS = (STORMED, STARVED, YIELDED, SWORN), (LAID, LIFTED)

_TAKEN: dict[object, Topic] = {Ending.STORMED: STORMED, Ending.STARVED: STARVED, Ending.SURRENDERED: YIELDED}
_HOW: dict[object, str] = {
    Ending.REPULSED: "the army of {} breaks itself on the wall",
    Ending.SALLIED: "the garrison bursts out and scatters the army of {}",
    Ending.RELIEVED: "a relieving army routs the camp of {}",
    Ending.OUSTED: "another army drives off that of {}",
    Ending.HOME_FELL: "the army of {} learns that its own home has fallen",
    Ending.HUNGRY: "hunger sends the army of {} home",
}


def of_ending(facts: Mapping[str, Any]) -> Topic:
    return SWORN if facts["sworn"] else _TAKEN.get(facts["ending"], LIFTED)


def slots(facts: Mapping[str, Any], besieger: str) -> dict[str, str]:
    """``besieger`` is as it stands in the middle of a sentence."""
    months = int(facts.get("months", 0))
    lasted = "a month" if months == 1 else f"{spelled(months)} months"
    return {
        "besieger": besieger,
        "lasted": lasted,
        "after": f"after {lasted} of siege" if months else "almost at once",
        "how": _HOW.get(facts.get("ending"), "the army of {} strikes its tents").format(besieger),
    }
