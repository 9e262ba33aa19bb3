"""Reading the fields that ``event_table/form.html`` draws."""

from api.pages.toolkit import AtCampaign
from api.pages.toolkit.forms import Mistakes, Model
from domains.rules.realm.events.rows import MOST_OPTIONS, Option


def event_of(at: AtCampaign, model: type[Model], /, **given: object) -> Model:
    """``model`` has the fields of a ``TableEvent``. Every mistake in the form is told at once."""
    mistakes: dict[str, str] = {}
    dilemma = at.text("kind") == "dilemma"
    offered = [each for each in range(MOST_OPTIONS) if dilemma and at.text(f"options.{each}._on") == "true"]
    options = [_parsed(at, Option, f"options.{place}.", mistakes) for place in offered]
    numbers = {str(place): number for number, place in enumerate(offered, 1)}
    if dilemma and len(offered) < 2:
        mistakes["kind"] = "A dilemma needs two or three options. Tick those that it offers."
    elif dilemma and at.text("default") not in numbers:
        mistakes["default"] = "Choose one of the options that are offered."
    if dilemma and not mistakes:
        given |= {"options": options, "default": numbers[at.text("default")]}
    else:
        given |= {"options": (), "default": None}
    event = _parsed(
        at, model, "", mistakes, **given, **({"outcomes": (), "leads_to": None} if dilemma else {})
    )
    if event is None or mistakes:
        raise Mistakes(mistakes)
    return event


def _parsed(
    at: AtCampaign, model: type[Model], under: str, mistakes: dict[str, str], /, **given: object
) -> Model | None:
    own: dict[str, object] = {"news": list(filter(str.strip, at.text(f"{under}news").splitlines()))}
    if not at.text(f"{under}leads_to.key"):
        own["leads_to"] = None
    try:
        return at.parse(model, under.rstrip("."), **own | given)
    except Mistakes as found:
        mistakes |= found.fields
        return None
