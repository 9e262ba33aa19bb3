"""One use case, one transaction: lock, check who is asking, work, write the journal, commit.

A service is written for a ``Seat``. Its decorator turns it into a function of a ``Caller`` and an id::

    @domain_command(Who.RULER)
    def send_money(seat: Seat, domain: Domain, gift: Gift) -> DomainBooks: ...

    send_money(caller, domain_id, gift)
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import cache, partial
from typing import Concatenate, ParamSpec, TypeVar, get_type_hints

from pydantic import TypeAdapter

from domains.rules.realm.domain import Domain
from domains.services.core.idempotency import once
from domains.services.core.identity import identify, member_of, viewed_as
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.seat import NO_SUCH_DOMAIN, Seat
from domains.services.core.server import Caller
from domains.services.domains.losses import require_records
from domains.services.hosting.next_wake import set_next_wake
from domains.services.notices.announcements import queue_notices
from domains.storage.database import Session
from domains.storage.queries.domains import campaign_of
from domains.storage.queries.locks import lock_if_free, wait_for_lock
from domains.storage.tables.campaigns import CampaignRow

NO_SUCH_CAMPAIGN = "There is no such campaign."

P = ParamSpec("P")
R = TypeVar("R")


class Who(Enum):
    MEMBER = auto()
    #: Whoever may read the domain's books.
    READER = auto()
    #: They, and a player who lost it to a conqueror. ``Sight`` keeps its later records from that player.
    PAST_READER = auto()
    #: The domain's rulers and the GMs.
    RULER = auto()
    GM = auto()


@contextmanager
def reading(caller: Caller, campaign_id: str, *, by_domain: bool = False) -> Iterator[Seat]:
    """With ``by_domain``, the id is that of one of the campaign's domains."""
    with caller.server.database.reading() as db:
        campaign_id = _campaign_id(db, campaign_id, by_domain)
        asked = caller.digest, caller.view_as, campaign_id
        if asked not in db.info:
            seat = _seat(caller, db, db.get(CampaignRow, campaign_id), by_domain)
            if caller.view_as:
                seat.member = viewed_as(db, seat.member, seat.campaign.id, caller.view_as)
            seat.read_only = True
            db.info[asked] = seat
        yield db.info[asked]


@contextmanager
def writing(caller: Caller, campaign_id: str, *, by_domain: bool = False) -> Iterator[Seat]:
    """Holds the campaign's lock. An exception leaves everything as it was."""
    refuse_borrowed_view(caller)
    with _locked(caller, campaign_id, by_domain) as (db, campaign):
        seat = _seat(caller, db, campaign, by_domain)
        yield seat
        commit(seat)


@contextmanager
def _locked(caller: Caller, key: str, by_domain: bool) -> Iterator[tuple[Session, CampaignRow]]:
    database = caller.server.database
    with database.writing() as db:
        campaign_id = _campaign_id(db, key, by_domain)
        if campaign := lock_if_free(db, campaign_id):
            yield db, campaign
            return
        # Only a member may take a place in the line.
        _seat(caller, db, db.get(CampaignRow, campaign_id), by_domain)
    with wait_for_lock(database, campaign_id) as db:
        yield db, db.get_one(CampaignRow, campaign_id)


def commit(seat: Seat) -> None:
    seat.write_journal()
    set_next_wake(seat.db, seat.campaign, seat.now)
    queue_notices(seat)
    seat.db.commit()


def refuse_borrowed_view(caller: Caller) -> None:
    if caller.view_as:
        raise Forbidden("Nothing can be changed while viewing as a player. Return to your own view first.")


def _campaign_id(db: Session, key: str, by_domain: bool) -> str:
    return campaign_of(db, key) if by_domain else key


def _seat(caller: Caller, db: Session, campaign: CampaignRow | None, by_domain: bool) -> Seat:
    missing = NO_SUCH_DOMAIN if by_domain else NO_SUCH_CAMPAIGN
    # A writer's token is read under the lock, so nobody acts after they were removed.
    identity = identify(caller, db)
    if campaign is None:
        raise NotFound(missing)
    return Seat(caller.server, db, campaign, member_of(caller, identity, campaign.id, missing), caller.shown)


def _admit(seat: Seat, who: Who, domain: Domain | None = None) -> None:
    if who is Who.GM:
        seat.require_gm()
    elif who is Who.RULER and domain:
        seat.require_ruler(domain)
    elif who is Who.READER and domain:
        seat.require_books(domain)
    elif who is Who.PAST_READER and domain:
        require_records(seat, domain)


@cache
def _reply_shape(service: Callable[..., R]) -> TypeAdapter[R]:
    return TypeAdapter(get_type_hints(service)["return"])


def _as_command(
    caller: Caller, seat: Seat, service: Callable[..., R], request: object, work: Callable[[], R], words: bool
) -> R:
    def checked() -> R:
        seat.require_in_play(only_words=words)
        reply = work()
        seat.shown.require_all_checked()
        return reply

    asked = (service.__name__, request)
    shape: TypeAdapter[R] = _reply_shape(service)
    return once(caller, seat.db, seat.campaign.id, asked, shape, checked)


def _for_callers(
    who: Who, service: Callable[..., R], *, by_domain: bool, changes: bool, words: bool = False
) -> Callable[..., R]:
    if not by_domain and who not in (Who.MEMBER, Who.GM):
        raise TypeError(f"{service.__name__} is for a whole campaign, and {who} needs a domain.")

    def run(caller: Caller, key: str, /, *args: object, **kwargs: object) -> R:
        with (writing if changes else reading)(caller, key, by_domain=by_domain) as seat:
            subject = [seat.domain(key)] if by_domain else []
            _admit(seat, who, *subject)
            work = partial(service, seat, *subject, *args, **kwargs)
            return _as_command(caller, seat, service, (key, args, kwargs), work, words) if changes else work()

    return run


def campaign_query(
    who: Who,
) -> Callable[[Callable[Concatenate[Seat, P], R]], Callable[Concatenate[Caller, str, P], R]]:
    return lambda service: _for_callers(who, service, by_domain=False, changes=False)


def campaign_command(
    who: Who, *, only_words: bool = False
) -> Callable[[Callable[Concatenate[Seat, P], R]], Callable[Concatenate[Caller, str, P], R]]:
    """A command honours ``Idempotency-Key``, so its reply may be stored and must hold no secret."""
    return lambda service: _for_callers(who, service, by_domain=False, changes=True, words=only_words)


def domain_query(
    who: Who,
) -> Callable[[Callable[Concatenate[Seat, Domain, P], R]], Callable[Concatenate[Caller, str, P], R]]:
    return lambda service: _for_callers(who, service, by_domain=True, changes=False)


def domain_command(
    who: Who, *, only_words: bool = False
) -> Callable[[Callable[Concatenate[Seat, Domain, P], R]], Callable[Concatenate[Caller, str, P], R]]:
    return lambda service: _for_callers(who, service, by_domain=True, changes=True, words=only_words)
