"""One request for a page: who asks, where they are, what they typed, and how to answer them."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup
from starlette.datastructures import FormData, UploadFile

from api.calls import PathId, on_the_line, origin_of
from api.pages.toolkit import safety
from api.pages.toolkit.drawing import draw
from api.pages.toolkit.forms import EDITING, SHOWN, Forms, Mistakes, Model, Refusal, parse, shown_in
from api.pages.toolkit.navigation import MenuEntry, entries
from api.pages.toolkit.schema import shape_of
from api.pages.toolkit.slots import File, Panel, Scope, Slot, Tab, added
from api.pages.toolkit.typed import Typed, value_of
from domains.services.campaigns.settings import CampaignView, get_campaign
from domains.services.core.problems import Forbidden, Unauthorized
from domains.services.core.server import Server
from domains.services.core.shown import Shown
from domains.services.core.transactions import Who
from domains.services.domains.search import MOST_CHOSEN, Among, Matches, Search, names_of, search_domains
from domains.services.domains.views import DomainBooks, DomainView, domain_of_campaign
from domains.services.journal.signatures import Written, by_the_rules
from domains.services.map.places import map_exists

CAMPAIGN = "/campaigns/{campaign_id}"
DOMAIN = CAMPAIGN + "/domains/{domain_id}"
MOST_FIELDS = 50_000
LONG_TEXTS = "text", "wording", "report", "gm_text"
#: Keys of the ASGI scope.
SENT, SENT_TO, REFUSAL = "margrave.sent", "margrave.sent_to", "margrave.refusal"


def address_of(request: Request) -> str:
    url = request.url
    return safety.local(f"{url.path}?{url.query}" if url.query else url.path) or "/"


async def checked_form(request: Request) -> FormData:
    """Every page depends on this, so that no form can go without the check."""
    if request.method in ("GET", "HEAD"):
        return FormData()
    form = await request.form(max_fields=MOST_FIELDS)
    if not safety.read_cookie(request, safety.SESSION) and not request.url.path.startswith("/join/"):
        raise Unauthorized("You are not signed in.")
    safety.require_own_form(request, str(form.get("_token", "")))
    request.scope[SENT] = form
    return form


Sent = Annotated[FormData, Depends(checked_form)]


class Visit:
    def __init__(self, request: Request, form: FormData | None = None) -> None:
        self.request = request
        self.server: Server = request.app.state.server
        self.form = form or FormData()
        self.posted = request.method == "POST"
        sent = self.form if self.posted else request.query_params
        pairs = [(name, value) for name, value in sent.multi_items() if isinstance(value, str)]
        self.typed = Typed.read(pairs)
        # What was typed is part of the key, so a form that is changed and sent again is a new request.
        key = hashlib.sha256(ascii(pairs).encode()).hexdigest() if self.text("_key") else None
        self.session = safety.read_cookie(request, safety.SESSION)
        caller = self.server.caller(self.session, key, Shown(shown_in(self.typed, SHOWN, EDITING)))
        self.caller = on_the_line(caller, request)
        self.form_token = safety.form_token(request)
        # A page that follows the game must not take the message that another tab is about to show.
        self.message = "" if "x-seen" in request.headers else safety.read_cookie(request, safety.MESSAGE)
        # A page that answers a form, such as one with odds, shows that form as it was filled in.
        echo = Refusal(self.text("_form"), self.typed, 200, "") if self.posted else None
        self.forms = Forms(request.scope.get(REFUSAL, echo))

    @property
    def back(self) -> str:
        """The page that is shown, or that the posted form was on."""
        if self.posted:
            return safety.local(self.text("_back")) or "/"
        return address_of(self.request)

    @property
    def sent_to(self) -> str | None:
        """The address of the form that this page answers, if it answers one."""
        address: str | None = self.request.scope.get(SENT_TO)
        return address or (address_of(self.request) if self.posted else None)

    @property
    def unanswered(self) -> Sequence[tuple[str, str]]:
        """The fields of the form that led to this error page, exactly as they were sent."""
        refusal: Refusal | None = self.request.scope.get(REFUSAL)
        typed = refusal.typed if refusal else self.typed
        return typed.sent if typed.at("_token") else ()

    @property
    def unsent_texts(self) -> list[str]:
        """What was written at length in that form, to be shown where the form itself is gone."""
        return [words for name, words in self.unanswered if name in LONG_TEXTS and words]

    @property
    def origin(self) -> str:
        return origin_of(self.request)

    def with_query(self, **changes: object) -> str:
        """This page's address with some parameters changed. None removes one."""
        query = {**self.request.query_params, **changes}
        kept = urlencode({name: value for name, value in query.items() if value is not None})
        return self.request.url.path + (f"?{kept}" if kept else "")

    def filtered(self, address: str, *names: str) -> str:
        """The address of a file, narrowed by these of the page's parameters."""
        query = urlencode({name: self.text(name) for name in names if self.text(name)})
        return f"{address}?{query}" if query else address

    def text(self, name: str) -> str:
        return self.typed.part(name).text

    def parse(self, model: type[Model], under: str = "", /, **given: object) -> Model:
        """The form, or a GET's query, as a request. ``given`` adds fields that the form does not hold."""
        return parse(self.typed, model, under, **given)

    def values(self, schema: Any, under: str = "") -> Any:
        """The fields that ``ui.schema`` drew, as plain JSON values that are not yet checked."""
        return value_of(self.typed.part(under), shape_of(schema))

    def upload(self, name: str) -> bytes:
        file = self.form.get(name)
        if not isinstance(file, UploadFile) or not file.filename:
            raise Mistakes({name: "Choose a file."})
        return file.file.read()

    def render(self, template: str, /, **variables: object) -> Response:
        refusal = self.forms.refusal
        response = HTMLResponse(draw(self, template, variables), refusal.status if refusal else 200)
        if self.message:
            safety.set_cookie(self.request, response, safety.MESSAGE, "", 0)
        return response

    def done(self, message: str = "", to: str | None = None) -> Response:
        """Go back to the form's page, or on to another, and show the message there."""
        response = RedirectResponse(to or self.back, 303)
        # Renewed by use, so that it outlasts a campaign of years. Signing in or out changes it here too.
        safety.set_cookie(self.request, response, safety.SESSION, self.session, safety.SESSION_SECONDS)
        if message:
            safety.set_cookie(self.request, response, safety.MESSAGE, message[:300], 60)
        return response

    @staticmethod
    def new_key() -> str:
        return secrets.token_urlsafe(12)

    def may(self, who: Who) -> bool:
        return who is Who.MEMBER

    def require(self, who: Who) -> None:
        """For a page that holds only a form. Services make their own checks."""
        if not self.may(who):
            whose = "the GMs" if who is Who.GM else "the domain's rulers and the GMs"
            raise Forbidden(f"This page is for {whose}.")

    def panels(self, slot: str, **given: object) -> Markup:
        drawn = []
        for panel in added(Panel):
            if panel.slot is Slot(slot) and self.may(panel.who):
                variables = panel.load(self, **given)
                if variables is not None:
                    drawn.append(draw(self, panel.template, {**given, **variables}))
        return Markup("".join(drawn).strip())


