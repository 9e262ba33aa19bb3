"""Building: a quote before the order, and the projects that are under way."""

from typing import Annotated

from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Field,
    Form,
    Menu,
    Option,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    figures,
    lines,
    plain,
    small,
    warning,
    window,
)
from api.discord.toolkit.confirming import confirmed
from api.discord.toolkit.layout import MOST_CHOICES
from domains.rules.base.limits import NAME_LENGTH
from domains.rules.base.wording import capitalised, money, plural
from domains.rules.realm.construction.rules import MOST_SIZE, REPAIR
from domains.services.construction import projects, wording
from domains.services.construction.catalogue import Catalogue, get_catalogue
from domains.services.construction.requests import NewProject, ProjectChange
from domains.services.construction.views import ProjectView, get_project, get_works
from domains.services.domains.views import own_books

NOW = "now"
MOST_LISTED = 5


def _entries(catalogue: Catalogue) -> list[Choice]:
    """A name may be longer than a choice's value, so one of the GM's own goes by its id."""
    listed = (Choice(it.id or it.name, capitalised(it.name), wording.entry(it)) for it in catalogue.entries)
    return [*listed, Choice(REPAIR, capitalised(REPAIR))]


def _structures(at: At, typed: str) -> list[Choice]:
    found = _entries(get_catalogue(at.caller, at.campaign.id))
    return [each for each in found if typed.casefold() in each.label.casefold()]


@command("build", "See what you are building, and get a quote for more", domain=True)
def build(
    at: At,
    structure: Annotated[str | None, Option("Leave it out to see the catalogue", _structures)] = None,
    size: Annotated[int | None, Option("In its own measure, such as feet", least=1, most=MOST_SIZE)] = None,
    route: Annotated[str, Option("For a road on the map: its hexes in order, such as 0305 0405")] = "",
) -> Reply:
    if structure is None:
        return works(at)
    names = {it.id: it.name for it in get_catalogue(at.caller, at.campaign.id).entries}
    asked = {"structure": names.get(structure, structure), "size": size, "route": route}
    return quote(at, NewProject.model_validate(asked))


@action
def works(at: At, page: int = 0, notice: str = "") -> Reply:
    books, held = own_books(at.caller, at.domain_id), get_works(at.caller, at.domain_id)
    entries = _entries(get_catalogue(at.caller, at.campaign.id))
    # The two lists turn together, and the shorter stays on its last part.
    (offered, more), (going, further) = (
        window(each, page, Button("", works))
        for each in (entries, [Choice(it.id, it.label, _course(it)) for it in held.projects])
    )
    sums = ("Treasury", money(books.treasury)), ("Due at the close", money(held.due))
    text = lines(
        done(notice),
        f"{bold(books.name)} · {figures(sums)}",
        *(f"- {bold(it.label)}: {plain(it.description)}" for it in going[:MOST_LISTED]),
    )
    menus = [Menu("Get a quote", pick, offered), Menu("Change a project", project, going)]
    return Reply(text, [*menus, *(more if len(entries) > len(held.projects) else further)])


def _course(it: ProjectView) -> str:
    return " · ".join(filter(None, [wording.delay(it), wording.course(it)]))


@action
def pick(at: At) -> Reply:
    return build(at, at.chosen[0])


