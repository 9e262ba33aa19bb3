"""Answering a dilemma. Like an order, an answer can be changed until the close."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.dilemmas import price_of
from domains.rules.realm.events.state import Answer, Dilemma
from domains.rules.realm.events.words import filled
from domains.rules.realm.journal.wording import dilemmas as words
from domains.rules.realm.world import World
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, domain_command
from domains.services.dilemmas.views import DilemmaView, dilemma_views


class Choice(Request):
    option: Annotated[int, Field(strict=True)]
    """Its number, counted from 1."""


@domain_command(Who.RULER)
def answer_dilemma(seat: Seat, domain: Domain, dilemma_id: str, choice: Choice) -> DilemmaView:
    """An option that looks unaffordable is taken with a warning, since money may yet come in."""
    world, dilemma = _find(seat, domain, dilemma_id)
    title, options = filled(dilemma.row.title, domain), dilemma.row.options
    if not 1 <= choice.option <= len(options):
        raise Illegal(f"“{title}” has the options 1 to {len(options)}. Choose one of those.")
    option = options[choice.option - 1]
    label = filled(option.label, domain)
    # An undo with new dice can pose another dilemma under the same id.
    seat.shown.require("label", label, f"The dilemma is now “{title}”, so look at its options again.")
    seat.shown.require_sum("price", price_of(option, dilemma.tax))
    if price_of(option, dilemma.tax):
        domain.require_unbesieged(f"pay for “{label}”")
    if not dilemma.answer or dilemma.answer.option != choice.option:
        _require_answer_shown(seat, domain, dilemma)
        _save(seat, world, dilemma, Answer(choice.option, seat.member.name, seat.member.id))
        seat.clerk.note(domain, words.answered(seat.member.name, title, label))
    # The same answer again replaces nothing, whatever was shown.
    seat.shown.get("answer")
    return dilemma_views(seat, [(dilemma.id, domain.id)])[0]


@domain_command(Who.RULER)
def withdraw_answer(seat: Seat, domain: Domain, dilemma_id: str) -> None:
    world, dilemma = _find(seat, domain, dilemma_id)
    _require_answer_shown(seat, domain, dilemma)
    if dilemma.answer:
        _save(seat, world, dilemma, None)
        seat.clerk.note(domain, words.answer_withdrawn(filled(dilemma.row.title, domain)))


def _find(seat: Seat, domain: Domain, dilemma_id: str) -> tuple[World, Dilemma]:
    seat.require_month_shown()
    seat.require_orders(domain)
    world = seat.world([domain.id])
    for each in world.dilemmas:
        if (each.domain_id, each.id) == (domain.id, dilemma_id):
            return world, each
    raise NotFound(f"{domain.name} has no such dilemma. It may have been settled.")


def _require_answer_shown(seat: Seat, domain: Domain, dilemma: Dilemma) -> None:
    answer, label = dilemma.answer, filled(dilemma.row.options[dilemma.option - 1].label, domain)
    told = f"{answer.by} has since answered “{label}”." if answer else "The answer has since been withdrawn."
    seat.shown.require("answer", answer and answer.option, f"{told} {AGAIN}")


def _save(seat: Seat, world: World, dilemma: Dilemma, answer: Answer | None) -> None:
    dilemmas = (replace(each, answer=answer) if each is dilemma else each for each in world.dilemmas)
    seat.save_world(world, replace(world, dilemmas=tuple(dilemmas)))
