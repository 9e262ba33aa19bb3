"""A page that a test writes itself, to try the toolkit on. Its form answers with what it read."""

from contextlib import contextmanager

from fastapi import APIRouter, Depends

from api.pages.toolkit import At
from api.pages.toolkit.drawing import environment
from api.pages.toolkit.visit import checked_form

PATH = "/workbench"


@contextmanager
def workbench(web, fields, read, **variables):
    """Serves a form of these ``fields``, and yields the list of what ``read(at)`` made of each sending."""
    page = environment().from_string(
        '{% extends "base.html" %}{% block title %}Workbench{% endblock %}{% block content %}'
        f'{{% call ui.card() %}}{{% call ui.form("{PATH}", "Send") %}}{fields}{{% endcall %}}{{% endcall %}}'
        "{% endblock %}"
    )
    router, received = APIRouter(), []

    @router.get(PATH)
    def show(at: At):
        return at.render(page, **variables)

    @router.post(PATH)
    def take(at: At):
        received.append(read(at))
        return at.done("Received.")

    before = len(web.app.router.routes)
    web.app.include_router(router, include_in_schema=False, dependencies=[Depends(checked_form)])
    try:
        yield received
    finally:
        del web.app.router.routes[before:]