def quote(at: At, new: NewProject) -> Reply:
    books, it = own_books(at.caller, at.domain_id), projects.quote_project(at.caller, at.domain_id, new)
    catalogue, args = get_catalogue(at.caller, at.campaign.id), {"new": new}
    crewed = next((each.crewed for each in catalogue.entries if each.name == it.structure), None)
    prices = crewed.prices if crewed and not new.route else {}
    materials = [
        Choice(str(place), capitalised(name), money(price), name == it.material)
        for place, (name, price) in enumerate(prices.items())
    ]
    crews = _crews(catalogue, new.crews) if it.material else []
    queue = [(NOW, "This month")] + [
        (each.id, f"After {each.label}")
        for each in get_works(at.caller, books.id).projects[1 - MOST_CHOICES :]
    ]
    starts = [Choice(key, label, selected=key == (new.after or NOW)) for key, label in queue]
    fields = [Field("name", "Name", required=False, value=new.name or "", most=NAME_LENGTH)]
    if crewed and crewed.measure and not new.route:
        fields.insert(0, Field("size", capitalised(crewed.measure), required=False, value=str(it.size)))
    label, shown = (
        " and ".join(each.label for each in fields),
        it.model_dump(include={"price", "total", "due_now"}),
    )
    prospect = wording.prospect(it, books.treasury)
    text = lines(
        f"{bold(capitalised(it.name))} · {plain(books.name)}",
        figures(wording.figures(it)),
        plain(prospect) if it.affordable else warning(prospect),
        small(it.does),
    )
    return Reply(
        text,
        [
            Menu(
                "Material",
                set_material,
                materials * (len(materials) > 1),
                {**args, "materials": list(prices)},
            ),
            Menu("Crews", set_crews, crews, args),
            Menu("Start", set_start, starts * (len(starts) > 1), args),
            Button(
                f"Order the work for {money(it.total)}", start, args, shown, Style.MAIN, not it.affordable
            ),
            Button(label, Form(label, describe, fields, args)),
            Button("Back", works),
        ],
    )


def _crews(catalogue: Catalogue, now: int) -> list[Choice]:
    """Of more than a list can hold, the fewest and the most."""
    most = catalogue.most_crews
    counts = sorted({*range(1, min(most, MOST_CHOICES - 2) + 1), now, most})
    return [
        Choice(str(it), plural(it, "crew"), f"{money(it * catalogue.crew_wage)} a week", it == now)
        for it in counts
    ]


def _with(at: At, new: NewProject, **changes: object) -> Reply:
    return quote(at, NewProject.model_validate(dict(new) | changes))


@action
def set_material(at: At, new: NewProject, materials: list[str]) -> Reply:
    return _with(at, new, material=materials[int(at.chosen[0])])


@action
def set_crews(at: At, new: NewProject) -> Reply:
    return _with(at, new, crews=int(at.chosen[0]))


@action
def set_start(at: At, new: NewProject) -> Reply:
    return _with(at, new, after=None if at.chosen[0] == NOW else at.chosen[0])


@action
def describe(at: At, new: NewProject, size: int | None = None, name: str | None = None) -> Reply:
    return _with(at, new, size=size, name=name)


@action
def start(at: At, new: NewProject) -> Reply:
    return works(at, notice=wording.under_way(projects.start_project(at.caller, at.domain_id, new)))


@action
def project(at: At, project_id: str | None = None) -> Reply:
    it = get_project(at.caller, at.domain_id, project_id or at.chosen[0])
    args, crews = {"project_id": it.id}, _crews(get_catalogue(at.caller, at.campaign.id), it.crews)
    cancelling = Button("Cancel the project", cancel, args, {"refund": it.refund})
    controls = (
        Menu("Crews", change, crews if it.material else [], args, {"crews": it.crews}),
        Button(
            "Resume" if it.paused else "Pause",
            change,
            {**args, "paused": not it.paused},
            {"paused": it.paused},
        ),
        confirmed(wording.cancel_question(it), cancelling, project, **args),
        Button("Back", works),
    )
    return Reply(lines(f"{bold(it.label)}: {plain(_course(it))}", small(it.does)), controls)


@action
def change(at: At, project_id: str, paused: bool | None = None) -> Reply:
    asked = ProjectChange(crews=int(at.chosen[0])) if paused is None else ProjectChange(paused=paused)
    projects.change_project(at.caller, at.domain_id, project_id, asked)
    return project(at, project_id)


@action
def cancel(at: At, project_id: str) -> Reply:
    return works(at, notice=wording.cancelled(projects.cancel_project(at.caller, at.domain_id, project_id)))
