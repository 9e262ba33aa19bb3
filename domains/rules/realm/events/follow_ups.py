"""What must hold between the rows of a table: each follow-up exists, and every chain of them ends."""

from collections.abc import Container, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from domains.rules.realm.events.rows import TableEvent

#: Follow-ups, one after another.
LONGEST_CHAIN = 12


class Fault(NamedTuple):
    key: str
    #: 0 for the event itself, or else its option's number.
    option: int
    #: The field to mend.
    field: str
    cause: str


def led_to(row: TableEvent) -> dict[str, int]:
    """The keys of its follow-ups, each with the number of an option that leads there, or 0."""
    return {each.leads_to.key: number for number, each in enumerate(row.upshots) if each.leads_to}


def chain_faults(rows: Mapping[str, TableEvent], faulty: Container[str] = ()) -> Iterator[Fault]:
    """A follow-up may also name one of the ``faulty`` rows, which are not among these yet."""
    following = {key: led_to(row) for key, row in rows.items()}
    for key, leads in following.items():
        for lost in [each for each in leads if each not in rows]:
            option, cause = (
                leads.pop(lost),
                f"“{rows[key].title}” leads to {lost}, and no event has that key.",
            )
            if lost not in faulty:
                yield Fault(key, option, "leads_to", cause)
    places = {key: place for place, key in enumerate(rows)}
    while True:
        try:
            last_first = list(TopologicalSorter(following).static_order())
            break
        except CycleError as error:
            loop = error.args[1][:0:-1]
            start = loop.index(min(loop, key=places.__getitem__))
            loop = loop[start:] + loop[: start + 1]
            shown = " → ".join(loop if len(loop) <= LONGEST_CHAIN else [*loop[:3], "…", loop[-1]])
            cause = f"These would follow one another for ever: {shown}."
            yield Fault(loop[0], following[loop[0]].pop(loop[1]), "leads_to", cause)
    length: dict[str, int] = {}
    for key in last_first:
        longest = max(following[key], key=length.__getitem__, default=None)
        length[key] = length[longest] + 1 if longest else 0
        if longest and length[key] == LONGEST_CHAIN + 1:
            cause = f"“{rows[key].title}” begins a chain of more than {LONGEST_CHAIN} follow-ups."
            yield Fault(key, following[key][longest], "leads_to", cause)
