"""Who may make each call of the API, and a request that succeeds for them in a ``World``."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from domains.services.skips.running import NewSkip, start_skip
from domains.storage.queries.matching import first_matching
from domains.storage.tables.expeditions import ExpeditionAccountRow
from tests.guards.world import BAND, HERO, MILL, WEBHOOK, WHY
from tests.support.armies import shoot_at
from tests.support.characters import WEAKLING
from tests.support.coming import drops, move_a_clock_that_is_gone
from tests.support.map_pictures import pins, plain, saved
from tests.support.random_campaign import download
from tests.support.sites import outing
from tests.support.stances import give_stance, plant_conquest

PLAN = {"sequence": [{"focus": "growth"}]}
ROLES = ("nobody", "host", "outsider", "other player", "ruler", "gm")
OK = "2xx"
HOST = (401, OK, 403, 403, 403, 403)
ANY_TOKEN = (401, OK, OK, OK, OK, OK)
MEMBER = (401, 403, 404, OK, OK, OK)
RULER = (401, 403, 404, 403, OK, OK)
GM = (401, 403, 404, 403, 403, OK)
#: The same, where another player may not even learn that the thing exists.
RULER_IN_SECRET = (401, 403, 404, 404, OK, OK)


@dataclass
class Call:
    answers: tuple
    body: object = None
    #: Those that differ from the world's own.
    ids: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    #: What the GM must do first. It may return more ids.
    first: Callable = dict

    def send(self, world, name, client, **ids):
        method, path = world.routes[name]
        address = path.format(**world.ids | self.ids | ids)
        body = {"content": self.body}
        if not isinstance(self.body, bytes | None):
            # Not left to httpx, which cannot send half of a surrogate pair.
            body = {"content": json.dumps(self.body), "headers": {"Content-Type": "application/json"}}
        if client is None:
            return world.web.request(method, f"/api/v1{address}", params=self.query, **body)
        return client.raw(method, address, params=self.query, **body)


def clients(world):
    return dict(zip(ROLES, (None, world.host, world.outsider, world.sam, world.robin, world.gm), strict=True))


def calls(world):
    parts = (_campaign, _lore, _post, _month, _domain, _army, _war, _works, _characters, _encounters)
    parts += (_map,)
    parts += (_sites,)
    parts += (_gazette, _event_table, _treaties)
    parts += (_sieges,)
    parts += (_coming, _stances, _draws)
    return {name: call for part in parts for name, call in part(world).items()}


def _bare(answers, names):
    return {name: Call(answers) for name in names.split()}


def _step(client, method, path, body=None):
    def take():
        client.call(method, path, body)
        return {}

    return take


def _campaign(w):
    return {
        "create_campaign": Call(HOST, {"name": "The Fens"}),
        "import_campaign": Call(HOST, download(w)),
        "list_campaigns": Call(ANY_TOKEN),
        **_bare(MEMBER, "get_campaign list_players get_house_rules get_calendar create_feed export_roster"),
        **_bare(MEMBER, "list_notes read_chronicle export_chronicle list_campaign_events"),
        **_bare(MEMBER, "list_campaign_ledger export_campaign_history export_campaign_ledger"),
        **_bare(MEMBER, "export_campaign_events"),
        **_bare(GM, "download_archive archive_campaign remove_player get_webhook remove_webhook"),
        "reopen_campaign": Call(GM, first=_step(w.gm, "POST", f"{w.path}/archive")),
        "change_campaign": Call(GM, {"name": "The Wilds"}),
        "change_house_rules": Call(GM, {"rules": {"tax_per_head": 3}}),
        "change_calendar": Call(GM, {"first_year": 812}),
        "add_player": Call(GM, {"name": "Kit"}),
        "change_player": Call(GM, {"role": "gm"}),
        "replace_token": Call(RULER),
        "get_discord_bot": Call(HOST),
        **_bare(MEMBER, "make_discord_code list_discord_links"),
        "end_discord_link": Call(RULER),
        "get_direct_messages": Call(MEMBER),
        "set_direct_messages": Call(MEMBER, {"reports": False}),
        "set_webhook": Call(GM, {"url": WEBHOOK}),
        "import_roster": Call(GM, b"Name,SIZ\nHighmoor,3\n"),
        "write_note": Call(RULER, {"text": "Ravens", "visibility": "domain", "domain_id": w.ashford}),
        "retract_note": Call(RULER_IN_SECRET),
    }


def _lore(w):
    god, words = {"page_id": w.god}, {"text": "An old ford"}
    return {
        **_bare(MEMBER, "list_lore export_lore get_lore_page"),
        **{name: Call(MEMBER, query={"q": "ford"}) for name in ("search", "export_search")},
        "add_lore_page": Call(GM, {"name": "The Moon"}),
        "change_lore_page": Call(GM, {"name": "Sol", "kind": "god", "secret": False}, god),
        "remove_lore_page": Call(GM, ids=god),
        "write_lore": Call(RULER, words),
        "preview_lore": Call(MEMBER, words),
    }


def _map(_w):
    own = {"terrain": "glasswaste"}
    return {
        **_bare(MEMBER, "get_map export_map get_hex"),
        **_bare(GM, "remove_map take_back_stroke"),
        "edit_hex": Call(GM, {"name": "Ravens", "text": "Old", "gm_text": "Older", "rumour": "Gold"}),
        "paint_hexes": Call(GM, {"hexes": ["0101"], "terrain": "hills", "road": True}),
        "reveal_hexes": Call(GM, {"hexes": ["1010"], "state": "seen"}),
        "add_terrain": Call(GM, {"name": "ash", "ground": "rugged", "colour": "#555555"}),
        "change_terrain": Call(GM, own | {"name": "glass"}),
        "remove_terrain": Call(GM, own | {"becomes": "desert"}),
        "place_domain": Call(GM, {"hex": "0404"}),
        "import_map": Call(GM, b"Hex,Terrain,Name\n0101,forest,Ravenwood\n"),
        "generate_map": Call(GM, {"seed": "ravens", "columns": 8, "rows": 8}),
        "begin_blank_map": Call(GM, {"columns": 8, "rows": 8, "terrain": "hills"}),
        **_bare(MEMBER, "export_map_svg export_map_png get_map_tile"),
        **_bare(GM, "get_map_pictures remove_map_picture"),
        "upload_map_picture": Call(GM, saved(plain())),
        "fit_map_picture": Call(GM, pins()),
    }


def _sites(w):
    def undone():
        with w.web.server.database.writing() as db:
            first_matching(db, ExpeditionAccountRow, expedition_id=w.ids["expedition_id"]).undone = True
            db.commit()
        return {}

    return {
        **_bare(
            MEMBER, "list_sites export_sites get_site list_expeditions export_expeditions get_expedition"
        ),
        **_bare(GM, "remove_site take_back_expedition"),
        "add_site": Call(GM, {"name": "Cairn", "kind": "landmark", "hex": "0101"}),
        "change_site": Call(GM, {"name": "New Mill"}),
        "petition_for_hold": Call((401, 403, 404, OK, OK, 403), {"name": "Wrenhold", "hex": "0108"}),
        "found_hold": Call(GM, {}, ids={"petition_id": w.hold}),
        "preview_expedition": Call(GM, {"way": ["0303", "0403"]}),
        "record_expedition": Call(GM, outing()),
        "correct_expedition": Call(GM, outing()),
        "remove_expedition": Call(GM, first=undone),
    }


def _event_table(_w):
    event = {"title": "Ravens", "text": "They gather."}
    return {
        **_bare(GM, "list_table_events export_event_table get_table_event delete_table_event"),
        "add_table_event": Call(GM, event),
        "change_table_event": Call(GM, event),
        "switch_table_event": Call(GM, {"on": False}),
        "restore_stock_events": Call(GM, {"changed": True}),
        "import_event_table": Call(GM, b"Title,Text\nRavens,They gather.\n"),
    }


def _gazette(w):
    closed = {"month": w.ids["month"] - 1}

    def held():
        w.gm.patch(w.path, {"hold_gazettes": True})
        w.close()
        return {}

    return {
        **_bare(MEMBER, "list_gazettes export_gazettes export_gazettes_as_markdown get_story get_catch_up"),
        "get_gazette": Call(MEMBER, ids=closed),
        **{name: Call(GM, ids=closed) for name in ("get_gazette_draft", "restore_gazette")},
        "edit_gazette": Call(GM, {"headline": "Ravens", "text": "They gather."}, closed),
        "publish_gazettes": Call(GM, {"from_month": 1}, first=held),
        "note_visit": Call(MEMBER, {"caught_up": True}),
    }


def _coming(w):
    shown = {"clock_id": w.shown_clock}

    def dropped():
        move_a_clock_that_is_gone(w)
        w.close()
        return {"drop_id": drops(w)[0]["subject_id"]}

    return {
        **_bare(GM, "list_scheduled export_scheduled get_scheduled cancel_scheduled"),
        **_bare(GM, "export_clocks remove_clock"),
        "add_scheduled": Call(GM, {"month": 50, "text": "Ravens", "among": "all", "outcomes": [{"siz": 1}]}),
        "change_scheduled": Call(GM, {"month": 50, "text": "Ravens"}),
        "list_clocks": Call(MEMBER),
        "get_clock": Call(MEMBER, ids=shown),
        "add_clock": Call(GM, {"name": "War", "segments": 4, "shown": True}),
        "change_clock": Call(GM, {"name": "War"}),
        "move_clock": Call(GM, {"by": 1}),
        "strike_clock": Call(GM, first=_step(w.gm, "POST", w.address("move_clock"), {"by": 24})),
        "dismiss_drop": Call(GM, first=dropped),
    }


def _stances(w):
    def conquest():
        give_stance(w, w.unktar, "conqueror")
        return {"draw_id": plant_conquest(w, w.unktar, w.saltmarch)}

    return {
        **_bare(GM, "list_stances export_stances"),
        "set_stances": Call(GM, {"domain_ids": [w.unktar], "stance": "raider"}),
        "approve_march": Call(GM, first=conquest),
    }


def _draws(w):
    return {
        **_bare(GM, "list_draws export_draws get_draw veto_draw redraw_draw"),
        **_bare(GM, "list_hooks export_hooks let_hook_pass"),
        **_bare(MEMBER, "list_dilemmas export_dilemmas"),
        **_bare(RULER, "list_domain_dilemmas withdraw_answer"),
        "add_draw": Call(GM, {"domain_id": w.ashford, "key": w.drawable}),
        "swap_draw": Call(GM, {"key": w.drawable}),
        "edit_draw": Call(GM, {"key": "ravens", "title": "Ravens", "text": "They gather."}),
        "settle_hook": Call(GM, {"text": "Envoys", "outcomes": [{"money": 5}]}),
        "answer_dilemma": Call(RULER, {"option": 1}),
    }


def _post(w):
    words, player, writer = {"text": "Envoys"}, (401, 403, 404, 403, OK, 403), (401, 403, 404, 404, OK, 403)

    def claimed():
        w.player("Bea", role="gm").post(w.address("claim_petition"))
        return {}

    return {
        **_bare(MEMBER, "list_petitions export_petitions list_conversations export_letters mark_all_letters"),
        **_bare(RULER_IN_SECRET, "get_petition mark_petition get_conversation mark_conversation"),
        **_bare(GM, "release_petition set_letter_aside"),
        "petition_for_domain": Call(player, words),
        "write_petition": Call(player, words | {"domain_id": w.ashford}),
        "reply_in_petition": Call(writer, words),
        "withdraw_petition": Call(writer),
        "claim_petition": Call(GM, {"take_over": True}, first=claimed),
        "ask_back": Call(GM, words),
        "answer_petition": Call(GM, words | {"outcomes": [{"money": -200}]}),
        "take_back_answer": Call(GM, ids={"petition_id": w.answered}),
        "write_letter": Call(player, words | {"to": w.saltmarch}),
        "reply_to_letter": Call(RULER_IN_SECRET, words),
    }


def _treaties(w):
    oath = {"terms": {"fealty": {"liege": "proposer"}, "tribute": {"payer": "addressee", "percent": 5}}}
    return {
        **_bare(MEMBER, "list_treaties list_domain_treaties list_bonds export_treaties"),
        "get_treaty": Call(RULER_IN_SECRET),
        "propose_treaty": Call(RULER, {"with": w.unktar, "months": 6, "wording": "Kneel", **oath}),
        "answer_treaty": Call(RULER, {"agree": True}),
        "counter_treaty": Call(RULER, oath),
        "withdraw_treaty": Call(RULER, ids={"treaty_id": w.offered}),
        "break_treaty": Call(RULER, WHY, ids={"treaty_id": w.pact}),
        "annul_treaty": Call(GM, WHY),
    }


def _sieges(w):
    free = _step(w.gm, "DELETE", f"{w.path}/battles/{w.ids['battle_id']}")
    return {
        **_bare(MEMBER, "list_sieges export_sieges get_siege"),
        **_bare(RULER, "siege_odds take_back_siege_choice get_stores"),
        "choose_in_siege": Call(RULER, {"choice": "assault"}),
        "lay_in_stores": Call(RULER, {"points": 1}),
        "set_siege_supplies": Call(GM, {"supplies": 2, **WHY}),
        "fight_at_siege": Call(GM, {"fight": "sally"}, first=free),
    }


def _month(w):
    closed, undo = {"month": w.ids["month"] - 1}, {**WHY, "confirm": True}
    timed = _step(w.gm, "PATCH", f"{w.path}/schedule", {"schedule": "0 18 * * 0"})

    def skipped():
        return {"skip_id": w.made(f"{w.path}/skips", {"months": 1})}

    def skipping():
        return {"skip_id": start_skip(w.web.server.operator(), w.id, NewSkip(months=2)).id}

    return {
        **_bare(MEMBER, "get_dice list_orders list_plans list_skips get_skip"),
        **_bare(RULER, "get_order withdraw_order list_options get_plan withdraw_plan"),
        **_bare(GM, "close_month pause_campaign get_desk export_desk get_digest export_digest"),
        "resume_campaign": Call(GM, first=_step(w.gm, "POST", f"{w.path}/pause")),
        "change_schedule": Call(GM, {"schedule": "0 18 * * 0"}),
        "extend_deadline": Call(GM, {"days": 1}, first=timed),
        "give_order": Call(RULER, {"focus": "growth"}),
        "set_ready": Call(MEMBER, {"ready": True}),
        "set_plan": Call(RULER, PLAN),
        "set_plans": Call(GM, {"domain_ids": [w.ashford], "plan": PLAN}),
        "get_forecast": Call(RULER, query={"months": 2}),
        "try_plan": Call(RULER, {"plan": PLAN, "months": 2}),
        "get_advice": Call(RULER, query={"months": 2}),
        "skip_months": Call(GM, {"months": 2}),
        "stop_skip": Call(GM, first=skipping),
        "preview_undo": Call(GM, ids=closed),
        "undo_month": Call(GM, undo, closed),
        "preview_skip_undo": Call(GM, first=skipped),
        "undo_skip": Call(GM, undo, first=skipped),
    }


def _domain(w):
    effect = {"name": "Drought", "months": 2, "growth_roll": -1}
    return {
        **_bare(MEMBER, "list_domains get_domain list_domain_events"),
        **_bare(RULER, "list_effects list_history list_domain_ledger"),
        **_bare(RULER, "export_domain_history export_domain_ledger export_domain_events"),
        **_bare(GM, "end_effect list_campaign_effects"),
        "get_report": Call(RULER, ids={"month": 1}),
        "create_domain": Call(GM, {"name": "Highmoor", "siz": 3}),
        "correct_domain": Call(GM, {"siz": 6, **WHY}),
        "grant_money": Call(GM, {"amount": 5, **WHY}),
        "make_happen": Call(GM, {"outcomes": [{"money": -5}, {"news": {"text": "Ravens"}}], **WHY}),
        "preview_happening": Call(GM, {"outcomes": [{"siz": 1}, {"revolt": {"share": 0.1}}]}),
        "send_money": Call(RULER, {"to": w.saltmarch, "amount": 5}),
        "add_effect": Call(GM, effect),
        "add_effects": Call(GM, {**effect, "domain_ids": [w.ashford]}),
    }


def _army(w):
    cannon, decree = {"engine": "cannon", "count": 1}, {"name": "Ogres", "count": 3, **WHY}
    return {
        **_bare(MEMBER, "get_armoury export_campaign_units"),
        **_bare(RULER, "get_army export_domain_units accept_offer call_off_offer"),
        "offer_troops": Call(RULER, {"to": w.saltmarch, "unit_id": w.spare}),
        "rename_unit": Call(RULER, {"name": "Pikes"}),
        "equip_unit": Call(RULER, {"kit": ["sword"]}),
        "split_unit": Call(RULER, {"name": "Scouts", "count": 2}),
        "merge_units": Call(RULER, {"unit_ids": [w.spare]}),
        "disband_unit": Call(RULER, {"count": 1}),
        "set_training": Call(RULER, {"everyone": True}),
        "buy_engines": Call(RULER, cannon),
        "sell_engines": Call(RULER, cannon),
        "scrap_engines": Call(RULER, cannon),
        "load_engines": Call(RULER, {"engine": "cannon", "bombs": False}),
        "make_unit": Call(GM, decree),
        "replace_unit": Call(GM, decree),
        "remove_unit": Call(GM, WHY),
        "set_engines": Call(GM, cannon | WHY),
        "set_wall": Call(GM, {"wall": {"material": "stone"}, **WHY}),
    }


def _war(w):
    raid = {"attacker": {"troops": BAND}, "defender": {"domain_id": w.ashford}}
    peace = _step(w.gm, "DELETE", f"{w.path}/battles/{w.ids['battle_id']}")
    return {
        **_bare(MEMBER, "list_battles export_battles list_campaign_marches export_marches list_exiles"),
        **_bare(RULER, "list_marches call_off_march"),
        "fight_revolt": Call(RULER, first=peace),
        **_bare(RULER_IN_SECRET, "get_battle get_battle_report read_battle_aloud"),
        **_bare(GM, "finish_battle abandon_battle"),
        "get_battle_odds": Call(ANY_TOKEN, {"attacker": BAND, "defender": BAND, "trials": 5}),
        "get_matchup_odds": Call(RULER, {**raid, "trials": 5}),
        "get_revolt_odds": Call(RULER, {"trials": 5}),
        "start_battle": Call(GM, raid, first=peace),
        "play_battle_round": Call(GM, {}),
        "settle_battle": Call(GM, {"winner": "attacker", **WHY}),
        "list_casualties": Call(GM),
        "decide_fate": Call(GM, {"dies": True, **WHY}, first=lambda: _slay_a_commander(w)),
        "settle_revolt": Call(GM, {"outcome": "put_down", **WHY}),
        "order_march": Call(RULER, {"target_id": w.unktar, "aim": "raid", "unit_ids": [w.spare]}),
        "preview_march": Call(RULER, {"target_id": w.saltmarch, "aim": "raid", "unit_ids": [w.spare]}),
        "find_route": Call(MEMBER, query={"from": "0303", "to": "0603"}),
        "measure_way": Call(MEMBER, {"hexes": ["0303", "0403"]}),
        **_bare(MEMBER, "list_sightings export_sightings"),
        "answer_march": Call(GM, {"agree": True}),
    }


def _slay_a_commander(w):
    commander = w.characters.command(w.saltmarch, "Marshal", WEAKLING)
    shoot_at(w, w.saltmarch, commander)
    return {"character_id": commander}


def _works(w):
    tower, built = {"structure": "tower"}, {"project_id": w.keep}
    return {
        **_bare(MEMBER, "get_catalogue export_campaign_projects get_buildings export_buildings"),
        "change_building": Call(GM, {"structure": "abbey", "income": 5}),
        **_bare(RULER, "export_domain_projects get_works list_projects get_project cancel_project"),
        "add_catalogue_entry": Call(GM, MILL | {"name": "Forge"}),
        "replace_catalogue_entry": Call(GM, MILL),
        "remove_catalogue_entry": Call(GM),
        "quote_project": Call(RULER, tower),
        "start_project": Call(RULER, tower),
        "change_project": Call(RULER, {"name": "The Needle"}),
        "requeue_project": Call(RULER, {"after": None}),
        "pull_down_structure": Call(RULER, WHY, built),
        "set_structure_yield": Call(GM, {"income": 5, **WHY}, built),
        "grant_structure": Call(GM, tower | WHY),
    }


def _characters(w):
    enlistment = {"domain_id": w.ashford}
    contest = {"first": {"character_id": w.ada}, "second": {"character_id": w.cora}}
    return {
        **_bare(MEMBER, "list_systems get_system list_characters export_characters get_character"),
        **_bare(RULER, "list_character_log get_throne"),
        "change_systems": Call(GM, {"physical_dice": True}),
        "roll_exchange": Call(MEMBER, {"blow": {"attack": 8, "defense": 6, "armor": 0}}),
        "create_character": Call(MEMBER, {"name": "Edda"}),
        "edit_character": Call(GM, {"name": "Adela", **WHY}),
        "mend_character": Call(
            RULER,
            {"name": "Adela", "sheet": {"notes": "Left-handed"}},
            first=_step(w.gm, "PATCH", w.characters.path(w.ada), {"approved": False, **WHY}),
        ),
        "remove_character": Call(GM),
        "roll_check": Call(RULER, {}),
        "get_check_odds": Call(RULER, {}),
        "roll_opposed_check": Call(RULER, contest),
        "buy_gear": Call(RULER, {"purchase": {"items": ["longbow"]}}),
        "take_rest": Call(RULER, {}),
        "advance_character": Call(RULER, {"advance": {"feature": "brawler"}}),
        "declare_dead": Call(GM, WHY),
        "move_purse_money": Call(RULER, {"domain_id": w.ashford, "amount": 5}),
        "enlist_character": Call(RULER, enlistment),
        "discharge_character": Call(
            RULER, first=_step(w.gm, "PUT", w.characters.path(w.ada, "/army"), enlistment)
        ),
        "set_throne": Call(RULER, {"ruler_id": w.ada}),
    }


def _encounters(w):
    hero, ada = {"sheet": HERO | {"hp": 5}}, {"character_id": w.ada}
    finish = _step(w.gm, "POST", f"{w.characters.fights}/{w.ids['encounter_id']}/finish")
    return {
        **_bare(MEMBER, "list_encounters export_encounters get_encounter"),
        **_bare(GM, "play_npcs finish_encounter set_encounter_aside"),
        "start_encounter": Call(GM, {"attackers": [ada], "defenders": [hero]}),
        "declare_action": Call(RULER, {"actor": w.bram}),
        "apply_encounter": Call(GM, first=finish),
        "get_roll_odds": Call(ANY_TOKEN, {"system": "itdr", "score": 12}),
        "get_damage_odds": Call(ANY_TOKEN, {"attacker": hero, "defender": hero, "system": "itdr"}),
        "get_duel_odds": Call(
            ANY_TOKEN, {"attackers": [hero], "defenders": [hero], "system": "itdr", "trials": 5}
        ),
    }
