"""Every form either says what it showed and is held to that, or is listed as one that no change can spoil."""

import re

from api.pages.toolkit.forms import EDITING, SHOWN
from tests.guards.addresses import addresses
from tests.guards.forms import CAMPAIGN, DOMAIN, fields, forms, page_answers
from tests.guards.routes import pages
from tests.guards.world import WEBHOOK
from tests.support.databases import on_both_if_asked
from tests.support.reader import Reader, invitation

pytestmark = on_both_if_asked

ONE, FIGHT = "/characters/{character_id}", "/encounters/{encounter_id}"
UNIT, PROJECT = "/army/units/{unit_id}", "/construction/projects/{project_id}"
PETITION, TALK = "/petitions/{petition_id}", "/letters/{conversation_id}"
MEMBER, BATTLE = "/players/{member_id}", "/battles/{battle_id}"

#: What each form is held to. Of a form that edits, one field stands for all.
HELD = {
    "": {"/account/name": "name"},
    CAMPAIGN: {
        **dict.fromkeys(("/notes", "/clock/pause", "/clock/resume", "/effects", "/plans", "/skips"), "month"),
        "/clock/extend": "month deadline seconds_left",
        "/clock/deadline": "month deadline seconds_left",
        "/clock/no-deadline": "month deadline seconds_left",
        "/months/{month}/undo": "dice_commitment",
        "/skips/{skip_id}/undo": "dice_commitment",
        "/settings": "name",
        "/settings/schedule": "month schedule",
        "/house-rules": "tax_per_head",
        "/calendar": "era",
        "/catalogue/{entry_id}": "name",
        "/buildings": "income",
        **{f"/gazette/{{month}}/{verb}": "version" for verb in ("edit", "restore")},
        "/gazette/publish": "close",
        **dict.fromkeys(("/map/generate", "/map/blank"), "fingerprint"),
        "/map/remove": "edition",
        "/map/hexes/{hex_name}": "name text gm_text rumour",
        "/map/sites/{site_id}/move": "hex",
        "/map/place": "hex",
        "/map/terrains/change": "name",
        "/map/picture/grid": "picture has_map",
        "/map/picture/remove": "picture",
        "/scheduled/{scheduled_id}": "strikes text targets outcomes",
        "/scheduled/{scheduled_id}/cancel": "strikes",
        "/clocks/{clock_id}": "name",
        **{f"/clocks/{{clock_id}}/{verb}": "filled" for verb in ("move", "restart")},
        "/clocks/{clock_id}/strike": "month filled targets outcomes",
        **{f"/event-table/events/{{event_key}}{verb}": "version" for verb in ("", "/delete")},
        "/event-table/restore": "table",
        "/sites/{site_id}/edit": "name",
        "/expeditions": "month",
        **{f"/expeditions/{{expedition_id}}/{verb}": "version" for verb in ("edit", "take-back", "remove")},
        f"{PETITION}/found": "length",
        "/draws": "month",
        "/draws/{draw_id}/approve": "month version",
        "/stances": "month",
        "/sieges/{siege_id}/supplies": "supplies",
        "/sieges/{siege_id}/battles": "month heads",
        **{f"/draws/{{draw_id}}{end}": "month version" for end in ("", "/veto", "/redraw", "/swap")},
        "/lore/{page_id}/change": "name",
        "/lore/{page_id}/remove": "versions",
        "/lore/{page_id}/texts/{readers}": "version",
        f"{PETITION}/claim": "claimer_id",
        **{f"{PETITION}/{verb}": "length" for verb in ("ask", "answer", "take-back")},
        **{f"{TALK}/{verb}": "length" for verb in ("reply", "set-aside")},
        MEMBER: "role",
        f"{MEMBER}/invite": "role invitation",
        f"{MEMBER}/withdraw": "invitation",
        f"{MEMBER}/token": "role invitation",
        f"{MEMBER}/remove": "role domains",
        "/discord/links/{member_id}/end": "user_id",
        "/reminders/discord": "address_mark",
        "/reminders/discord/remove": "address_mark",
        "/reminders/direct": "reminder_hours",
        "/reminders/feed": "feed_mark",
        "/characters/systems/settings": "physical_dice",
        f"{ONE}/army": "army_id",
        f"{ONE}/army/leave": "army_id",
        f"{ONE}/edit": "name",
        f"{ONE}/mend": "name",
        f"{ONE}/approve": "called sheet",
        f"{ONE}/rests": "sheet",
        f"{ONE}/advances": "sheet",
        f"{ONE}/purchases": "prices",
        "/battles": "defender_units",
        **{f"{BATTLE}/{verb}": "rounds" for verb in ("rounds", "dice", "finish", "abandon")},
        **{f"{BATTLE}/{verb}": "rounds disbanding" for verb in ("retreat", "settle")},
        f"{FIGHT}/actions": "turn",
        **{f"{FIGHT}/{verb}": "progress" for verb in ("npc-actions", "finish", "apply", "set-aside")},
    },
    DOMAIN: {
        "/orders/{month}": "order",
        "/orders/{month}/withdraw": "order",
        "/forecast/advice/{month}": "order",
        "/dilemmas/{dilemma_id}": "month label price answer",
        "/dilemmas/{dilemma_id}/withdraw": "month answer",
        "/plan": "month plan",
        "/plan/steward": "plan",
        "/plan/withdraw": "plan",
        "/gm/outcomes": "month",
        "/gm/correct": "siz",
        "/gm/rulers": "player_ids",
        "/gm/known-to": "known_to",
        "/gm/hex": "hex",
        "/gm/stance": "stance",
        "/gm/status": "status",
        "/court/throne": "ruler_id",
        "/court/army": "commander",
        "/army/training": "everyone",
        "/army/wall": "wall",
        "/army/engines": "engines",
        "/army/engines/buy": "prices",
        "/army/engines/sell": "prices",
        "/army/offers": "kit count",
        f"{UNIT}/name": "name",
        f"{UNIT}/kit": "kit count prices",
        f"{UNIT}/disband": "kit count",
        f"{UNIT}/remove": "kit count",
        f"{UNIT}/replace": "count",
        "/construction/start": "price total due_now",
        f"{PROJECT}/change": "name",
        f"{PROJECT}/queue": "price",
        f"{PROJECT}/cancel": "refund",
        f"{PROJECT}/yield": "income",
        **{f"/treaties/{{treaty_id}}/{verb}": "month" for verb in ("answer", "break")},
        "/marches": "heads",
        **{f"/sieges/{{siege_id}}/choice{end}": "month choice" for end in ("", "/withdraw")},
        "/stores": "price supplies",
        "/marches/{march_id}/answer": "awaits_answer",
        "/revolts/{revolt_id}/fight": "troops",
        "/revolts/{revolt_id}/settle": "disbanding",
    },
}

