"""Who may open each page and send each form, and what to type so that it succeeds for them in a ``World``.

A form that does the work of an API call has that call's answers, first step and body.
"""

from dataclasses import replace

from tests.guards.calls import GM, HOST, MEMBER, OK, RULER, RULER_IN_SECRET, Call, calls
from tests.guards.world import BAND, HERO, WHY

ANYBODY = (OK,) * 6
SIGNED_IN = (401, OK, OK, OK, OK, OK)
#: Nobody has two seats in one campaign.
NEWCOMER = (OK, OK, OK, 409, 409, 409)
PLAN = {"kind": "sequence", "sequence": [{"order": "Growth"}]}
CAMPAIGN = "/campaigns/{campaign_id}"
DOMAIN = CAMPAIGN + "/domains/{domain_id}"


def _under(base, ends):
    """A dot is the base itself."""
    return [base + end.removeprefix(".") for end in ends.split()]


def page_answers():
    answers = {
        ANYBODY: _under("", "/docs /healthz /openapi.json /feeds/{secret}.ics"),
        NEWCOMER: ["/join/{secret}"],
        SIGNED_IN: ["/", "/account"],
        HOST: ["/new-campaign"],
        MEMBER: _under(
            CAMPAIGN,
            """. /domains /domain-choices /events /chronicle /chronicle.md /notes /downloads /dice
            /months/{month}/dice.json /history.csv /ledger.csv /events.csv /roster.csv /army/units.csv
            /buildings /buildings.csv
            /construction/projects.csv /house-rules /calendar /reminders /skips /skips/{skip_id} /battles
            /discord
            /battles.csv /marches /sightings.csv /war-room /characters /characters.csv
            /characters/{character_id} /marches.csv
            /characters/new/{system} /duel /characters/odds/{system} /characters/tables/{system} /encounters
            /encounters.csv /encounters/{encounter_id}""",
        )
        + _under(DOMAIN, ". /events"),
        RULER: _under(
            DOMAIN,
            """/army /army/units.csv /army/units/{unit_id} /court /construction /construction/projects.csv
            /construction/catalogue /construction/new /construction/projects/{project_id} /downloads
            /history /history.csv /ledger.csv /events.csv /levy /effects /forecast /forecast/advice /plan
            /reports /treasury /marches /revolts/{revolt_id}/odds""",
        )
        + _under(CAMPAIGN, "/characters/{character_id}/mend"),
        RULER_IN_SECRET: _under(CAMPAIGN, "/battles/{battle_id} /battles/{battle_id}/report.txt"),
        GM: _under(
            CAMPAIGN,
            """/archive.zip /catalogue /catalogue/{entry_id} /characters/{character_id}/edit
            /encounters/new/{system} /months/{month}/close /new-domain /players /players/{member_id}
            /casualties /settings /effects /plans /import /undo /desk.csv /digest /digest.csv""",
        )
        + _under(DOMAIN, "/army/new /gm"),
    }
    answers[MEMBER] += _under(CAMPAIGN, "/lore /lore.csv /lore/{page_id} /search /search.csv")
    answers[MEMBER].append(DOMAIN + "/lore")
    answers[RULER].append(CAMPAIGN + "/lore/{page_id}/texts/{readers}")
    answers[GM].append(CAMPAIGN + "/lore/new")
    answers[GM] += _under(CAMPAIGN + "/event-table", ". ..csv /new /import /events/{event_key}")
    answers[MEMBER] += _under(CAMPAIGN, "/gazette /gazette.md /gazette.csv /story")
    answers[GM].append(CAMPAIGN + "/gazette/edit")
    answers[MEMBER] += _under(CAMPAIGN, "/petitions /petitions.csv /letters /letters.csv /letters/new")
    answers[RULER_IN_SECRET] += _under(CAMPAIGN, "/petitions/{petition_id} /letters/{conversation_id}")
    answers[MEMBER] += _under(CAMPAIGN, "/treaties /treaties.csv /treaties/list /treaties/new")
    answers[RULER_IN_SECRET].append(CAMPAIGN + "/treaties/{treaty_id}")
    answers[MEMBER] += _under(CAMPAIGN, "/sieges /sieges.csv /sieges/{siege_id}")
    answers[GM] += _under(CAMPAIGN, "/coming /scheduled.csv /clocks.csv")
    answers[GM] += _under(CAMPAIGN, "/draws /draws.csv /draws/{draw_id} /hooks /hooks.csv")
    answers[GM] += _under(CAMPAIGN, "/stances /stances.csv")
    answers[MEMBER] += _under(CAMPAIGN, "/dilemmas /dilemmas.csv")
    answers[MEMBER] += _under(CAMPAIGN, "/map /map/chart.json /map.csv")
    answers[MEMBER] += _under(CAMPAIGN, "/map.svg /map.png /map/tile.webp")
    answers[GM] += _under(CAMPAIGN, "/map/picture /map/picture.jpg /map/new /map/import")
    answers[MEMBER] += _under(CAMPAIGN + "/sites", ". ..csv /{site_id}")
    answers[GM] += _under(CAMPAIGN + "/sites", "/new /{site_id}/edit /{site_id}/march")
    answers[MEMBER] += _under(CAMPAIGN + "/expeditions", ". ..csv /{expedition_id}")
    answers[GM] += _under(CAMPAIGN + "/expeditions", "/new /{expedition_id}/edit")
    return {route: who for who, routes in answers.items() for route in routes}


