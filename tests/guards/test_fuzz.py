"""Schemathesis over the whole API, in each role. MARGRAVE_FUZZ_EXAMPLES sets the examples for each route.

Requests go straight to the application, and no worker runs, so nothing is sent to a webhook.
"""

import copy
import os
import random
from contextlib import contextmanager
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings

from api.openapi import PREFIX
from domains.rules.realm.house_rules import settings_of
from tests.guards.calls import calls, clients

EXAMPLES = int(os.environ.get("MARGRAVE_FUZZ_EXAMPLES", "3"))
SHARES = 4
#: Values that databases, dates and encoders are known to choke on.
AWKWARD = (
    0,
    -1,
    2**31,
    10**15,
    2**63,
    1e308,
    float("nan"),
    "",
    " ",
    "a\0b",
    "\ud800",
    "9999-12-31T23:59:59Z",
    None,
    [],
    {},
)
#: An outcome's `to` takes these, where any other `to` takes a domain.
WORDS_FOR_NO_ID = "rulers", "everybody"
RULES_BY_NAME = "rules", "house_rules"

pytestmark = pytest.mark.fuzz


@pytest.fixture(scope="module")
def schemathesis():
    return pytest.importorskip("schemathesis")


def real_values(world):
    """What no generator could guess, by the name of the field that takes it."""
    ids, people = world.ids, [world.robin.id, world.sam.id]
    domains = [world.ashford, world.saltmarch, world.unktar, world.lair]
    units, characters = [ids["unit_id"], world.spare, world.foot], [world.ada, world.bram, world.spy]
    # The first three touch each other. The last is under fog.
    hexes, terrains = ["0303", "0304", "0403", "0603", "1414"], ["plains", "hills", "water", "glasswaste"]
    return {
        **{name: [value] for name, value in ids.items() if name.endswith("_id")},
        **dict.fromkeys(("domain_id", "domain_ids", "target_id", "to", "with", "join"), domains),
        **dict.fromkeys(("foes", "friends", "hoard_to"), domains),
        **dict.fromkeys(("unit_id", "unit_ids", "unit"), units),
        **dict.fromkeys(("character_id", "character_ids", "ruler_id", "heir_id", "actor"), characters),
        **dict.fromkeys(("player_id", "player_ids", "known_to"), people),
        **dict.fromkeys(("hex", "hexes", "last_hex", "from", "around"), hexes),
        **dict.fromkeys(("way", "route"), hexes[:3]),
        **dict.fromkeys(("terrain", "terrains", "becomes"), terrains),
        **dict.fromkeys(("key", "keys"), (ids["event_key"], world.drawable)),
        **dict.fromkeys(
            ("structure", "structures"), ("tower", "small keep", "wall", "mill", "road", "abbey")
        ),
        **dict.fromkeys(("wall", "material"), ("wood", "stone")),
        "system": ["itdr", "rex", "deadly_weapons", "solas", "opend6"],
        "site_id": [ids["site_id"], world.tower, world.pit],
        "clock_id": [ids["clock_id"], world.shown_clock],
        **dict.fromkeys(RULES_BY_NAME, tuple(settings_of(world.web.server.rulebook))),
        **dict.fromkeys(("target", "second_target", "spare"), (*characters, *units)),
        "replaces_id": [world.pact],
        "colour": ["#8fae6b"],
        "on": ["1", "2-3"],
        "after": [world.first_project, ids["project_id"]],
        "engine": ["cannon"],
        "kit": ["spear", "sword"],
    }


def grounded(value, real, chance, name=None):
    """Most texts that should name something are made to."""
    if isinstance(value, dict) and name in RULES_BY_NAME:
        return {chance.choice(real[name]): each for each in value.values()}
    if isinstance(value, dict):
        return {key: grounded(each, real, chance, key) for key, each in value.items()}
    if isinstance(value, list):
        return [grounded(each, real, chance, name) for each in value]
    if isinstance(value, str) and name in real and value not in WORDS_FOR_NO_ID and chance.random() < 0.9:
        return chance.choice(real[name])
    return value


def without_uploads(document):
    """Schemathesis cannot write a zip or a workbook, so ``variants`` damages a sound file instead."""
    document = copy.deepcopy(document)
    for operations in document["paths"].values():
        for operation in operations.values():
            if "application/json" not in operation.get("requestBody", {}).get("content", {}):
                operation.pop("requestBody", None)
    return document


