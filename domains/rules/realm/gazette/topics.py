"""What the gazette can tell in words of its own, and those words.

The slots of a phrase are the facts of its event, with ``name`` for the subject. Several alike have ``names``,
``few`` (two names or a count), ``count``, and ``each``, which lists them with their details. No ruler is
the subject of a verb, since one may be a council or three sisters.
"""

from domains.rules.realm.gazette import allies, sieges
from domains.rules.realm.gazette.phrasing import Section, Topic

CONQUERED = Topic(
    Section.WAR,
    ("{name} [falls|fall]", "{name} [is|are] taken", "the fall of {name}", "{name} conquered"),
    (
        "{name} [has|have] fallen to a conqueror",
        "{name} [is|are] taken by force of arms",
        "an invading army takes {name}",
        "attackers have conquered {name}",
    ),
    ("{count} domains conquered", "conquerors take {count} domains"),
    ("{names} fall to conquest", "invading armies take {names}"),
)
RAZED = Topic(
    Section.WAR,
    ("{name} [is|are] razed", "{name} [lies|lie] in ruins", "the ruin of {name}", "{name} laid waste"),
    (
        "{name} [has|have] been razed to the ground",
        "{name} [is|are] razed",
        "nothing but ruins is left of {name}",
        "the month ends with {name} razed to the ground",
    ),
    ("{count} domains razed", "{count} domains in ruins"),
    ("{names} are razed to the ground", "nothing but ruins is left of {names}"),
)
USURPED = Topic(
    Section.WAR,
    (
        "rebels seize {name}",
        "{name} [falls|fall] to rebels",
        "{name} in rebel hands",
        "revolt triumphs in {name}",
    ),
    (
        "{name} [has|have] risen in revolt, and the rebels have won",
        "rebels have seized power in {name}",
        "a revolt in {name} ends with the rebels in power",
        "revolt carries the day in {name}, where the rebels now rule",
    ),
    ("rebels seize {count} domains", "{count} domains fall to rebels"),
    ("rebels have seized {names}", "revolt carries the day in {names}"),
)
FREED = Topic(
    Section.WAR,
    ("rebel rule ends in {name}", "the rebels lose {name}"),
    (
        "{name} [is|are] out of rebel hands",
        "{name} [is|are] rid of the rebels",
        "the rebels have lost their hold on {name}",
        "rebel rule is over in {name}",
    ),
    ("the rebels lose {count} domains", "rebel rule ends in {count} domains"),
    ("{names} are out of rebel hands", "the rebels have lost their hold on {names}"),
)
RESTORED = Topic(
    Section.WAR,
    ("{name} restored", "the return of {name}"),
    ("{name} [is|are] restored", "life returns to {name}", "the month sees {name} restored"),
    ("{count} domains restored", "the return of {count} domains"),
    ("{names} are restored", "life returns to {names}"),
)
RAIDED = Topic(
    Section.WAR,
    (
        "raiders strike {name}",
        "{name} [is|are] raided",
        "smoke over {name}",
        "a raid on {name}",
        "{name} plundered",
        "raiders at the gates of {name}",
        "the alarm bell rings in {name}",
        "fire and theft in {name}",
    ),
    (
        "raiders from {attacker} fall upon {name}",
        "the herds of {name} are driven off to {attacker}",
        "a war band out of {attacker} lays waste the fields of {name}",
        "the barns of {name} burn, and those who lit them ride home to {attacker}",
        "{name} [wakes|wake] to find armed men from {attacker} in the streets",
        "raiders out of {attacker} overrun {name}, and are gone as quickly",
        "carts go back to {attacker} loaded with the goods of {name}",
        "the beacons of {name} are lit too late to stop a war band from {attacker}",
        "looters from {attacker} go through {name} door by door",
        "the road from {name} to {attacker} is strewn with dropped loot",
    ),
    ("raiders strike {few}", "{count} domains raided", "a month of raids", "smoke over {few}"),
    ("there are raids on {each}", "raiders are abroad, with attacks on {each}"),
    "{name} from {attacker}",
)
HELD = Topic(
    Section.WAR,
    ("{name} [holds|hold]", "{name} [stands|stand] firm", "a stand at {name}", "no way into {name}"),
    (
        "{name} [beats|beat] off {army} from {attacker}",
        "the defenders of {name} turn back {army} from {attacker}",
        "an attack by {attacker} on {name} comes to nothing",
        "{name} [holds|hold] out against {army} from {attacker}",
    ),
    ("{few} stand firm", "{count} attacks beaten off"),
    ("the defenders prevail in {each}", "the line holds in {each}"),
    "{name} against {attacker}",
)
#: It says who made a conquest, and is told only as a part of that.
STORMED = Topic(Section.WAR)
VACATED = Topic(
    Section.PEOPLE,
    ("an empty throne in {name}", "no heir for {name}"),
    (
        "the death of {ruler} leaves {name} with no ruler and no heir",
        "death takes {ruler}, and there is no heir to rule {name}",
    ),
    ("{count} thrones stand empty", "{count} domains without an heir"),
    ("death takes {each}, and none leaves an heir", "no heir follows {each}, who are dead"),
    "{ruler} of {name}",
)
DIED = Topic(
    Section.PEOPLE,
    ("{name} dead", "the death of {name}"),
    ("word comes of the death of {name}", "death has come for {name}"),
    ("{count} deaths", "death takes {count}"),
    ("{names} are dead", "word comes of the deaths of {names}"),
)
FOUGHT = Topic(Section.PEOPLE, ("a fight is decided", "word of a fight"))
DUELLED = Topic(Section.PEOPLE, ("champions meet", "a duel of champions"))
NEW_RULER = Topic(
    Section.PEOPLE,
    (
        "a new ruler for {name}",
        "{name} [passes|pass] to {ruler}",
        "a new reign in {name}",
        "{name} under new rule",
    ),
    (
        "{name} [is|are] now ruled by {ruler}",
        "{name} now [answers|answer] to {ruler}",
        "the rule of {name} passes to {ruler}",
        "the reign of {ruler} begins in {name}",
    ),
    ("{count} new rulers", "{count} domains change hands"),
    ("new reigns begin: {each}", "{count} domains have new rulers: {each}"),
    "{ruler} in {name}",
)
NO_RULER = Topic(
    Section.PEOPLE,
    ("no ruler in {name}", "{name} without a ruler"),
    ("nobody now rules {name}", "the throne of {name} stands empty"),
    ("{count} domains without a ruler", "{count} empty thrones"),
    ("nobody now rules {names}", "{names} are left without a ruler"),
)
#: What a GM has written or made known.
TIDINGS = Topic(
    Section.WORD, ("tidings of {month}", "the talk of {month}", "news of {month}", "word in {month}")
)
RETURNED = Topic(
    Section.WORD,
    ("back from the wilds", "an expedition returns", "travellers’ tales", "home from the edge of the map"),
)
SITE_CLEARED = Topic(Section.WORD, ("{site} cleared", "an army clears {site}", "the taking of {site}"))
OPENED = Topic(
    Section.CHANGES,
    ("the story begins",),
    ("the story opens with {name}, at SIZ {siz}",),
    ("the story begins",),
    ("the story opens with {count} domains: {each}",),
    "{name} (SIZ {siz})",
)
FOUNDED = Topic(
    Section.CHANGES,
    ("a new domain: {name}", "{name} [enters|enter] the story", "enter {name}", "a place for {name}"),
    (
        "{name} [takes its|take their] place among the domains, at SIZ {siz}",
        "{name} [joins|join] the roll of domains, at SIZ {siz}",
        "there is a new name among the domains: {name}, of SIZ {siz}",
        "the roll of domains gains {name}, at SIZ {siz}",
    ),
    ("{count} new domains", "{count} domains enter the story"),
    ("{count} domains enter the story: {each}", "the roll of domains gains {each}"),
    "{name} (SIZ {siz})",
)
REVEALED = Topic(
    Section.CHANGES,
    ("{name} [comes|come] to light", "{name} revealed", "a secret no more: {name}"),
    (
        "{name} [is|are] hidden no longer",
        "a hidden domain comes to light: {name}",
        "everybody now knows of {name}",
    ),
    ("{count} domains come to light", "{count} hidden domains revealed"),
    ("{names} are hidden no longer", "{count} hidden domains come to light: {names}"),
)
RETIRED = Topic(
    Section.CHANGES,
    ("farewell to {name}", "the last of {name}"),
    (
        "{name} [passes|pass] out of the story",
        "the story takes its leave of {name}",
        "the tale of {name} is at an end",
    ),
    ("farewell to {count} domains", "{count} domains leave the story"),
    ("{names} pass out of the story", "the story takes its leave of {names}"),
)
RENAMED = Topic(
    Section.CHANGES,
    ("a new name for {former}", "{former} renamed"),
    ("what was {former} is now called {name}", "the name of {former} gives way to {name}"),
    ("{count} new names", "{count} domains renamed"),
    ("there are new names to learn: {each}", "{count} domains take new names: {each}"),
    "{name} for {former}",
)
WALLED = Topic(
    Section.CHANGES,
    ("a wall for {name}", "{name} behind {material}", "{name} [is|are] walled", "walls rise around {name}"),
    (
        "a wall of {material} now rings {name}",
        "{name} now [stands|stand] behind a wall of {material}",
        "{name} [has|have] a new wall, of {material}",
        "whoever comes to {name} now meets a wall of {material}",
    ),
    ("{count} new walls", "walls rise around {count} domains"),
    ("new walls ring {each}", "{each} now stand behind new walls"),
    "{name} ({material})",
)
UNWALLED = Topic(
    Section.CHANGES,
    ("{name} without a wall", "no wall for {name}"),
    ("the wall of {name} is gone", "no wall now guards {name}"),
    ("{count} walls are gone", "{count} domains lose their walls"),
    ("{names} have lost their walls", "no wall now guards {names}"),
)
SHRANK = Topic(
    Section.FORTUNES,
    (
        "{name} [dwindles|dwindle]",
        "a setback for {name}",
        "a hard month for {name}",
        "{name} [loses|lose] ground",
        "fewer hearths in {name}",
        "{name} in decline",
    ),
    (
        "{name} [shrinks|shrink] to SIZ {siz}",
        "{name} [slips|slip] to SIZ {siz}",
        "emptied hearths leave {name} at SIZ {siz}",
        "a loss of people brings {name} down to SIZ {siz}",
        "{name} [has|have] dwindled to SIZ {siz}",
        "{name} [is|are] down to SIZ {siz}",
    ),
    (
        "{count} domains dwindle",
        "a hard month for {count} domains",
        "setbacks for {few}",
        "{few} lose ground",
    ),
    (
        "{count} domains shrink: {each}",
        "{count} domains dwindle: {each}",
        "losses bring {each}",
        "decline takes {each}",
    ),
    "{name} to SIZ {siz}",
)
GREW = Topic(
    Section.FORTUNES,
    (
        "{name} [grows|grow]",
        "a good month for {name}",
        "{name} on the rise",
        "{name} [swells|swell]",
        "new hearths in {name}",
        "growth for {name}",
    ),
    (
        "{name} [grows|grow] to SIZ {siz}",
        "{name} [rises|rise] to SIZ {siz}",
        "fortune lifts {name} to SIZ {siz}",
        "growth carries {name} to SIZ {siz}",
        "{name} [has|have] reached SIZ {siz}",
        "{name} [climbs|climb] to SIZ {siz}",
        "new hearths bring {name} to SIZ {siz}",
        "a swelling populace takes {name} to SIZ {siz}",
    ),
    (
        "{count} domains grow",
        "a good month for {few}",
        "{few} on the rise",
        "new hearths in {count} domains",
        "good times for {few}",
        "{few} make gains",
    ),
    (
        "{count} domains grow: {each}",
        "fortune lifts {each}",
        "growth carries {each}",
        "{count} domains rise: {each}",
        "new hearths bring {each}",
        "good times take {each}",
    ),
    "{name} to SIZ {siz}",
)
STRUCK = Topic(
    Section.WAR,
    (
        "the hour strikes for “{name}”",
        "“{name}”: time is up",
        "time runs out on “{name}”",
        "“{name}” at last",
    ),
    (
        "the clock “{name}” has struck",
        "the waiting is over, for “{name}” has struck",
        "the last hour of “{name}” has come",
        "“{name}” has run its course",
    ),
    ("{count} clocks strike", "time runs out on {count} clocks"),
    ("time has run out on {each}", "the hour has struck for {each}"),
    "“{name}”",
)
TICKED = Topic(
    Section.CHANGES,
    ("“{name}” draws nearer", "time runs short for “{name}”", "“{name}” comes closer", "“{name}” moves on"),
    (
        "the clock “{name}” moves on to {filled} of {segments}",
        "“{name}” draws nearer, at {filled} of {segments}",
        "time runs on for “{name}”, now at {filled} of {segments}",
        "the hand of “{name}” creeps to {filled} of {segments}",
    ),
    ("{count} clocks move on", "time runs on for {count} clocks"),
    ("the hands move on for {each}", "time runs on for {each}"),
    "“{name}” ({filled} of {segments})",
)
PLEDGED = Topic(
    Section.PEOPLE,
    (
        "{name} and {other} come to terms",
        "a treaty for {name} and {other}",
        "{name} and {other} set their seals",
        "terms between {name} and {other}",
    ),
)
BETRAYED = Topic(
    Section.WAR,
    (
        "{name} [breaks|break] faith",
        "a treaty torn up by {name}",
        "broken faith in {name}",
        "{other} betrayed",
    ),
)
#: A player's note.
NOTE = Topic(Section.WORD, ("a word from {author}", "from the pen of {author}"))
JOINED = Topic(Section.TABLE, one=("welcome to {name}",), many=("welcome to {names}",))
LEFT = Topic(Section.TABLE, one=("farewell to {name}",), many=("farewell to {names}",))
RULED = Topic(Section.TABLE)

#: Of two that weigh alike, the earlier is told first.
ORDER = (
    *(OPENED, allies.RETAKEN, *sieges.FALLS, CONQUERED, RAZED, USURPED, *sieges.TURNS),
    *(FREED, RESTORED, VACATED, DIED, RAIDED, HELD, DUELLED, STRUCK),
    *(allies.NOT_RETAKEN, BETRAYED, allies.SIEGE_JOINED, sieges.ENDURING, PLEDGED),
    *(SITE_CLEARED, RETURNED),
    *(TIDINGS, NEW_RULER, NO_RULER, FOUNDED, REVEALED, RETIRED, RENAMED, WALLED, UNWALLED, FOUGHT, GREW),
    *(SHRANK, NOTE, TICKED, JOINED, LEFT, RULED),
)