class CampaignVisit(Visit):
    def __init__(self, request: Request, form: FormData, campaign_id: str) -> None:
        super().__init__(request, form)
        if not self.session:
            raise Unauthorized("You are not signed in.")
        # The cookie holds for all of a browser's tabs, and the query for one, such as the table's screen.
        eyes = request.query_params.get("view_as") or safety.read_cookie(request, safety.VIEW_AS)
        self.caller = replace(self.caller, view_as=eyes or None)
        self.campaign: CampaignView = get_campaign(self.caller, campaign_id)
        self.campaign_url = f"/campaigns/{self.campaign.id}"
        self.gm = self.campaign.you.role == "gm"

    def url_of(self, domain_id: str) -> str:
        return f"{self.campaign_url}/domains/{domain_id}"

    @cached_property
    def has_map(self) -> bool:
        return map_exists(self.caller, self.campaign.id)

    @property
    def on_the_desk(self) -> bool:
        """Whether the posted form was there. The GM then stays, wherever the form leads from other pages."""
        return self.gm and self.back.partition("?")[0] == self.campaign_url

    def domains_to_pick(
        self, but: str | None = None, chosen: Sequence[str] = (), among: Among = "active"
    ) -> Matches:
        """What a picker lists before anybody searches. A refused form may hold anything as ``chosen``."""
        ids = [each for each in chosen if each.isalnum() and len(each) <= 64][:MOST_CHOSEN]
        return search_domains(self.caller, self.campaign.id, Search(among=among, but=but, chosen=ids))

    def unsigned(self, lines: Sequence[Written]) -> set[int]:
        """The ``seq`` of those that are shown with nobody's name."""
        return by_the_rules(self.caller, self.campaign.id, lines)

    def lost_domains(self) -> dict[str, str]:
        """The names of those that the visitor lost to a conqueror, by id."""
        return names_of(self.caller, self.campaign.id, self.campaign.you.lost_domains)

    def may(self, who: Who) -> bool:
        return self.gm or who is Who.MEMBER

    def base(self, scope: Scope) -> str:
        return self.campaign_url

    def navigation(self, scope: Scope) -> list[MenuEntry]:
        """A ruler's own domain counts as their overview."""
        base, here = self.base(scope), self.back.partition("?")[0]
        tabs = [tab for tab in added(Tab) if tab.scope == scope and self.may(tab.who)]
        return entries(tabs, base, base if scope == "campaign" and self.at_home else here, self)

    @property
    def at_home(self) -> bool:
        return self.request.path_params.get("domain_id") in self.campaign.you.domain_ids

    def files(self, scope: Scope) -> list[tuple[File, str]]:
        offered = (file for file in added(File) if file.scope == scope and self.may(file.who))
        return [(file, self.base(scope) + file.path) for file in offered if file.listed(self)]