def generated(schemathesis, operation):
    """Requests that fit the schema, and half as many that do not."""
    cases = []
    modes = schemathesis.GenerationMode
    for mode, count in ((modes.POSITIVE, EXAMPLES), (modes.NEGATIVE, (EXAMPLES + 1) // 2)):

        @settings(max_examples=count, phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        collect()
    return cases


def spoiled(value, chance):
    """The same, with one awkward value somewhere in it."""
    if isinstance(value, dict) and value:
        name = chance.choice(sorted(value))
        return value | {name: spoiled(value[name], chance)}
    if isinstance(value, list) and value:
        return [spoiled(value[0], chance), *value[1:]]
    alike = [each for each in AWKWARD if type(each) is type(value)]
    return chance.choice(alike if alike and chance.random() < 0.8 else AWKWARD)


def one_of(fields, chance):
    return {name: fields[name] for name in chance.sample(sorted(fields), min(1, len(fields)))}


def variants(call, case, real, chance):
    """The generated request at a real address. Then, to get past the first check, mixes with a sound one."""
    given_query = {name: value for name, value in (case.query or {}).items() if value is not None}
    # httpx sends no query of more than 64 KB.
    query = {name: value[:2000] if isinstance(value, str) else value for name, value in given_query.items()}
    # A case without a body holds a marker, which is no JSON value.
    body = (
        grounded(case.body, real, chance) if isinstance(case.body, dict | list | str | float | int) else None
    )
    if isinstance(call.body, bytes):
        place = chance.randrange(len(call.body))
        body = call.body[:place] + chance.randbytes(1) + call.body[place + 1 :]
    # In a query, `to` is a hex.
    query = grounded(query, real | {"to": real["from"]}, chance)
    yield replace(call, body=body, query=query)
    if call.query:
        yield replace(call, query=call.query | one_of(query, chance))
    if isinstance(body, dict) and isinstance(call.body, dict):
        mixed = call.body | one_of(body, chance)
        yield replace(call, body=mixed)
        yield replace(call, body=spoiled(mixed, chance))


class Fuzzer:
    def __init__(self, schemathesis, world):
        self.schemathesis, self.world, self.faults = schemathesis, world, {}
        self.schema = schemathesis.openapi.from_dict(without_uploads(world.web.app.openapi()))
        self.real, self.start, self.calls = real_values(world), world.rows(), calls(world)

    def fuzz(self, name):
        world, chance, call = self.world, random.Random(name), self.calls[name]
        call = replace(call, ids=call.ids | call.first())
        ready, requests = world.rows(), [call]
        cases = generated(self.schemathesis, self.schema.find_operation_by_id(name))
        for case in cases:
            requests += [each for each in variants(call, case, self.real, chance) if each not in requests]
        for path in dict.fromkeys(case.formatted_path.removeprefix(PREFIX) for case in cases):
            with self.noting(name, path):
                self.check(name, world.gm.raw(world.routes[name][0], path))
        for request in requests:
            for role, client in clients(world).items():
                changed = True
                with self.noting(name, (role, request.body, request.query)):
                    reply = self.check(name, request.send(world, name, client))
                    changed = reply.is_success and reply.request.method != "GET"
                    if changed and role == "gm" and request.body is not None:
                        self.play_on()
                if changed:
                    world.restore(ready)
        world.restore(self.start)

    def play_on(self):
        """Whatever was accepted must not break what comes after it."""
        for name in ("get_domain", "close_month"):
            self.check(name, self.calls[name].send(self.world, name, self.world.gm))

    def check(self, name, reply):
        assert reply.status_code < 500, reply.text
        operation = self.schema.find_operation_by_id(name)
        promised = operation.definition.raw["responses"][str(reply.status_code)]
        if reply.content:
            assert reply.headers["content-type"].partition(";")[0] in promised["content"]
        operation.validate_response(reply)
        return reply

    @contextmanager
    def noting(self, name, request):
        """One run reports every kind of fault, each with a request that shows it."""
        try:
            yield
        except (Exception, BaseExceptionGroup) as error:
            self.faults.setdefault((name, type(error)), f"{name}: {error!r:.400} from {request!a:.600}")


@pytest.mark.parametrize("share", range(SHARES))
def test_no_request_meets_a_fault_and_every_reply_fits_the_schema(schemathesis, world, share):
    fuzzer = Fuzzer(schemathesis, world)
    for name in list(world.routes)[share::SHARES]:
        fuzzer.fuzz(name)
    assert not fuzzer.faults, "\n".join(fuzzer.faults.values())


def test_a_reply_of_the_wrong_shape_is_noticed(schemathesis, world):
    fuzzer = Fuzzer(schemathesis, world)
    with fuzzer.noting("get_army", "the campaign in place of an army"):
        fuzzer.check("get_army", world.gm.raw("GET", world.path))
    assert len(fuzzer.faults) == 1


def naming_fields(schema, name=None):
    """The fields, at any depth, that hold an id or a hex."""
    if isinstance(schema, list):
        return {found for each in schema for found in naming_fields(each, name)}
    if not isinstance(schema, dict):
        return set()
    if (schema.get("minLength"), schema.get("maxLength")) == (1, 64) or schema.get("examples") == ["0305"]:
        return {name}
    if "in" in schema:
        return naming_fields(schema["schema"], schema["name"]) if schema["in"] == "query" else set()
    fields = (naming_fields(each, field) for field, each in schema.get("properties", {}).items())
    return naming_fields([each for key, each in schema.items() if key != "properties"], name).union(*fields)


def test_every_field_that_takes_an_id_or_a_hex_has_real_values(world):
    fields = naming_fields(world.web.app.openapi())
    assert fields >= {"with", "hexes"}
    # A list may be asked for any kind, and is then empty.
    assert fields - real_values(world).keys() == {"kind"}
