"""The map, and the panel for the chosen hex."""

import gzip
import re
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from markupsafe import Markup
from pydantic_core import to_json

from api.downloads import exported
from api.pages.members import member_names
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Tab, with_a_map
from api.pages.toolkit.drawing import draw
from api.pages.toolkit.forms import Forms
from api.pages.toolkit.watching import unless_seen
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.hexes import Hex
from domains.services.map import places, reading, routes
from domains.services.map.chart import get_chart

#: New in each drawing of a form.
_FORM_KEY = re.compile(r'name="_key" value="[^"]*"')


router = APIRouter(prefix=CAMPAIGN)
ADDS = [Tab("campaign", "Map", "/map", order=15, group=Group.MAP, listed=with_a_map)]


def map_url(at: AtCampaign, place: str = "") -> str:
    query = urlencode({name: it for name, it in (("view_as", at.text("view_as")), ("hex", place)) if it})
    return f"{at.campaign_url}/map?{query}".rstrip("?")


@router.get("/map")
def map_page(at: AtCampaign) -> Response:
    if at.gm and "x-seen" not in at.request.headers and not at.has_map:
        return at.done(to=f"{at.campaign_url}/map/new")
    summary = places.summarise_map(at.caller, at.campaign.id)
    chosen, problem = None, ""
    try:
        if words := at.text("find").strip():
            return at.done(to=map_url(at, places.find_place(at.caller, at.campaign.id, words).name))
        if name := at.text("hex").strip():
            chosen = reading.get_hex(at.caller, at.campaign.id, name)
    except Illegal as refusal:
        problem = str(refusal)
    shown = {"summary": summary, "chosen": chosen, "problem": problem, **_measured(at, chosen)}

    # Any feature may add to the panel, so only its drawing tells whether it has changed.
    forms, at.forms = at.forms, Forms(None)
    panel = draw(at, "map/panel.html", shown)
    unchanged = _FORM_KEY.sub("", panel), at.campaign.month
    if forms.refusal:
        at.forms = forms
        panel = draw(at, "map/panel.html", shown)

    def page(seen: str) -> Response:
        # The table's screen has no menu, since its links would lead to the GM's own pages.
        bare = bool(at.text("view_as"))
        players = member_names(at) if summary.fog == "own" else {}
        return at.render("map/page.html", seen=seen, panel=Markup(panel), bare=bare, players=players, **shown)

    return unless_seen(at, unchanged, page)


def _measured(at: AtCampaign, chosen: reading.HexDetails | None) -> dict[str, object]:
    route, no_route = None, ""
    if chosen and (start := at.text("from").strip()):
        try:
            asked = at.parse(routes.RouteAsked, **{"from": Hex.named(start).name, "to": chosen.hex})
            route = routes.find_route(at.caller, at.campaign.id, asked)
        except Illegal as refusal:
            no_route = str(refusal)
    return {"route": route, "no_route": no_route}


@router.get("/map.csv")
def download_map(at: AtCampaign) -> Response:
    return exported(reading.export_map, at.caller, at.campaign.id)


@router.get("/map/chart.json")
def map_chart(at: AtCampaign) -> Response:
    """Every browser that can draw it takes gzip."""
    chart = to_json(get_chart(at.caller, at.campaign.id, at.text("look")))
    return Response(gzip.compress(chart, 4, mtime=0), 200, {"Content-Encoding": "gzip"}, "application/json")