def fields(value, name=""):
    """A body as a form holds it."""
    if isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: v for key, part in parts for k, v in fields(part, f"{name}.{key}".lstrip(".")).items()}
    return {name: str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)}


def forms(world):
    api = calls(world)

    def like(name, body=None, **changes):
        return replace(api[name], **changes) if body is None else replace(api[name], body=body, **changes)

    parts = (("", _account), (CAMPAIGN, _campaign), (CAMPAIGN, _war), (CAMPAIGN, _people), (DOMAIN, _domain))
    parts += ((CAMPAIGN, _post), (CAMPAIGN, _treaties))
    parts += ((CAMPAIGN + "/map/picture", _map_picture), (CAMPAIGN + "/map", _new_map))
    parts += ((CAMPAIGN + "/map", _map_page),)
    parts += ((CAMPAIGN, _sieges),)
    parts += ((CAMPAIGN, _sites),)
    parts += ((CAMPAIGN, _coming), (CAMPAIGN, _stances), (CAMPAIGN, _draws))
    return {
        base + end: api[each] if isinstance(each, str) else each
        for base, part in parts
        for end, each in part(world, like).items()
    }


def _account(w, like):
    return {
        "/join/{secret}": Call(NEWCOMER),
        "/account/name": Call(SIGNED_IN, {"name": "Kit"}),
        "/account/devices": Call(SIGNED_IN),
        "/account/tokens": Call(SIGNED_IN, {"label": "A bot"}),
        "/account/revoke": Call(SIGNED_IN),
        "/account/dismiss": Call(SIGNED_IN),
        "/account/sign-out": Call(SIGNED_IN),
        "/new-campaign": "create_campaign",
        "/archives/import": "import_campaign",
    }


def _coming(_w, like):
    event, clock = "/scheduled/{scheduled_id}", "/clocks/{clock_id}"
    return {
        "/scheduled": "add_scheduled",
        event: "change_scheduled",
        f"{event}/cancel": "cancel_scheduled",
        "/clocks": "add_clock",
        clock: "change_clock",
        **{f"{clock}/{verb}": f"{verb}_clock" for verb in ("move", "strike", "remove")},
        f"{clock}/restart": like("change_clock", {}),
        "/drops/{drop_id}/dismiss": "dismiss_drop",
    }


def _new_map(_w, like):
    size = {"columns": 8, "rows": 8, "step": "use"}
    return {
        "/import": "import_map",
        "/generate": like("generate_map", size | {"seed": "ravens"}),
        "/blank": like("begin_blank_map", size),
        "/remove": "remove_map",
    }


def _map_page(w, like):
    return {
        "/paint": like("paint_hexes", {"hexes": "0101 0102", "terrain": "hills"}),
        "/reveal": like("reveal_hexes", {"hexes": "1010", "state": "seen"}),
        "/strokes/{stroke_id}/take-back": "take_back_stroke",
        "/hexes/{hex_name}": "edit_hex",
        "/place": like("place_domain", {"domain_id": w.ashford, "hex": "0404"}),
        "/sites/{site_id}/move": like("change_site", {"hex": "0404"}),
        "/terrains": "add_terrain",
        "/terrains/change": "change_terrain",
        "/terrains/remove": "remove_terrain",
    }


