"""Whole campaigns of any orders in any order.

MARGRAVE_TEST_CAMPAIGNS sets how many are played, and MARGRAVE_TEST_STEPS how long each may be.
"""

import hashlib
import os
import random
import secrets
from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import select

from domains.rules.dice.published import PublishedDice, discrepancies
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.revolts import REBELS_ID
from domains.storage.queries.domains import domains_by_id, load_domains, of_campaign
from domains.storage.tables import all_tables
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import MonthRow
from domains.storage.tables.journal import LineRow
from tests.guards.calls import OK, ROLES, calls
from tests.guards.world import World
from tests.support.cast import Table
from tests.support.heads import assert_heads_balance
from tests.support.random_campaign import NUMBERING, arrive, download, exports, game, stored
from tests.support.warring_campaign import WarringCampaign
from tests.support.witness import Witness

CAMPAIGNS = int(os.environ.get("MARGRAVE_TEST_CAMPAIGNS", 6))
STEPS = int(os.environ.get("MARGRAVE_TEST_STEPS", 12))
SEEDS = st.integers(0, 2**32)
UNDO = {"reason": "A slip", "confirm": True}
#: Calls that only compute, or that arrange the table and not the game. Any other is a kind of order.
NO_ORDERS = """
    get_battle_odds get_check_odds get_damage_odds get_duel_odds get_matchup_odds get_revolt_odds
    preview_happening preview_march measure_way
    get_roll_odds quote_project try_plan import_campaign import_roster archive_campaign reopen_campaign
    change_campaign change_calendar change_systems change_schedule extend_deadline pause_campaign
    resume_campaign stop_skip change_player remove_player replace_token create_feed set_webhook remove_webhook
    preview_lore import_event_table preview_expedition remove_expedition make_discord_code
    end_discord_link set_direct_messages
"""


#: What the set war must come to, whatever the dice.
OF_THE_WAR = {
    *("sieges.began", "sieges.hungered", "sieges.fought", "allies.encamped", "allies.moved_in"),
    *("treaties.bought", "battles.conquered", "allies.exiled", "revolts.garrisoned"),
}


def empty(server):
    with server.database.writing() as db:
        for table in reversed(all_tables().sorted_tables):
            db.connection().execute(table.delete())
        db.commit()