#: What must be typed, besides the usual, for there to be a clash.
EDITS = {
    f"{CAMPAIGN}/calendar": {"era": "of the Comet"},
    f"{CAMPAIGN}/reminders/direct": {"reminder_hours": "2"},
    f"{CAMPAIGN}/reminders/discord": {"url": WEBHOOK + "2"},
    f"{DOMAIN}/court/army": {"commander": "true"},
    f"{DOMAIN}/revolts/{{revolt_id}}/settle": {"outcome": "usurped"},
}

#: Why the others need nothing, and their addresses under the same three bases.
FREE = {
    "It only computes or draws a page.": (
        "",
        f"""/expeditions/new/trace
        /war-room /characters/odds/{{system}}/roll /characters/odds/{{system}}/fight {ONE}/odds
        /encounters/new/{{system}}/odds /encounters/new/{{system}}/switch {MEMBER}/view-as /own-view
        /map/picture/preview /outcomes/edit /outcomes/preview /lore/{{page_id}}/texts/{{readers}}/preview""",
        "/forecast /forecast/advice /plan/try /marches/route /revolts/{revolt_id}/odds",
    ),
    "Its preview holds it to what it showed, as the tests of its own page check.": ("", "/map/import", ""),
    "It adds something, or moves a number that was typed, and replaces nothing.": (
        "/account/devices /account/tokens /new-campaign /archives/import /join/{secret}",
        f"""/sites /holds
        /catalogue /new-domain /players /import /characters/new/{{system}} /encounters/new/{{system}}
        /characters/odds/{{system}}/exchange {ONE}/checks {ONE}/opposed {ONE}/purse /lore/new
        /petitions {PETITION}/reply /letters /letters-read /treaties /visits /scheduled /clocks
        /map/terrains /discord/code
        /map/picture/import /event-table/new /event-table/import""",
        f"""/treasury/send /army/new /army/engines/scrap /construction/grant {UNIT}/split
        {UNIT}/merge""",
    ),
    "It names the one thing or state that it is for, and cannot be done to that twice.": (
        "/account/revoke /account/dismiss /account/sign-out",
        f"""/archive /reopen /notes/{{note_id}}/retract /catalogue/{{entry_id}}/remove /months/{{month}}/close
        /months/{{month}}/ready /skips/{{skip_id}}/stop {ONE}/death {ONE}/remove
        /sites/{{site_id}}/remove /house-rules/preset /casualties/{{character_id}}
        /event-table/events/{{event_key}}/switch /clocks/{{clock_id}}/remove /drops/{{drop_id}}/dismiss
        /map/paint /map/reveal /map/strokes/{{stroke_id}}/take-back /map/terrains/remove
        /hooks/{{hook_id}}/settle /hooks/{{hook_id}}/pass /treaties/{{treaty_id}}/annul
        {PETITION}/read {PETITION}/withdraw {PETITION}/release {TALK}/read""",
        f"""/effects/{{effect_id}}/end /gm/hidden /army/engines/load /army/offers/{{offer_id}}/accept
        /treaties/{{treaty_id}}/counter /treaties/{{treaty_id}}/withdraw
        /army/offers/{{offer_id}}/call-off {PROJECT}/pull-down /marches/{{march_id}}/call-off""",
    ),
}