def _sites(w, like):
    one, typed = "/expeditions/{expedition_id}", {"title": "South", "way": "0303 0304", "others": "Ada"}
    return {
        "/sites": "add_site",
        "/sites/{site_id}/edit": "change_site",
        "/sites/{site_id}/remove": "remove_site",
        "/holds": "petition_for_hold",
        "/petitions/{petition_id}/found": "found_hold",
        "/expeditions": like("record_expedition", typed),
        "/expeditions/new/trace": like("preview_expedition", typed | {"_back": f"{w.path}/expeditions/new"}),
        f"{one}/edit": like("correct_expedition", typed),
        f"{one}/take-back": "take_back_expedition",
        f"{one}/remove": "remove_expedition",
    }


def _map_picture(_w, _like):
    return {
        "/import": "upload_map_picture",
        "/preview": "fit_map_picture",
        "/grid": "fit_map_picture",
        "/remove": "remove_map_picture",
    }


def _stances(w, _like):
    return {
        "/stances": "set_stances",
        "/draws/{draw_id}/approve": "approve_march",
        "/domains/{domain_id}/gm/stance": Call(GM, {"stance": "raider"}, ids={"domain_id": w.unktar}),
    }


def _draws(_w, _like):
    draw, dilemma = "/draws/{draw_id}", "/domains/{domain_id}/dilemmas/{dilemma_id}"
    return {
        "/draws": "add_draw",
        draw: "edit_draw",
        **{f"{draw}/{verb}": f"{verb}_draw" for verb in ("veto", "redraw", "swap")},
        "/hooks/{hook_id}/settle": "settle_hook",
        "/hooks/{hook_id}/pass": "let_hook_pass",
        dilemma: "answer_dilemma",
        f"{dilemma}/withdraw": "withdraw_answer",
    }


def _post(w, like):
    petition, talk = "/petitions/{petition_id}", "/letters/{conversation_id}"
    return {
        "/petitions": "write_petition",
        **{f"{petition}/{verb}": f"{verb}_petition" for verb in ("withdraw", "claim", "release", "answer")},
        f"{petition}/read": "mark_petition",
        f"{petition}/reply": "reply_in_petition",
        f"{petition}/ask": "ask_back",
        f"{petition}/take-back": "take_back_answer",
        "/letters": like("write_letter", {"domain_id": w.ashford, "to": w.saltmarch, "text": "Envoys"}),
        "/letters-read": "mark_all_letters",
        f"{talk}/read": "mark_conversation",
        f"{talk}/reply": "reply_to_letter",
        f"{talk}/set-aside": "set_letter_aside",
    }


def _treaties(w, like):
    own, terms = "/domains/{domain_id}/treaties/{treaty_id}", {"bond": "liege", "payer": "they", "amount": 5}
    return {
        "/treaties": like("propose_treaty", {"domain_id": w.ashford, "with": w.unktar, **terms}),
        "/treaties/{treaty_id}/annul": "annul_treaty",
        f"{own}/counter": like("counter_treaty", terms),
        **{f"{own}/{verb}": f"{verb}_treaty" for verb in ("answer", "withdraw", "break")},
    }


def _sieges(_w, _like):
    return {
        "/sieges/{siege_id}/supplies": "set_siege_supplies",
        "/sieges/{siege_id}/battles": "fight_at_siege",
        "/domains/{domain_id}/sieges/{siege_id}/choice": "choose_in_siege",
        "/domains/{domain_id}/sieges/{siege_id}/choice/withdraw": "take_back_siege_choice",
        "/domains/{domain_id}/stores": "lay_in_stores",
    }