class WholeCampaign(RuleBasedStateMachine):
    def __init__(self, web, elsewhere, monkeypatch):
        super().__init__()
        self.web, self.elsewhere, self.monkeypatch, self.table = web, elsewhere, monkeypatch, None

    @initialize(seed=SEEDS, preset=st.sampled_from(["frontier", "book"]))
    def begin(self, seed, preset):
        self.found(seed, preset)
        self.eventful.act()

    def follow(self, seed):
        """Ids and dice follow from the seed, so a failure comes again. That needs a database without them."""
        self.monkeypatch.setattr(secrets, "token_bytes", random.Random(seed).randbytes)

    def found(self, seed, preset):
        empty(self.web.server)
        self.follow(seed)
        self.table = Table(self.web, preset=preset)
        self.eventful, self.gm, self.path = WarringCampaign(self.table, seed), self.table.gm, self.table.path
        #: For each close and skip that stands: its address, and the game just before it.
        self.past = []

    @rule(
        deeds=st.lists(
            st.tuples(st.sampled_from(WarringCampaign.names()), st.integers(0, 4)), min_size=6, max_size=12
        )
    )
    def give_orders(self, deeds):
        for name, place in deeds:
            getattr(self.eventful, name)(self.eventful.domains[place])

    @rule(name=st.sampled_from(WarringCampaign.drills()), place=st.integers(0, 4))
    def drill(self, name, place):
        getattr(self.eventful, name)(self.eventful.domains[place])

    @rule(place=st.integers(0, 4), fight=st.booleans())
    def face_a_revolt(self, place, fight):
        self.eventful.stir_up(self.eventful.domains[place], "auto" if fight else "gm")
        self.close()
        self.eventful.answer_rebels(self.eventful.domains[place], fight)

    @rule(seed=SEEDS)
    def play_a_busy_month(self, seed):
        self.eventful.random.seed(seed)
        self.eventful.act()
        self.close()

    @rule(place=st.integers(0, 4))
    def go_to_war(self, place):
        self.eventful.open_a_war(place)
        self.close()
        self.eventful.choose_in_sieges()

    @rule()
    def close_beside_a_copy(self):
        """An archive that is imported elsewhere, and given the same dice, plays the month in the same way."""
        self.eventful.end_battles()
        here, key, seed = self.web.server, (self.table.id, self.table.month), secrets.token_bytes(8)
        archive = download(self.table)
        empty(self.elsewhere)
        self.web.web.serve(self.elsewhere)
        try:
            gm, path = arrive(self.table.host, archive)
            with here.database.reading() as ours, self.elsewhere.database.writing() as theirs:
                month, copy = (db.get_one(MonthRow, key) for db in (ours, theirs))
                copy.seed, copy.gm_seed = month.seed, month.gm_seed
                theirs.commit()
            self.follow(seed)
            gm.post(f"{path}/months/{key[1]}/close")
        finally:
            self.web.web.serve(here)
        self.follow(seed)
        self.close()
        assert self.outcome(self.elsewhere) == self.outcome(here)

    def outcome(self, server):
        rows = stored(server, self.table.id, NUMBERING)
        told = [(it["type"], it["text"], it["month"]) for it in rows["journal"] if it["domain_id"]]
        war = [rows[name] for name in ("sieges", "past_sieges", "treaties", "history")]
        return self.every_domain(server), sorted(told), war

    @rule()
    def close(self):
        self.eventful.end_battles()
        month, commitment = (self.gm.get(self.path)[key] for key in ("month", "dice_commitment"))
        self.past.append((f"months/{month}", self.game()))
        self.table.close()
        assert self.table.month == month + 1
        assert self.verified_dice(month).commitment == commitment

    @rule(months=st.integers(1, 6), stop_at_trouble=st.booleans())
    def skip(self, months, stop_at_trouble):
        self.eventful.end_battles()
        first, before = self.table.month, self.game()
        skip = self.gm.post(f"{self.path}/skips", {"months": months, "stop_at_trouble": stop_at_trouble})
        self.past.append((f"skips/{skip['id']}", before))
        troubled = self.troubled_months(before) if stop_at_trouble else []
        last = min([*troubled, first + months - 1])
        assert skip["closed"] == last - first + 1
        if skip["closed"] < months:
            assert (skip["state"], skip["cause"].startswith((f"Month {last},", f"Month {last}:"))) == (
                "stopped",
                True,
            )
        else:
            assert (skip["state"], skip["cause"]) == ("finished", None)
        assert self.table.month == first + skip["closed"]
        for month in range(first, self.table.month):
            self.verified_dice(month)

    @rule(reroll=st.booleans())
    def undo(self, reroll):
        if not self.past:
            self.close()
        address, before = self.past.pop()
        # Work on the map and the event table stays, and so do the lines that tell of it.
        seq = max(line["seq"] for line in before["journal"])
        stay = [line for line in self.game()["journal"] if line["seq"] > seq and line["kind"] == "campaign"]
        before["journal"] = sorted(before["journal"] + stay, key=repr)
        self.gm.post(f"{self.path}/{address}/undo", UNDO | {"reroll": reroll})
        after = self.game()
        if reroll:
            then, now = (
                next(row for row in each["months"] if not row["closed_at"]) for each in (before, after)
            )
            assert now["seed"] != then["seed"]
            assert (
                self.gm.get(self.path)["dice_commitment"]
                == hashlib.sha256(bytes.fromhex(now["seed"])).hexdigest()
            )
            assert now["gm_seed"] != then["gm_seed"]
            now["seed"], now["gm_seed"] = then["seed"], then["gm_seed"]
            for each in (before, after):
                each["draws"] = [row for row in each["draws"] if row["source"] != "die"]
                each["drawn_marches"] = []
                each["gm_rolls"] = [row for row in each["gm_rolls"] if row["month"] < now["month"]]
            before["members"] = [member | {"ready_month": False} for member in before["members"]]
        assert after == before

    def troubled_months(self, before):
        """Those since ``before`` in which rebels rose, anybody fought, or a siege began or ended."""
        now, seq = self.game(), max(line["seq"] for line in before["journal"])
        risings = [row for row in now["history"] if row["rebels"] and row not in before["history"]]
        since = (line for line in now["journal"] if line["seq"] > seq)
        fights = [line for line in since if line["kind"] in ("revolt", "battle", "siege")]
        return [row["month"] for row in risings + fights]

    def game(self):
        found = game(self.web.server, self.table.id)
        for member in found["members"]:
            # To have been ready for an earlier month is the same as never to have been.
            member["ready_month"] = member["ready_month"] == found["campaigns"][0].month
        return found

    def verified_dice(self, month):
        dice = PublishedDice.model_validate(self.gm.get(f"{self.path}/months/{month}/dice"))
        assert discrepancies(dice) == []
        return dice

    def domains(self):
        with self.web.server.database.reading() as db:
            return [domain for _, domain in domains_by_id(db, self.eventful.domains).values()]

    def every_domain(self, server):
        with server.database.reading() as db:
            return load_domains(db, of_campaign(self.table.id))

    def journal(self):
        lines = table_of(LineRow)
        standing = select(*lines.c["domain_id", "type", "facts"]).where(~lines.c.undone)
        with self.web.server.database.reading() as db:
            return db.connection().execute(standing).mappings().all()

    @invariant()
    def every_head_is_accounted_for(self):
        assert_heads_balance([], self.journal(), self.every_domain(self.web.server).values())

    @invariant()
    def treasuries_equal_their_ledgers(self):
        self.table.assert_ledgers_balance()

    @invariant()
    def figures_stay_in_range(self):
        for domain in self.domains():
            assert 0 <= domain.siz <= 20
            assert 0 <= domain.treasury <= 10**15
            assert all(1 <= unit.count <= 10**8 for unit in domain.holdings.units)

    @invariant()
    def history_has_one_row_for_each_domain_and_closed_month(self):
        rows = self.gm.csv(f"{self.path}/history.csv")
        founded, now = self.gm.get(f"{self.path}/events?kind=founded&limit=1000")["items"], self.table.month
        since = {line["domain_id"]: line["month"] for line in founded if not line["undone"]}
        assert [since[domain] for domain in self.eventful.domains] == [1] * len(self.eventful.domains)
        expected = [(domain, month) for domain, first in since.items() for month in range(first, now)]
        assert sorted((row["domain_id"], int(row["month"])) for row in rows) == sorted(expected)

    @invariant()
    def no_unit_is_in_two_places(self):
        everywhere = []
        for domain in self.domains():
            held = domain.holdings
            own = [unit.id for unit in (*held.units, *held.characters)]
            # Troops under orders are at home until the close, and fight in their domain's battle there.
            # A march that fights at the table is away and engaged at once.
            away = [march for march in held.marches if march.away and not battle_of(domain, march)]
            for duties in (held.marches, [*away, *filter(None, [held.engaged])]):
                on_duty = [key for duty in duties for key in duty.unit_ids]
                assert len(on_duty) == len(set(on_duty))
                assert set(on_duty) <= set(own)
            # Every rebel garrison has the same id, and none outlasts the rightful ruler's return.
            assert own.count(REBELS_ID) <= (0 if domain.active else 1)
            everywhere += [key for key in own if key != REBELS_ID]
        assert len(everywhere) == len(set(everywhere))

    def teardown(self):
        if self.table:
            exports(self.gm, self.path)


