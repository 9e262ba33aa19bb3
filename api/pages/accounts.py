"""Getting in and out: sign-in links, a person's campaigns, their devices and their API tokens."""

from contextlib import suppress

from fastapi import APIRouter, Response

from api.pages.toolkit import At, PathId, safety
from domains.services.accounts import joining, links, people
from domains.services.backups.failures import backup_failures
from domains.services.campaigns.settings import list_campaigns
from domains.services.core.problems import Unauthorized
from domains.services.core.schemas import Paging

router = APIRouter()

_BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@router.get("/")
def home(at: At) -> Response:
    account = people.get_account(at.caller)
    seated = {seat.campaign_id for seat in account.seats}
    hosted = list_campaigns(at.caller, Paging(limit=1000)).items if account.host else []
    others = [each for each in hosted if each.id not in seated]
    failures = backup_failures(at.caller.server) if account.host else []
    return at.render("accounts/home.html", account=account, others=others, backup_failures=failures)


@router.api_route("/join/{secret}", methods=["GET", "HEAD"])
def offer(at: At, secret: PathId) -> Response:
    try:
        return at.render("accounts/join.html", offer=joining.look_at_link(at.caller, secret))
    except joining.Spent as spent:
        # Back, just after signing in, leads here.
        with suppress(Unauthorized):
            account = people.get_account(at.caller)
            response = at.render("accounts/spent.html", account=account, detail=str(spent))
            response.status_code = spent.status
            return response
        raise


@router.post("/join/{secret}")
def join(at: At, secret: PathId) -> Response:
    device, choice = _device(at.request.headers.get("user-agent", "")), at.parse(joining.Choice)
    admission = joining.follow_link(at.caller, secret, device, choice)
    start = f"/campaigns/{admission.campaign_id}" if admission.campaign_id else "/"
    wanted = safety.local(safety.read_cookie(at.request, safety.WANTED))
    # An invitation to one campaign does not open a page of another.
    fits = wanted and (wanted.startswith(start) or not wanted.startswith("/campaigns/"))
    at.session = admission.token
    text = "You are signed in, and this browser will remember you."
    if admission.left:
        text += f" It no longer holds what {admission.left.name} held."
    elif choice.keep == "both":
        text += " Your two accounts are now one."
    response = at.done(text, wanted if fits else start)
    safety.set_cookie(at.request, response, safety.WANTED, "", 0)
    return response


def _device(agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    return next((f"{browser} on {system}" for system in _SYSTEMS if system in agent), browser)


@router.get("/account")
def account(at: At) -> Response:
    return at.render("accounts/account.html", account=people.get_account(at.caller))


@router.post("/account/name")
def rename(at: At) -> Response:
    people.rename(at.caller, at.parse(people.Renaming))
    return at.done("Your name is changed.")


@router.post("/account/devices")
def add_device(at: At) -> Response:
    return at.render("accounts/device.html", link=links.device_link(at.caller))


@router.post("/account/tokens")
def make_token(at: At) -> Response:
    new = at.parse(people.NewToken)
    return at.render("accounts/token.html", whose=new.label, token=people.make_token(at.caller, new))


@router.post("/account/revoke")
def revoke(at: At) -> Response:
    link = " The device link that it made no longer works." if people.revoke(at.caller, at.text("id")) else ""
    return at.done(f"It no longer has access.{link}")


@router.post("/account/dismiss")
def dismiss_lost_seats(at: At) -> Response:
    people.dismiss_lost_seats(at.caller)
    return at.done()


@router.post("/account/sign-out")
def sign_out(at: At) -> Response:
    link = " Your device link works until it expires." if people.sign_out(at.caller) else ""
    at.session = ""
    return at.done(f"You are signed out.{link}", "/")
