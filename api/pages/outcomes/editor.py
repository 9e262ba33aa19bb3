"""The part of a form that ``ui.outcomes`` draws. The server adds and removes its rows, and words its preview.

Its fields mirror the JSON of ``Outcomes``, so ``Visit.parse`` reads them into any request's ``outcomes``.
"""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Panel, Slot
from api.pages.toolkit.errors import PageAgain
from api.pages.toolkit.forms import Forms, Mistakes, Model, Refusal, parse
from api.pages.toolkit.schema import shape_of, spoken
from api.pages.toolkit.typed import DEEPEST as MOST_STEPS
from api.pages.toolkit.typed import Typed, value_of
from domains.rules.battle.troops import Tier
from domains.rules.realm.outcomes.state import Among
from domains.rules.realm.outcomes.vocabulary import DEEPEST, OUTCOMES, Outcomes
from domains.services.core.problems import NotFound
from domains.services.core.transactions import Who
from domains.services.outcomes import preview

router = APIRouter()
#: A row's number while it is new. Reading the form puts it last, and numbers it.
NEW = "999"
_NOTHING: dict[str, object] = {"foreseen": None, "lacking": "", "month": None, "later": False}
#: The choices of ``ui.targets`` that are no group.
NONE, TICKED = "none", "ticked"


def _editor(
    at: AtCampaign,
    domain_id: str | None,
    price: bool,
    outcomes: Outcomes = (),
    open: bool = True,
    aimed: bool | Mapping[str, object] = False,
    under: str = "",
) -> dict[str, object]:
    typed = _part(at.forms.typed, under) if at.forms.typed else None
    stored = () if typed else tuple(outcomes)
    if typed:
        rows = value_of(typed.at("outcomes") or Typed(), shape_of(preview.OutcomesDraft).fields["outcomes"])
    else:
        rows = OUTCOMES.dump_python(stored, mode="json")
    query = urlencode({"domain_id": domain_id or "", "price": "true" if price else ""})
    query += "&aimed=true" if aimed else ""
    query += f"&{urlencode({'under': under})}" if under else ""
    return {
        "name": f"{under}.outcomes".removeprefix("."),
        "rows": rows,
        "open": open,
        "editor": {
            "domain_id": domain_id,
            "befalls": bool(domain_id or aimed),
            "edit": f"{at.campaign_url}/outcomes/edit?{query}",
            "preview": f"{at.campaign_url}/outcomes/preview?{query}",
            "choices": preview.outcome_choices(at.caller, at.campaign.id) if rows else None,
            "clocks": preview.clock_names(at.caller, at.campaign.id),
            "mapped": at.has_map,
            "tiers": list(Tier),
            "deepest": DEEPEST,
            "new": NEW,
        },
        **(_foreseen(at, typed or Typed(), domain_id, price, aimed, stored) if rows else _NOTHING),
    }


def _part(typed: Typed, under: str) -> Typed:
    """The form as if the outcomes ``under`` that name were its only ones."""
    return Typed(parts=typed.parts | {"outcomes": typed.part(under).part("outcomes")})


ADDS = [Panel(Slot.OUTCOMES, "outcomes/editor.html", _editor, Who.GM)]


def _foreseen(
    at: AtCampaign,
    typed: Typed,
    domain_id: str | None,
    price: bool,
    aimed: bool | Mapping[str, object],
    stored: Outcomes = (),
) -> dict[str, object]:
    """What is not filled in yet is no mistake until the form is sent."""
    given: dict[str, object] = {"outcomes": stored} if stored else {}
    try:
        if aimed and not stored:
            given |= aim_of(typed)
        elif aimed:
            given |= aimed if isinstance(aimed, Mapping) else {"among": Among.ALL}
        draft = parse(typed, preview.OutcomesDraft, domain_id=domain_id, price=price, **given)
        foresee = preview.preview_aimed if aimed else preview.preview_draft
        foreseen = foresee(at.caller, at.campaign.id, draft)
    except Mistakes as mistakes:
        name, text = next(iter(mistakes.fields.items()))
        steps = (step.removesuffix("_id") for step in name.split("."))
        words = [step for step in steps if not step.isdecimal() and step != "outcomes"]
        return _NOTHING | {"lacking": f"{spoken(', '.join(words[-2:]) or 'outcomes')}: {text}"}
    except NotFound as gone:
        return _NOTHING | {"lacking": str(gone)}
    return _NOTHING | {"foreseen": foreseen, "month": draft.month, "later": bool(aimed)}


def parse_aimed(at: AtCampaign, model: type[Model]) -> Model:
    """A form with ``ui.targets`` and ``ui.outcomes``. With its last row removed, it has no outcomes."""
    at.require(Who.GM)
    return at.parse(model, **aim_of(at.typed), **({} if at.typed.at("outcomes") else {"outcomes": []}))


def aim_of(typed: Typed) -> dict[str, object]:
    """What ``ui.targets`` chose, to be given to ``parse``. Ticks count only beside their own choice."""
    among = typed.part("among").text
    if among != TICKED:
        return {"among": None if among in ("", NONE) else among, "domain_ids": []}
    if typed.part("domain_ids").blank:
        raise Mistakes({"domain_ids": "Tick at least one domain."})
    return {"among": None}


@router.post(CAMPAIGN + "/outcomes/preview")
def preview_outcomes(
    at: AtCampaign, domain_id: str = "", price: str = "", aimed: str = "", under: str = ""
) -> Response:
    at.require(Who.GM)
    foreseen = _foreseen(at, _part(at.typed, under), domain_id or None, bool(price), bool(aimed))
    return at.render("outcomes/preview.html", **foreseen)


@router.post(CAMPAIGN + "/outcomes/edit")
def edit_outcomes(
    at: AtCampaign, domain_id: str = "", price: str = "", aimed: str = "", under: str = ""
) -> Response:
    """It stores nothing. Without JavaScript, the answer is the form's whole page."""
    at.require(Who.GM)
    typed = Typed.read(_edited(at.typed.sent, at.text("_add"), at.text("_remove")))
    echo = Refusal(at.text("_form"), typed, 200, "")
    if "hx-request" not in at.request.headers:
        return PageAgain(at.request, at.back, echo)
    # The rest of the page keeps the ids of its controls.
    at.forms = Forms(echo, a_part=True)
    at.forms.enter(echo.form)
    editor = _editor(at, domain_id or None, bool(price), aimed=bool(aimed), under=under)
    return at.render("outcomes/editor.html", **editor)


def _edited(sent: Sequence[tuple[str, str]], add: str, remove: str) -> list[tuple[str, str]]:
    """``add`` is the name of a field in a new row, and ``remove`` that of a row."""
    kept = [(name, text) for name, text in sent if not (remove and name.startswith(f"{remove}."))]
    if not add:
        return kept
    steps = add.split(".", MOST_STEPS)
    rows = [".".join(steps[: place + 1]) for place, step in enumerate(steps) if step == NEW]
    return [*kept, (add, ""), *((f"{row}._row", "new") for row in rows)]