def _campaign(w, like):
    forge = {"name": "Forge", "crewed": {"prices": [{"key": "wood", "value": 9}]}}
    return {
        "/archive": "archive_campaign",
        "/reopen": "reopen_campaign",
        "/notes": "write_note",
        "/notes/{note_id}/retract": "retract_note",
        "/gazette/{month}/edit": "edit_gazette",
        "/gazette/{month}/restore": "restore_gazette",
        "/gazette/publish": "publish_gazettes",
        "/visits": "note_visit",
        "/event-table/new": "add_table_event",
        "/event-table/events/{event_key}": "change_table_event",
        "/event-table/events/{event_key}/switch": "switch_table_event",
        "/event-table/events/{event_key}/delete": "delete_table_event",
        "/event-table/restore": "restore_stock_events",
        "/event-table/import": "import_event_table",
        "/lore/new": "add_lore_page",
        "/lore/{page_id}/change": "change_lore_page",
        "/lore/{page_id}/remove": "remove_lore_page",
        "/lore/{page_id}/texts/{readers}": "write_lore",
        "/lore/{page_id}/texts/{readers}/preview": "write_lore",
        "/catalogue": like("add_catalogue_entry", forge),
        "/catalogue/{entry_id}": like("replace_catalogue_entry", forge),
        "/buildings": "change_building",
        "/catalogue/{entry_id}/remove": "remove_catalogue_entry",
        "/months/{month}/close": "close_month",
        "/months/{month}/ready": "set_ready",
        "/months/{month}/undo": "undo_month",
        "/clock/pause": "pause_campaign",
        "/clock/resume": "resume_campaign",
        "/clock/extend": "extend_deadline",
        "/clock/deadline": Call(GM, {"deadline": "2027-02-01T18:00"}),
        "/clock/no-deadline": Call(GM),
        "/new-domain": "create_domain",
        "/players": "add_player",
        "/players/{member_id}": like("change_player", {"name": "Robin", "role": "gm"}),
        "/players/{member_id}/invite": Call(GM),
        "/players/{member_id}/withdraw": Call(GM),
        "/players/{member_id}/token": "replace_token",
        "/players/{member_id}/remove": "remove_player",
        "/players/{member_id}/view-as": Call(GM),
        # It only clears a cookie.
        "/own-view": Call(SIGNED_IN),
        "/settings": "change_campaign",
        "/settings/schedule": "change_schedule",
        "/house-rules": "change_house_rules",
        "/house-rules/preset": like("change_house_rules", {"preset": "frontier"}),
        "/calendar": "change_calendar",
        "/discord/code": "make_discord_code",
        "/discord/links/{member_id}/end": "end_discord_link",
        "/reminders/discord": "set_webhook",
        "/reminders/direct": "set_direct_messages",
        "/reminders/discord/remove": "remove_webhook",
        # The other player has an address already, which a form that showed none does not replace.
        "/reminders/feed": Call((401, 403, 404, 409, OK, OK), {"_shown:feed_mark": '""'}),
        "/effects": "add_effects",
        "/outcomes/edit": Call(GM, {"_add": "outcomes.999.money"}),
        "/outcomes/preview": Call(GM, {"outcomes": [{"news": {"text": "Ravens"}}]}),
        "/plans": like("set_plans", PLAN | {"domain_ids": [w.ashford]}),
        "/import": "import_roster",
        "/skips": "skip_months",
        "/skips/{skip_id}/stop": "stop_skip",
        "/skips/{skip_id}/undo": "undo_skip",
    }


def _war(w, like):
    raid = {"attacker": {"units": BAND}, "defender_id": w.ashford}
    return {
        "/war-room": like("get_matchup_odds", raid | {"trials": 5}),
        "/battles": like("start_battle", raid),
        "/battles/{battle_id}/rounds": "play_battle_round",
        "/battles/{battle_id}/dice": "play_battle_round",
        "/battles/{battle_id}/retreat": like("play_battle_round", {"side": "attacker"}),
        "/battles/{battle_id}/finish": "finish_battle",
        "/battles/{battle_id}/settle": "settle_battle",
        "/battles/{battle_id}/abandon": "abandon_battle",
        "/casualties/{character_id}": "decide_fate",
    }