def held():
    return {base + end: names.split() for base, ends in HELD.items() for end, names in ends.items()}


def free():
    return {
        base + end
        for groups in FREE.values()
        for base, ends in zip(HELD, groups, strict=True)
        for end in ends.split()
    }


def test_every_form_is_held_or_free(world):
    assert sorted([*held(), *free()]) == sorted(pages(world.web.app, "POST"))


def test_the_forms_on_the_pages_say_what_they_showed(world):
    reader, carried = Reader(world.web).join(world, world.gm), {}
    patterns = {route: re.compile(re.sub(r"{\w+}", "[^/]+", route) + "([?#].*)?") for route in held()}
    for page in page_answers().keys() - world.links.keys():
        if "." not in page:
            for form in reader.send("GET", addresses(world, page, {})[0]).forms:
                names = {
                    name.partition(":")[2] for name, _ in form["fields"] if name.startswith((SHOWN, EDITING))
                }
                for route, pattern in patterns.items():
                    if names and pattern.fullmatch(form["action"] or ""):
                        carried.setdefault(route, set()).update(names)
    assert len(carried) > 0.75 * len(patterns)
    assert {route: lacks for route, names in carried.items() if (lacks := set(held()[route]) - names)} == {}


def test_a_form_that_was_shown_something_else_changes_nothing(world):
    reader, wrong, table = Reader(world.web).join(world, world.gm), [], forms(world)
    world.gm.post(f"{world.path}/feed")
    invitation(world, world.robin)
    token, start = reader.open("/account").value("_token"), world.rows()
    for route, names in held().items():
        form = table[route]
        address = route.format(**world.ids | form.ids | form.first())
        before = world.rows()
        for name in names:
            other = {"month": "1", "heads": "{}"}.get(name, '"something else"')
            typed = {"_token": token, **fields(form.body or {}), **EDITS.get(route, {}), SHOWN + name: other}
            reply = world.web.send(reader.client, "POST", address, data=typed)
            if reply.status_code != 409 or world.rows() != before:
                wrong.append(f"{route}, {name}: {reply.status_code}")
                world.restore(before)
        if before != start:
            world.restore(start)
    assert not wrong, "\n".join(wrong)