class DomainVisit(CampaignVisit):
    def __init__(self, request: Request, form: FormData, campaign_id: str, domain_id: str) -> None:
        super().__init__(request, form, campaign_id)
        self.domain: DomainView = domain_of_campaign(self.caller, campaign_id, domain_id)
        self.domain_url = self.url_of(domain_id)
        #: None unless the visitor may read them.
        self.books = self.domain if isinstance(self.domain, DomainBooks) else None
        self.rules = self.gm or domain_id in self.campaign.you.domain_ids
        #: The month in which the visitor lost it to a conqueror.
        self.lost_in = self.campaign.you.lost_domains.get(domain_id)
        #: Whether the visitor may give it orders.
        self.commands = self.rules and self.domain.status == "active" and not self.campaign.archived

    @property
    def has_neighbours(self) -> bool:
        return bool(self.domains_to_pick(but=self.domain.id).names)

    def may(self, who: Who) -> bool:
        reads, ruled = self.books is not None, self.lost_in is not None
        here = {Who.READER: reads, Who.PAST_READER: reads or ruled, Who.RULER: self.rules}
        return here.get(who, super().may(who))

    def base(self, scope: Scope) -> str:
        return self.domain_url if scope == "domain" else self.campaign_url


async def _visit(request: Request, form: Sent) -> Visit:
    return Visit(request, form)


class Arrival(partial[Visit]):
    """A visit that must read the database, and so is left for ``visited`` to make."""


async def _campaign_visit(request: Request, form: Sent, campaign_id: PathId) -> Arrival:
    return Arrival(CampaignVisit, request, form, campaign_id)


async def _domain_visit(request: Request, form: Sent, campaign_id: PathId, domain_id: PathId) -> Arrival:
    return Arrival(DomainVisit, request, form, campaign_id, domain_id)


def visited(page: Callable[..., Response]) -> Callable[..., Response]:
    """Makes the visit in the page's own thread, where the two can share a view of the database."""

    @wraps(page)
    def opened(**given: object) -> Response:
        return page(**{name: it() if isinstance(it, Arrival) else it for name, it in given.items()})

    return opened


At = Annotated[Visit, Depends(_visit)]
AtCampaign = Annotated[CampaignVisit, Depends(_campaign_visit)]
AtDomain = Annotated[DomainVisit, Depends(_domain_visit)]
