"""A form drawn from a schema, sent back untouched, gives the value that it was drawn with."""

import pytest

from domains.rules.characters.installed import installed
from domains.rules.realm.economy.orders import Order
from tests.support.workbench import PATH, workbench

FIELDS = '{{ ui.schema(schema, value, "it") }}'


def sent_back(reader, schema, value):
    with workbench(reader.web, FIELDS, lambda at: at.values(schema, "it"), schema=schema, value=value) as got:
        reader.open(PATH).submit("Send")
    return got[0]


def test_every_house_rule_survives_its_form(table, gm):
    for rule in table.gm.get(f"{table.path}/house-rules")["rules"]:
        assert sent_back(gm, rule["json_schema"], rule["value"]) == rule["value"], rule["name"]


@pytest.mark.parametrize("name", installed())
def test_a_rolled_sheet_survives_its_form(table, gm, name):
    schemas = table.gm.get(f"{table.path}/systems/{name}")["schemas"]
    sheet = table.gm.post(f"{table.path}/characters", {"name": "Ada", "system": name, "roll": {}})["sheet"]
    read = installed()[name].sheet_model.model_validate
    assert read(sent_back(gm, schemas["sheet"], sheet)) == read(sheet)


@pytest.mark.parametrize("name", installed())
def test_an_untouched_form_gives_only_defaults(table, gm, name):
    for key, schema in table.gm.get(f"{table.path}/systems/{name}")["schemas"].items():
        for field, value in sent_back(gm, schema, None).items():
            part = schema["properties"][field]
            if "default" in part:
                assert value == part["default"], (key, field)


def test_an_error_in_a_row_stands_by_its_field_and_what_was_typed_stays(table, gm):
    with workbench(gm.web, FIELDS, lambda at: at.parse(Order, "it"), schema=Order, value=None) as got:
        typed = {"it.focus": "conscription", "it.levy.7.name": "<b>Pikes", "it.levy.7.count": "many"}
        page = gm.open(PATH).submit("Send", typed)
        assert page.status == 422
        assert "Count Give a whole number" in page.text
        assert page.value("it.levy.0.name") == "<b>Pikes"
        page.submit("Send", {"it.levy.0.count": "1,200"})
    assert [(each.name, each.count) for each in got[0].levy] == [("<b>Pikes", 1200)]
