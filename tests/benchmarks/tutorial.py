"""The baselines: the same work, written as SQLModel's and FastAPI's tutorials would write it.

Both get Margrave's durability (WAL, ``synchronous=FULL``). The close runs Margrave's own rules, so that
only the storage differs.
"""

import hashlib
import os
from typing import Annotated

from fastapi import Depends, FastAPI, Header, HTTPException
from sqlalchemy import event
from sqlalchemy.orm import registry
from sqlmodel import Field, Session, SQLModel, create_engine, select

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook


class Base(SQLModel, registry=registry()):
    pass


class Player(Base, table=True):
    id: int | None = Field(default=None, primary_key=True)
    token_hash: str = Field(index=True)


class Realm(Base, table=True):
    id: str = Field(primary_key=True)
    name: str
    siz: int
    treasury: int


class Choice(Base, table=True):
    realm_id: str = Field(primary_key=True)
    month: int = Field(primary_key=True)
    focus: str


class Happening(Base, table=True):
    id: int | None = Field(default=None, primary_key=True)
    realm_id: str = Field(index=True)
    month: int
    text: str
    amount: int | None


class MonthRecord(Base, table=True):
    id: int | None = Field(default=None, primary_key=True)
    realm_id: str = Field(index=True)
    month: int
    siz: int
    treasury: int


class ChoiceIn(SQLModel):
    focus: Focus


def connect(url):
    engine = create_engine(url, connect_args={"check_same_thread": False})

    @event.listens_for(engine, "connect")
    def durable(connection, _record):
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    Base.metadata.create_all(engine)
    return engine


def token_hash(token):
    return hashlib.sha256(token.encode()).hexdigest()


def orders_app():
    """A token look-up and one upsert, in a sync route with a session dependency."""
    engine, app = connect(os.environ["TUTORIAL_DATABASE_URL"]), FastAPI()

    def get_session():
        with Session(engine) as session:
            yield session

    @app.put("/api/v1/domains/{realm_id}/orders/{month}")
    def give_order(
        realm_id: str,
        month: int,
        body: ChoiceIn,
        authorization: Annotated[str, Header()],
        session: Annotated[Session, Depends(get_session)],
    ):
        wanted = token_hash(authorization.removeprefix("Bearer "))
        if not session.exec(select(Player).where(Player.token_hash == wanted)).first():
            raise HTTPException(401)
        choice = session.get(Choice, (realm_id, month)) or Choice(realm_id=realm_id, month=month, focus="")
        choice.focus = body.focus
        session.add(choice)
        session.commit()
        return {"focus": body.focus}

    return app


def close_row_by_row(engine, month):
    """Each domain's order is fetched, and its rows added, through the ORM. One transaction."""
    rules, dice = standard_rulebook(), SeededDice(os.urandom(32))
    with Session(engine) as session:
        for realm in session.exec(select(Realm)).all():
            choice, clerk = session.get(Choice, (realm.id, month)), Clerk(month, rules, dice)
            before = {realm.id: Domain(realm.id, realm.name, realm.siz, realm.treasury)}
            after = close_month(World(before, {realm.id: Order(Focus(choice.focus))}), clerk).domains[
                realm.id
            ]
            realm.siz, realm.treasury = after.siz, after.treasury
            for line in clerk.events:
                session.add(Happening(realm_id=realm.id, month=month, text=line.text, amount=line.amount))
            session.add(MonthRecord(realm_id=realm.id, month=month, siz=after.siz, treasury=after.treasury))
        session.commit()