def _people(w, like):
    one, fight = "/characters/{character_id}", "/encounters/{encounter_id}"
    stranger = {"who": "sheet", "sheet": {"hp": 5}}
    duel = {"attackers": [stranger], "defenders": [stranger], "terms": {"trials": 5}}
    return {
        "/characters/systems/settings": "change_systems",
        "/characters/new/{system}": like("create_character", {"character": {"name": "Edda"}}),
        "/characters/odds/{system}/roll": like("get_roll_odds", {"odds": {"score": 12}}, answers=MEMBER),
        "/characters/odds/{system}/exchange": like(
            "roll_exchange", {"odds": {"attack": 8, "defense": 6}}, ids={"system": "deadly_weapons"}
        ),
        "/characters/odds/{system}/fight": like("get_duel_odds", duel, answers=MEMBER),
        f"{one}/army": "enlist_character",
        f"{one}/army/leave": "discharge_character",
        f"{one}/purse": "move_purse_money",
        f"{one}/edit": like("edit_character", {"character": {"name": "Adela", **WHY}, "sheet": HERO}),
        f"{one}/mend": like("mend_character", {"character": {"name": "Adela"}, "sheet": HERO}),
        f"{one}/approve": Call(GM),
        f"{one}/death": "declare_dead",
        f"{one}/remove": "remove_character",
        f"{one}/checks": "roll_check",
        f"{one}/odds": "get_check_odds",
        f"{one}/opposed": like("roll_opposed_check", {"rival": {"character_id": w.cora}}),
        f"{one}/rests": "take_rest",
        f"{one}/advances": "advance_character",
        f"{one}/purchases": "buy_gear",
        "/encounters/new/{system}/switch": Call(GM, {"to": "rex"}),
        "/encounters/new/{system}": like("start_encounter", duel),
        "/encounters/new/{system}/odds": like("start_encounter", duel),
        f"{fight}/actions": "declare_action",
        f"{fight}/npc-actions": "play_npcs",
        f"{fight}/finish": "finish_encounter",
        f"{fight}/apply": "apply_encounter",
        f"{fight}/set-aside": "set_encounter_aside",
    }


def _domain(w, like):
    unit, project = "/army/units/{unit_id}", "/construction/projects/{project_id}"
    return {
        "/orders/{month}": "give_order",
        "/orders/{month}/withdraw": "withdraw_order",
        "/plan": like("set_plan", PLAN),
        "/plan/try": like("try_plan", PLAN | {"months": 2}),
        "/plan/steward": like("set_plan", {"steward": "wealth"}),
        "/plan/withdraw": "withdraw_plan",
        "/forecast": like("get_forecast", {"months": 2}),
        "/forecast/advice": like("get_advice", {"months": 2}),
        "/forecast/advice/{month}": "give_order",
        "/effects/{effect_id}/end": "end_effect",
        "/treasury/send": "send_money",
        "/gm/correct": "correct_domain",
        "/gm/rulers": like("correct_domain", {"player_ids": [w.sam.id], **WHY}),
        "/gm/status": like("correct_domain", {"status": "retired", **WHY}),
        "/gm/hidden": like("correct_domain", {"hidden": True, **WHY}),
        "/gm/known-to": like("correct_domain", {"known_to": [w.sam.id], **WHY}),
        "/gm/hex": "place_domain",
        "/gm/outcomes": "make_happen",
        "/court/throne": "set_throne",
        "/court/army": like("enlist_character", {"character_id": w.ada}),
        "/army/new": "make_unit",
        "/army/training": "set_training",
        "/army/wall": "set_wall",
        "/army/engines": "set_engines",
        **{f"/army/engines/{verb}": f"{verb}_engines" for verb in ("buy", "sell", "scrap", "load")},
        "/army/offers": like("offer_troops", {"to": w.saltmarch, "unit_id": w.spare, "count": 10}),
        "/army/offers/{offer_id}/accept": "accept_offer",
        "/army/offers/{offer_id}/call-off": "call_off_offer",
        f"{unit}/name": "rename_unit",
        f"{unit}/kit": "equip_unit",
        f"{unit}/merge": "merge_units",
        **{f"{unit}/{verb}": f"{verb}_unit" for verb in ("split", "disband", "replace", "remove")},
        "/construction/start": "start_project",
        "/construction/grant": "grant_structure",
        f"{project}/change": "change_project",
        f"{project}/queue": "requeue_project",
        f"{project}/cancel": "cancel_project",
        f"{project}/pull-down": "pull_down_structure",
        f"{project}/yield": "set_structure_yield",
        "/marches": "order_march",
        "/marches/route": "preview_march",
        "/marches/{march_id}/answer": "answer_march",
        "/marches/{march_id}/call-off": "call_off_march",
        "/revolts/{revolt_id}/odds": "get_revolt_odds",
        "/revolts/{revolt_id}/fight": "fight_revolt",
        "/revolts/{revolt_id}/settle": "settle_revolt",
    }
