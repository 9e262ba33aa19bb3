"""A new character, an empty throne, and a fight that is over."""

from api.discord.desk.cards import Card, Control, bullets, card, name_of, quoted, told
from api.discord.desk.listing import gravely, require_waiting, settled
from api.discord.toolkit import At, Button, Choice, Menu, Reply, Style, action
from domains.rules.characters.installed import system_class
from domains.rules.characters.wording import in_words
from domains.services.characters import gm_edits, thrones
from domains.services.characters.name_lists import playable_names
from domains.services.characters.views import CharacterSheet, get_character
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.encounters import results
from domains.services.encounters.views import get_encounter

#: Three lists. The court's page offers everybody.
MOST_CANDIDATES = 75
LAST_LINES = 4


@card("character")
def _character(at: At, item: DeskItem) -> Card:
    character = get_character(at.caller, at.campaign.id, item.subject_id)
    assert isinstance(character, CharacterSheet)
    system = system_class(character.system)
    read = {name: it for name, it in character.sheet.items() if name not in system.sheet_wounds}
    fields = system.sheet_model.model_fields
    facts = [
        f"{fields[name].title or name.capitalize()}: {in_words(it)}"
        for name, it in read.items()
        if it and name not in ("notes", "purse")
    ]
    which = {"character_id": character.id}
    removal = Button("Remove", remove, which, {"approved": False}, Style.DANGER)
    return Card(
        [*told(wording.new_character(character)), *bullets(facts), quoted(str(read.get("notes", "")))],
        [
            Button("Approve", approve, which, {"called": character.name, "sheet": read}, Style.GOOD),
            gravely(wording.remove_character(character), removal),
        ],
    )


@action
def approve(at: At, character_id: str) -> Reply:
    require_waiting(at, "character", character_id)
    edit = gm_edits.CharacterEdit(approved=True, reason=wording.SHEET_READ)
    character = gm_edits.edit_character(at.caller, at.campaign.id, character_id, edit)
    return settled(at, wording.character_approved(character))


@action
def remove(at: At, character_id: str) -> Reply:
    gm_edits.remove_character(at.caller, at.campaign.id, character_id)
    return settled(at, wording.CHARACTER_REMOVED)


@card("heir")
def _heir(at: At, item: DeskItem) -> Card:
    throne = thrones.get_throne(at.caller, item.subject_id)
    names = [Choice(*each) for each in playable_names(at.caller, at.campaign.id).items()]
    which, shown = {"domain_id": item.subject_id}, {"ruler_id": throne.ruler and throne.ruler.id}
    return Card(
        told(wording.WITH_NOBODY),
        [
            Menu("The new ruler", crown, names[:MOST_CANDIDATES], which, shown),
            Button("Nobody", crown, which, shown),
        ],
    )


@action
def crown(at: At, domain_id: str) -> Reply:
    require_waiting(at, "heir", domain_id)
    throne = thrones.crown(at.caller, domain_id, thrones.Crowning(ruler_id=next(iter(at.chosen), None)))
    return settled(at, wording.crowned(throne, name_of(at, domain_id)))


@card("encounter")
def _encounter(at: At, item: DeskItem) -> Card:
    fight = get_encounter(at.caller, at.campaign.id, item.subject_id)
    which, shown = {"encounter_id": fight.id}, {"progress": fight.progress}
    lines = [
        wording.on_applying(fight),
        *(wording.sheet_changed(it) for it in fight.fighters if it.if_applied),
    ]
    if fight.stake and fight.winner:
        lines.append(f"Settles {fight.stake.matter}. {wording.duel_settles(fight.stake, fight.winner)}")
    controls: list[Control] = [
        Button("Apply the result", apply, which, shown, Style.MAIN),
        gravely(wording.SET_FIGHT_ASIDE, Button("Set aside", set_aside, which, shown, Style.DANGER)),
    ]
    return Card([*bullets(line.text for line in fight.log[-LAST_LINES:]), *told(*lines)], controls)


@action
def apply(at: At, encounter_id: str) -> Reply:
    results.apply_result(at.caller, at.campaign.id, encounter_id, results.Verdict())
    return settled(at, wording.FIGHT_APPLIED)


@action
def set_aside(at: At, encounter_id: str) -> Reply:
    results.set_aside(at.caller, at.campaign.id, encounter_id, results.Ending())
    return settled(at, wording.FIGHT_SET_ASIDE)
