import re
from dataclasses import replace
from pathlib import Path

from domains.rules.realm.house_rules import in_words, settings_of, with_house_rules
from seeds.rulebook import standard_rulebook
from tests.support.cast import Table

MANUAL = Path(__file__).parents[2] / "docs" / "house-rules.md"


def rules_of(table):
    return {rule["name"]: rule for rule in table.robin.get(f"{table.path}/house-rules")["rules"]}


def change(table, expect=None, by=None, reason="", **rules):
    return (by or table.gm).patch(
        f"{table.path}/house-rules", {"rules": rules, "reason": reason}, expect=expect
    )


def log(table):
    return table.robin.get(f"{table.path}/events?kind=house_rule")["items"]


def tax(table):
    rule = rules_of(table)["tax_per_head"]
    return rule["value"], rule["pending"]


def test_the_manual_lists_every_house_rule_with_its_default():
    listed = dict(
        re.findall(r"^\| `(\w+)` \| `?(.+?)`? \|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    )
    assert listed == {name: in_words(each.value) for name, each in settings_of(standard_rulebook()).items()}


def test_a_change_waits_for_the_close_and_is_logged_with_its_reason(table):
    table.order(table.ashford, "prosperity")
    change(table, tax_per_head=2, wars="approve", reason="Silver is found.")
    assert tax(table) == (1, 2)
    assert [(line["actor"], line["text"], line["reason"]) for line in log(table)] == [
        ("GM", "House rule from month 2: Tax per head is 2 in place of 1.", "Silver is found.")
    ]
    table.close()
    assert tax(table) == (2, None)
    change(table, tax_per_head=None)
    assert tax(table) == (2, 1)


def test_only_a_gm_changes_them(table):
    change(table, 403, table.robin, tax_per_head=9)


def test_a_bad_value_is_refused_by_name_and_nothing_changes(table):
    for name, value in [
        ("tax_per_head", -1),
        ("tax_per_head", True),
        ("tax_per_head", "NaN"),
        ("tax_per_head", 10**400),
        ("revolt_share", 10),
        ("default_focus", "funding"),
        ("populace_table", [100, 200]),
        ("populace_table", [100] * 20),
        ("shillings_per_gold", 0),
        ("wall_feet_per_siz", 2.5),
        ("rex_damage_die", 1),
        ("opend6_combat", "loose"),
        ("tax", 2),
    ]:
        assert name in change(table, 422, wars="off", **{name: value})["detail"]
    assert log(table) == []
    assert rules_of(table)["wars"]["pending"] is None


def test_a_campaign_founded_with_house_rules_plays_month_one_by_them(web):
    table = Table(web, house_rules={"tax_per_head": 3, "rex_criticals": True})
    assert tax(table) == (3, None)
    assert [line["text"] for line in log(table)] == [
        "House rule from month 1: Tax per head is 3 in place of 1.",
        "House rule from month 1: Criticals and blunders (Jacob Rex's 2d20 game) is on in place of off.",
    ]
    table.order(table.ashford, "taxation")
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000 + 9000
    table.host.post("/campaigns", {"name": "Odd", "house_rules": {"revolt_share": 2}}, expect=422)
    assert tax(Table(web)) == (1, None)


def test_new_defaults_leave_a_running_campaign_alone(table, web, server):
    web.serve(
        replace(server, rulebook=with_house_rules(server.rulebook, {"tax_per_head": 5}, server.rulebook))
    )
    change(table, wars="free")
    table.close()
    assert (tax(table), rules_of(table)["tax_per_head"]["default"]) == ((1, None), 5)


def test_undo_takes_the_rules_back_to_where_they_stood(table):
    table.order(table.ashford, "prosperity")
    change(table, tax_per_head=2)
    table.close()
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon"})
    assert tax(table) == (1, 2)


def test_the_news_tells_shares_and_choices_in_words(table):
    table.order(table.ashford, "prosperity")
    rules = {"revolt_share": 0.125, "resale_share": 1, "revolts": "gm"}
    table.gm.patch(f"{table.path}/house-rules", {"rules": rules})
    assert [each["text"] for each in table.robin.get(f"{table.path}/events")["items"][-3:]] == [
        "House rule from month 2: Revolt share is 12.5% in place of 10%.",
        "House rule from month 2: Revolts are left to the GM in place of fought at the close.",
        "House rule from month 2: Resale share is 100% in place of 50%.",
    ]


def test_before_any_order_of_month_one_a_change_holds_at_once(table):
    doubled = [2 * each for each in rules_of(table)["populace_table"]["default"]]
    assert change(table, tax_per_head=2, populace_table=doubled)["changes_hold_from"] == 1
    assert tax(table) == (2, None)
    assert [line["text"][:24] for line in log(table)] == ["House rule from month 1:"] * 2
    # 6,000 people are SIZ 5 by the doubled table.
    sheet = b"Name,Population\nEastwatch,6000\n"
    assert table.gm.raw("POST", f"{table.path}/domains/import", content=sheet).is_success
    domains = table.gm.get(f"{table.path}/domains")["items"]
    assert {each["name"]: each["siz"] for each in domains}["Eastwatch"] == 5

    table.order(table.ashford, "taxation", by=table.robin)
    assert change(table, tax_per_head=9)["changes_hold_from"] == 2
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000 + 2 * 6000
    change(table, tax_per_head=4)
    assert tax(table) == (9, 4)


def test_a_change_at_once_leaves_waiting_changes_waiting_or_calls_them_off(table):
    table.order(table.ashford, "taxation")
    change(table, tax_per_head=2)
    table.gm.delete(f"/domains/{table.ashford}/orders/1")
    change(table, wars="off")
    assert (tax(table), rules_of(table)["wars"]["value"]) == ((1, 2), "off")
    change(table, tax_per_head=1)
    assert tax(table) == (1, None)
    assert log(table)[-1]["text"] == "House rule from month 2: Tax per head is 1 in place of 2."
