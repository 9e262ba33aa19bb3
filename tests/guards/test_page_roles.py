"""Every page and every form against every role that a browser can have."""

from types import SimpleNamespace

import pytest

from tests.guards.addresses import addresses
from tests.guards.calls import OK, ROLES
from tests.guards.forms import fields, forms, page_answers
from tests.guards.routes import pages
from tests.support.cast import Client
from tests.support.databases import on_both_if_asked
from tests.support.reader import Reader, Screen

pytestmark = on_both_if_asked
every_role = pytest.mark.parametrize("role", [role for role in ROLES if role != "host"])


def reader_for(world, role):
    reader = Reader(world.web)
    if role == "outsider":
        elsewhere = SimpleNamespace(web=world.web, id=world.elsewhere)
        you = world.outsider.get(f"/campaigns/{world.elsewhere}")["you"]
        return reader.join(elsewhere, Client(world.web, None, you["id"]))
    member = {"other player": world.sam, "ruler": world.robin, "gm": world.gm}.get(role)
    return reader.join(world, member) if member else reader


def mistake(reader, reply, expected):
    if (OK if reply.status_code < 400 else reply.status_code) == expected:
        return []
    return [f"{reply.url.path}: {reply.status_code}, not {expected}. {Screen(reader, reply).text[-200:]}"]


def test_every_page_and_form_is_in_the_table(world):
    assert page_answers().keys() == set(pages(world.web.app, "GET"))
    assert forms(world).keys() == set(pages(world.web.app, "POST"))
    assert [pages(world.web.app, method) for method in ("PUT", "PATCH", "DELETE")] == [[], [], []]


@every_role
def test_a_role_opens_the_pages_that_the_table_says_and_changes_nothing(world, role):
    reader, wrong = reader_for(world, role), []
    before = world.rows()
    for route, answers in page_answers().items():
        reply = world.web.send(reader.client, "GET", addresses(world, route, {})[0])
        wrong += mistake(reader, reply, answers[ROLES.index(role)])
    assert not wrong, "\n".join(wrong)
    assert world.rows() == before


@every_role
def test_a_role_sends_the_forms_that_the_table_says_and_a_refusal_changes_nothing(world, role):
    reader, wrong = reader_for(world, role), []
    token = reader.open(world.links["/join/{secret}"] if role == "nobody" else "/account").value("_token")
    start, cookies = world.rows(), dict(reader.client.cookies)
    for route, form in forms(world).items():
        expected = form.answers[ROLES.index(role)]
        address = world.links.get(route) or route.format(**world.ids | form.ids | form.first())
        before = start if form.first is dict else world.rows()
        files = {"file": ("upload", form.body)} if isinstance(form.body, bytes) else None
        typed = {"_token": token} | ({} if files else fields(form.body or {}))
        reply = world.web.send(reader.client, "POST", address, data=typed, files=files)
        wrong += mistake(reader, reply, expected)
        after = world.rows()
        if after != before and expected != OK:
            wrong.append(f"{route} changed the database")
        if after != start:
            world.restore(start)
        reader.client.cookies = cookies
    assert not wrong, "\n".join(wrong)
