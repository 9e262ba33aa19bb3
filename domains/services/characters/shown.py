"""What a character's forms were shown, and the words for what has changed since."""

from collections.abc import Mapping

from domains.rules.characters.models import Sheet, parse
from domains.rules.characters.wording import differences_from, in_words
from domains.services.characters.finding import StoredCharacter
from domains.services.characters.system_requests import Json
from domains.services.characters.views import sheet_view
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN, Stale


def require_sheet(seat: Seat, character: StoredCharacter) -> None:
    """`sheet` has those fields of the sheet on which the caller relied."""
    shown = seat.shown.get("sheet", {})
    found = differences_from(shown, character.sheet) if isinstance(shown, dict) else ["all of it"]
    if changes := list(map(str, found)):
        told = f"Since you were shown it, the sheet of {character.name} has changed: {'; '.join(changes)}."
        raise Stale(f"{told} {AGAIN}", ["sheet"])


def require_army(seat: Seat, character: StoredCharacter) -> None:
    """`army_id` is null both for no army and for that of a domain which the caller cannot see."""
    post = sheet_view(seat, character).army
    where = f"now serves {post.domain.name}" if post else "has left that army"
    seat.shown.require("army_id", post and post.domain.id, f"{character.name} {where}. {AGAIN}")


def edited_sheet(seat: Seat, character: StoredCharacter, typed: Json | None) -> Sheet:
    """The sheet with only what the caller edited, so that a wound, a payment or a level since then stands."""
    model, now = type(character.sheet), character.sheet.model_dump(mode="json")

    def words(name: str, value: object) -> str:
        return f"{model.model_fields[name].title or name.capitalize()} is now {in_words(value)}."

    edits: Mapping[str, object] = seat.shown.edits(typed or {}, now, words)
    return parse(model, {**dict(character.sheet), **edits}) if edits else character.sheet
