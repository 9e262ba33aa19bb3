"""The month's draws, the hooks, and what a close dropped."""

from collections.abc import Iterator

from api.discord.desk.cards import SIMPLE_OUTCOMES, Card, card, simple_outcomes, told, words
from api.discord.desk.listing import desk, settled, showing
from api.discord.toolkit import At, Button, Form, Reply, Style, action, bold, done, plain
from domains.rules.base.wording import excerpt
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.draws import hooks, steering
from domains.services.draws.reading import DrawFilter, Drawn, get_draw, list_draws
from domains.services.outcomes.drops import dismiss_drop

A_PAGE = 10


@card("draws")
def _draws(at: At, _: DeskItem) -> Card:
    return _page(at, 0)


def _page(at: At, cursor: int) -> Card:
    found = list_draws(at.caller, at.campaign.id, DrawFilter(cursor=cursor, limit=A_PAGE, optional_only=True))
    if cursor and not found.items:
        return _page(at, 0)
    numbered = list(enumerate(found.items, cursor + 1))
    controls = [
        Button(f"{number}. {it.domain}", open_draw, {"draw_id": it.id, "cursor": cursor})
        for number, it in numbered
    ]
    if found.next_cursor:
        left = found.total - cursor - A_PAGE
        controls.append(Button(f"Next ({left:,} more)", the_draws, {"cursor": cursor + A_PAGE}, new_row=True))
    return Card(
        [f"`{number}` **{plain(it.domain)}**: {plain(excerpt(it.title, 60))}" for number, it in numbered],
        controls,
    )


@action
def the_draws(at: At, cursor: int, page: int = 0) -> Reply:
    found = _page(at, cursor)
    return showing(at, found, Button("", the_draws, {"cursor": cursor}), page) if found.lines else desk(at)


@action
def open_draw(at: At, draw_id: str, cursor: int, page: int = 0) -> Reply:
    draw = get_draw(at.caller, at.campaign.id, draw_id)
    which, shown = {"draw_id": draw.id, "cursor": cursor}, {"version": draw.version, "needs_yes": False}
    lines = [
        f"{bold(draw.domain)} · {at.page_link('Open its page', f'/draws/{draw.id}')}",
        *told(draw.text, wording.draw_standing(draw), wording.signs(draw, at.month)),
        *_results(draw),
        _for_the_table(draw.hook),
    ]
    controls = [
        Button("Veto", veto, which, shown, Style.DANGER),
        *[Button("Redraw", redraw, which, shown)] * (not draw.march),
        Button("The draws", the_draws, {"cursor": cursor}),
    ]
    return showing(at, Card(lines, controls), Button("", open_draw, which), page)


def _results(draw: Drawn) -> Iterator[str]:
    for result in draw.results or ():
        if result.option:
            yield f"**{plain(result.option)}**{' (default)' * result.default}"
        yield from (f"{'  ' * line.depth}- {plain(line.text)}" for line in result.lines)
        yield plain(result.leads_to)


def _for_the_table(idea: str) -> str:
    return idea and f"**For the table:** {plain(idea)}"


@action
def veto(at: At, draw_id: str, cursor: int | None = None) -> Reply:
    """With no cursor, it was a thing of its own on the desk."""
    steering.veto(at.caller, at.campaign.id, draw_id)
    return (desk(at) if cursor is None else the_draws(at, cursor)).after(done(wording.DRAW_VETOED))


@action
def redraw(at: At, draw_id: str, cursor: int) -> Reply:
    draw = steering.redraw(at.caller, at.campaign.id, draw_id)
    return open_draw(at, draw_id, cursor).after(done(wording.redrawn(draw)))


@card("hook")
def _hook(at: At, item: DeskItem) -> Card:
    hook = hooks.get_hook(at.caller, at.campaign.id, item.subject_id)
    text = words("text", "What came of it", required=False, hint=wording.ON_SETTLING_A_HOOK)
    fields, which = [text, *SIMPLE_OUTCOMES], {"hook_id": hook.id}
    return Card(
        [plain(hook.told), _for_the_table(hook.idea), plain(wording.hook_lapses(hook))],
        [
            Button("Settle it", Form("Settle the hook", settle_hook, fields, which), style=Style.GOOD),
            Button("Let it pass", let_pass, which),
        ],
    )


@action
def settle_hook(at: At, hook_id: str, text: str = "", **figures: str) -> Reply:
    settlement = hooks.Settlement(text=text, outcomes=simple_outcomes(**figures))
    return settled(
        at, wording.hook_settled(hooks.settle_hook(at.caller, at.campaign.id, hook_id, settlement))
    )


@action
def let_pass(at: At, hook_id: str) -> Reply:
    hooks.let_pass(at.caller, at.campaign.id, hook_id)
    return settled(at, wording.HOOK_PASSED)


@card("dropped")
def _dropped(_: At, item: DeskItem) -> Card:
    return Card(controls=[Button("Dismiss", dismiss, {"drop_id": item.subject_id})])


@action
def dismiss(at: At, drop_id: str) -> Reply:
    dismiss_drop(at.caller, at.campaign.id, drop_id)
    return settled(at, wording.DROP_DISMISSED)
