"""Raising armies and revolts for a test, by the API."""


def enlist(table, domain_id, count, name="Spears", kit=("spear",), **fields):
    """The new unit's id."""
    decree = {"name": name, "count": count, "kit": kit, "reason": "For the test", **fields}
    army = table.gm.post(f"/domains/{domain_id}/units", decree)
    return next(unit["id"] for unit in army["units"] if unit["name"] == name)


def army(table, domain_id):
    return table.gm.get(f"/domains/{domain_id}/army")


def march(by, home, aim, target, *unit_ids, expect=None, **fields):
    order = {"target_id": target, "aim": aim, "unit_ids": unit_ids, **fields}
    return by.post(f"/domains/{home}/marches", order, expect=expect)


def stir_up(table, domain_id):
    """Closes a month in which 300 rebels rise in a domain of SIZ 5. Returns the revolt's address."""
    table.order(domain_id, "taxation")
    table.close({f"{domain_id}/unrest/1": 1})
    return f"/domains/{domain_id}/revolts/{table.books(domain_id)['revolts'][0]['id']}"


def shoot_at(table, domain_id, character_id, **more):
    """Bowmen shoot at a character of this army at the table, and retreat. Returns the battle's address."""
    sides = {"attacker": {"troops": [{"count": 10, "kit": ["bow"]}]}, "defender": {"domain_id": domain_id}}
    battles = f"{table.path}/battles"
    battle = f"{battles}/{table.gm.post(battles, {**sides, 'at_the_table': True})['id']}"
    aim = {"side": "attacker", "unit": "attacker-1", "target": character_id}
    table.gm.post(f"{battle}/rounds", {"first": "attacker", "overrides": [aim], **more})
    table.gm.post(f"{battle}/rounds", {"retreat": "attacker"})
    return battle
