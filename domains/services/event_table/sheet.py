"""Reading a sheet of events: a row for each, and a row with its key for each of a dilemma's options."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from domains.rules.base.mistakes import worded
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.realm.events.conditions import Conditions
from domains.rules.realm.events.follow_ups import Fault
from domains.rules.realm.events.rows import MOST_OPTIONS, FollowUp, Misfit, Option, TableEvent
from domains.rules.realm.events.table import MOST_ROWS, EventTable
from domains.services.event_table.cells import HEADINGS, are_headings, field_of, heading_like, read_cell
from domains.services.event_table.editing import key_for
from domains.services.event_table.surroundings import Surroundings
from domains.services.spreadsheets.findings import Findings, Place, quoted
from domains.services.spreadsheets.rows import Row, letters

Part = TypeVar("Part", bound=BaseModel)
_OF_AN_OPTION = {*Option.model_fields, "key", "default", "wait"}
#: The cell that holds each field of a follow-up.
_FOLLOW_UP = {"key": "leads_to", "months": "wait"}


@dataclass
class Line:
    """A row of the sheet, with its cells read."""

    place: Place
    #: By field, the position of its column.
    columns: dict[str, int]
    values: dict[str, Any] = field(default_factory=dict)
    #: The fields whose cells could not be read.
    unread: set[str] = field(default_factory=set)
    options: list["Line"] = field(default_factory=list)

    def has(self, name: str) -> bool:
        return name in self.values or name in self.unread


class Sheet:
    def __init__(
        self, rows: Iterable[Row], around: Surroundings, findings: Findings, old: EventTable
    ) -> None:
        """An event with no key takes that of the ``old`` one with its title, or else a new one."""
        self._around, self._findings = around, findings
        self._lines = self._grouped(list(self._read(rows)), old)
        #: The keys of all its events, the faulty ones too.
        self.keys = self._lines.keys()
        built = (self._event(key, line) for key, line in self._lines.items())
        self.events = {event.key: event for event in built if event}
        for event in self.events.values():
            for fault in around.faults(event):
                self.report(fault)

    def report(self, fault: Fault) -> None:
        line = self._lines[fault.key]
        self._fault([line, *line.options][fault.option], fault.field, fault.cause)

    def _fault(self, line: Line, name: str, cause: str) -> None:
        heading, position = HEADINGS[name], line.columns.get(name)
        self._findings.fault(
            line.place, cause, heading if position is None else f"{letters(position)} ({heading})"
        )

    def _read(self, rows: Iterable[Row]) -> Iterator[Line]:
        headings: Row | None = None
        columns: dict[str, int] = {}
        for count, row in enumerate(rows):
            if count > 2 * MOST_ROWS * (MOST_OPTIONS + 1):
                raise Illegal(
                    f"An event table has at most {MOST_ROWS:,} events, and this sheet is far longer."
                )
            if headings and headings.place.sheet != row.place.sheet:
                headings = None
            if row.cells == headings.cells if headings else are_headings(row.cells):
                headings, columns = row, columns if headings else self._columns(row)
            elif headings and (line := self._line(row, headings, columns)):
                yield line
            elif not headings:
                self._findings.remark("Above any headings, and not read", row.place)
        if not columns:
            raise Illegal(
                "No row has the headings Title and Text. Download the table to see how it is laid out."
            )

    def _columns(self, row: Row) -> dict[str, int]:
        columns: dict[str, int] = {}
        for position, heading in enumerate(row.cells):
            name, label = field_of(heading), letters(position)
            if name and columns.setdefault(name, position) != position:
                cause = f"Column {letters(columns[name])} is {HEADINGS[name]} already. Remove one of them."
                self._findings.fault(row.place, cause, label)
            elif not name and (meant := heading_like(heading)):
                self._findings.fault(row.place, f"Is {quoted(heading)} meant as {meant}? Rename it.", label)
            elif heading and not name:
                self._findings.remark("These columns are not read", f"{label} ({heading[:40]})")
        return columns

    def _line(self, row: Row, headings: Row, columns: dict[str, int]) -> Line | None:
        line = Line(row.place, columns)
        for position, text in enumerate(row.cells):
            if text and position >= len(headings.cells) and row.separator:
                cause = f"This has no heading. Put any text that has “{row.separator}” in quotation marks."
                self._findings.fault(row.place, cause, letters(position))
                return None
            if text and not "".join(headings.cells[position : position + 1]):
                self._findings.remark("These columns are not read", letters(position))
        for name, position in columns.items():
            try:
                value = read_cell(name, "".join(row.cells[position : position + 1]), self._around)
            except Illegal as refusal:
                line.unread.add(name)
                self._fault(line, name, str(refusal))
            else:
                if value is not None:
                    line.values[name] = value
        return line if line.values or line.unread else None

    def _grouped(self, lines: list[Line], old: EventTable) -> dict[str, Line]:
        """An option with no key belongs to the event above it."""
        events: dict[str, Line] = {}
        given = {line.values.get("key") for line in lines}
        by_title = {row.title.casefold(): row.key for row in old.rows if row.key not in given}
        taken = {*filter(None, given), *old.by_key}
        above, options = "", []
        for line in lines:
            if line.has("label"):
                options.append((line.values.get("key", above), line))
                continue
            title = line.values.get("title", "")
            above = line.values.get("key") or by_title.pop(title.casefold(), "") or key_for(title, taken)
            taken.add(above)
            if (first := events.setdefault(above, line)) is not line:
                self._fault(line, "key", f"The event in {first.place} has this key already.")
        for key, line in options:
            if key in events:
                events[key].options.append(line)
            else:
                cause = (
                    "No event has this option’s key. An event has a row of its own, with Option left blank."
                )
                self._fault(line, "key", cause)
        return events

    def _event(self, key: str, line: Line) -> TableEvent | None:
        values = line.values
        asked = {name: values[name] for name in Conditions.model_fields if name in values}
        when = self._built(Conditions, asked, line, "min_siz" if "min_siz" in asked else "min_troops")
        options = [self._option(each, line) for each in line.options]
        defaults = [number for number, each in enumerate(line.options, 1) if each.values.get("default")]
        for each in [line] * bool(values.get("default")) + [line.options[at - 1] for at in defaults[1:]]:
            self._fault(each, "default", "Put “yes” in the row of one option, and in no other.")
        for each in line.options[MOST_OPTIONS:]:
            self._fault(each, "label", f"A dilemma has at most {MOST_OPTIONS} options.")
        own = self._fields(TableEvent, line) | {"key": key, "when": when or Conditions(), "default": None}
        whole = all(options) and len(options) <= MOST_OPTIONS and not any(it.unread for it in line.options)
        if whole:
            own |= {"options": options, "default": defaults[0] if defaults else None}
        event = self._built(TableEvent, own, line, "title")
        return event if whole else None

    def _option(self, line: Line, event: Line) -> Option | None:
        for name, value in line.values.items():
            if name not in _OF_AN_OPTION and value != event.values.get(name) and name not in event.unread:
                self._fault(line, name, f"An option has none of its own. Put it in {event.place}.")
        return self._built(Option, self._fields(Option, line), line, "label")

    def _fields(self, model: type[BaseModel], line: Line) -> dict[str, object]:
        own = {name: value for name, value in line.values.items() if name in model.model_fields}
        if line.has("leads_to") or line.has("wait"):
            given = {name: line.values[cell] for name, cell in _FOLLOW_UP.items() if cell in line.values}
            own["leads_to"] = self._built(FollowUp, given, line, "leads_to")
        return own

    def _built(self, model: type[Part], given: dict[str, object], line: Line, otherwise: str) -> Part | None:
        """A fault that has no column of its own is put in ``otherwise``."""
        try:
            return model.model_validate(given)
        except ValidationError as error:
            for each in error.errors():
                name, at, cause = str(next(iter(each["loc"]), otherwise)), line, worded(each)
                if isinstance(misfit := each.get("ctx", {}).get("error"), Misfit):
                    name, at = misfit.field, [line, *line.options][misfit.option]
                name = _FOLLOW_UP.get(name, name) if model is FollowUp else name
                if name not in at.unread:
                    begun = f"This {cause}" if cause.startswith(("is ", "must ", "has ")) else cause
                    self._fault(at, name, f"{capitalised(begun)}.")
        return None
