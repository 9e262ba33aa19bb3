"""House rules and the calendar: a GM changes them, and every member can read them."""

from collections import defaultdict
from collections.abc import Sequence

from fastapi import APIRouter, Response
from pydantic import StrictInt

from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Mistakes, Tab, Who
from domains.rules.base.wording import capitalised, listed
from domains.rules.realm.house_rules import RefusedSettings, Value, as_told, in_words
from domains.rules.realm.presets import ABOUT
from domains.services.house_rules import calendar, changes
from domains.services.house_rules.calendar import CalendarChange, CalendarView, OutsideTheYear
from domains.services.house_rules.changes import HouseRuleChange, HouseRuleView

router = APIRouter()
ADDS = [
    Tab("campaign", "House rules", "/house-rules", order=80, group=Group.RULES),
    Tab("campaign", "Calendar", "/calendar", order=81, group=Group.RULES, listed=lambda at: at.gm),
]


@router.get(CAMPAIGN + "/house-rules")
def show_house_rules(at: AtCampaign) -> Response:
    groups: defaultdict[str, list[HouseRuleView]] = defaultdict(list)
    view = changes.get_house_rules(at.caller, at.campaign.id)
    for rule in view.rules:
        groups[rule.group].append(rule)
    stored = {rule.name: _in_its_control(rule) for rule in view.rules}
    at_once, words = view.changes_hold_from == view.month, {"in_words": in_words, "as_told": as_told}
    presets = {"preset": view.preset, "presets": ABOUT}
    return at.render(
        "house_rules/rules.html", groups=groups, stored=stored, at_once=at_once, **presets, **words
    )


def _in_its_control(rule: HouseRuleView) -> Value:
    value = rule.value if rule.pending is None else rule.pending
    return int(value) if isinstance(value, float) and value.is_integer() else value


@router.post(CAMPAIGN + "/house-rules")
def change_house_rules(at: AtCampaign) -> Response:
    rules = changes.get_house_rules(at.caller, at.campaign.id).rules
    sent = [rule for rule in rules if at.typed.at(f"rules.{rule.name}")]
    schemas = {rule.name: rule.json_schema for rule in sent}
    # A field that is emptied has no value, which restores the default.
    values = dict.fromkeys(schemas) | at.values({"type": "object", "properties": schemas}, "rules")
    for rule in sent:
        if isinstance(rule.value, list):
            values[rule.name] = at.parse(list[StrictInt], f"rules.{rule.name}") or None
    try:
        now = changes.change_house_rules(at.caller, at.campaign.id, at.parse(HouseRuleChange, rules=values))
    except RefusedSettings as refusal:
        causes = refusal.causes.items()
        raise Mistakes({f"rules.{name}": capitalised(cause) for name, cause in causes}) from None
    changed = (new for old, new in zip(rules, now.rules, strict=True) if old.value != new.value)
    return _saved(at, now, [rule.title for rule in changed])


@router.post(CAMPAIGN + "/house-rules/preset")
def take_up_preset(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return _saved(at, changes.change_house_rules(at.caller, at.campaign.id, at.parse(HouseRuleChange)))


def _saved(at: AtCampaign, now: changes.HouseRulesView, changed_now: Sequence[str] = ()) -> Response:
    if now.changes_hold_from == now.month:
        return at.done("Saved. Changes hold at once.")
    which = f"{listed(changed_now)} holds at once. Other changes" if changed_now else "Changes"
    return at.done(f"Saved. {which} hold from month {now.changes_hold_from}.")


@router.get(CAMPAIGN + "/calendar")
def show_calendar(at: AtCampaign) -> Response:
    return at.render("house_rules/calendar.html", calendar=calendar.get_calendar(at.caller, at.campaign.id))


@router.post(CAMPAIGN + "/calendar")
def change_calendar(at: AtCampaign) -> Response:
    change = at.parse(CalendarChange)
    try:
        now = calendar.change_calendar(at.caller, at.campaign.id, change)
    except OutsideTheYear as refusal:
        raise Mistakes({"month_of_year": f"This {refusal.cause}."}) from None
    if change.rename_past:
        return at.done("The closed months are renamed.")
    kept = " Closed months keep their dates." if now.kept_dates else ""
    return at.done(f"Saved. It is now {now.month_name}.{kept}{_long_festivals(now)}")


def _long_festivals(now: CalendarView) -> str:
    """A festival that is given a month's length stays a festival, which its GM may not expect."""
    long = [f"{each.name} ({each.days:,} days)" for each in now.months if each.festival and each.days > 1]
    if not long:
        return ""
    return (
        f" A festival is no turn, however long, and its days go to the month before: {', '.join(long)}."
        " To play one as a month, set its Kind to Month."
    )