def play_the_rarer_orders(campaign):
    """In a young campaign, where nothing stands in their way."""
    campaign.found(seed=1, preset="book")
    steps = [partial(campaign.drill, name, 0) for name in WarringCampaign.drills()]
    steps += [partial(campaign.face_a_revolt, 1, fight) for fight in (False, True)]
    steps += [
        partial(campaign.drill, "drill_gazette", 0),
        partial(campaign.drill, "drill_coming", 0),
        partial(campaign.drill, "drill_draws", 0),
        campaign.close,
        partial(campaign.drill, "drill_draws", 0),
        partial(campaign.undo, reroll=True),
        partial(campaign.skip, 2, False),
        partial(campaign.undo, False),
    ]
    take(steps, campaign)


def answer_dilemmas(campaign):
    """In a campaign of their own, where no drill has cost a player the domain."""
    campaign.found(seed=2, preset="book")
    draws = partial(campaign.drill, "drill_draws", 0)
    take([draws, campaign.close, draws], campaign)


def take(steps, campaign):
    for step in steps:
        step()
        for promise in campaign.invariants:
            promise.function(campaign)


@pytest.mark.parametrize("elsewhere", ["sqlite"], indirect=True)
def test_a_war_keeps_every_promise_through_an_archive_and_an_undo(web, elsewhere, monkeypatch):
    campaign = WholeCampaign(Witness(web), elsewhere, monkeypatch)
    campaign.found(seed=1, preset="frontier")
    war = campaign.eventful
    steps = [partial(war.open_a_war, 0), campaign.close, campaign.close_beside_a_copy]
    steps += [war.turn_the_war, campaign.close_beside_a_copy, partial(campaign.undo, False)]
    take([*steps, campaign.close, campaign.close], campaign)
    assert OF_THE_WAR - {line["type"] for line in campaign.journal()} == set()


@pytest.mark.parametrize("elsewhere", ["sqlite"], indirect=True)
def test_whole_campaigns_keep_every_promise(web, elsewhere, monkeypatch):
    played, web = [], Witness(web)

    def campaign():
        played.append(WholeCampaign(web, elsewhere, monkeypatch))
        return played[-1]

    play_the_rarer_orders(campaign())
    answer_dilemmas(campaign())
    # Shrinking would play hundreds of campaigns more.
    depth = settings(max_examples=CAMPAIGNS, stateful_step_count=STEPS, phases=[Phase.generate])
    run_state_machine_as_test(campaign, settings=depth)
    orders, gms = web.routes.keys() - NO_ORDERS.split(), {each.gm.token for each in played if each.table}
    assert sorted(name for name in orders if not web.accepted[name]) == []
    theirs = [
        name for name, call in calls(World(web.web)).items() if call.answers[ROLES.index("ruler")] == OK
    ]
    assert sorted(name for name in orders.intersection(theirs) if not web.accepted[name] - gms) == []
