"""Writes the database and the archive that every later release must open, with what they read as today.

After adding a migration: ``python -m tests.upgrades.record_database``. It never writes over a file.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import update

from domains.services.backups.failures import Occasion
from domains.services.core.server import Server, token_digest
from domains.services.deadlines.downtime import note_uptime
from domains.services.search.indexing import index_texts
from domains.storage.database import Database
from domains.storage.migrate import migrate, revisions
from domains.storage.queries.identity import TOKENS
from domains.storage.tables.backups import BackupFailureRow
from seeds.events import stock_events
from seeds.rulebook import standard_rulebook
from tests.support.allies import plant_exiles
from tests.support.armies import enlist, march, shoot_at
from tests.support.bot import fill_the_bots_tables
from tests.support.cast import HOST_TOKEN, Client, Clock, Table, Web
from tests.support.characters import WEAKLING
from tests.support.coming import move_a_clock_that_is_gone, schedule, start_clock
from tests.support.draws import BRIDGE, FLOOD, dilemmas, plant
from tests.support.event_table import RAVENS
from tests.support.eventful_campaign import EventfulCampaign
from tests.support.lore import add_page, write
from tests.support.map_files import import_map
from tests.support.map_pictures import give_picture, plain
from tests.support.maps import give_map, known, place, reveal
from tests.support.outcomes import date, one_of_each
from tests.support.post import letter, petition
from tests.support.random_campaign import BAND, everything
from tests.support.reader import Reader
from tests.support.sieges import order_siege, plant_siege
from tests.support.sites import RATS, add_site, ask_for_hold, correct
from tests.support.sites import record as record_expedition
from tests.support.stances import give_stance, plant_conquest, warlord
from tests.support.treaties import AS_VASSAL, PEACE, bind, paying, propose

CASES = Path(__file__).parents[1] / "cases"
#: Nothing is sent there, since no worker runs.
CHAT = "https://chat.invalid"
ROLES = ("gm", "robin", "sam")
#: Worded afresh at each reading, so a release may word them better.
PROSE = {"text", "summary", "description", "title", "condition", "json_schema", "does"}

_OF_A_CAMPAIGN = (
    *("petitions.csv", "letters.csv", "treaties.csv", "sieges.csv"),
    *("players", "house-rules", "calendar", "plans", "effects", "marches", "skips", "webhook", "notes"),
    *("battles", "casualties", "encounters", "history.csv", "events.csv", "roster.csv", "projects.csv"),
    *("lore.csv", "map.csv", "sites.csv", "expeditions.csv"),
)


def token_of(role):
    return f"the-recorded-token-of-{role}"


def read(client, address):
    """A file's rows, or a reply's facts."""
    if address.endswith(".csv"):
        return [{name: cell for name, cell in row.items() if name != "does"} for row in client.csv(address)]
    return _facts(client.get(address))


def _facts(value):
    if isinstance(value, dict):
        return {name: _facts(each) for name, each in value.items() if name not in PROSE}
    return [_facts(each) for each in value] if isinstance(value, list) else value


def recording(revision):
    return json.loads(gzip.decompress((CASES / f"database-{revision}.json.gz").read_bytes()))


def as_far_as(found, expected):
    """A later release may add fields, columns and house rules."""
    if isinstance(found, dict) and isinstance(expected, dict):
        if isinstance(expected.get("rules"), list) and "changes_hold_from" in found:
            known = {rule["name"] for rule in expected["rules"]}
            found = found | {"rules": [rule for rule in found["rules"] if rule["name"] in known]}
        return {name: as_far_as(found[name], expected[name]) for name in expected if name in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_far_as, found, expected))
    return found


def assert_reads(client, readings):
    for address, expected in readings.items():
        assert as_far_as(read(client, address), expected) == expected, address


def play(table, clock):
    """Random deeds for two months, and then whatever they may have left out."""
    gm, path = table.gm, table.path
    Reader(table.web).join(table, table.robin)
    gm.put(f"{path}/webhook", {"url": f"{CHAT}/hook"})
    table.sam.post(f"{path}/feed")
    eventful = EventfulCampaign(table, seed=7).play(2)
    eventful.end_battles()
    gm.post(f"{path}/skips", {"months": 1})
    clock.advance(days=1)

    keep, fallen = (
        table.domain("Keep", player_id=table.robin.id),
        table.domain("Fallen", player_id=table.sam.id),
    )
    talk = letter(table, table.sam, fallen, keep, "Spare us")
    table.robin.post(f"{talk}/reply", {"text": "No"})
    later = {"text": "In spring", "outcomes": [{"money": 70}], "month": table.month + 3}
    gm.post(petition(table, domain_id=keep) + "/answer", later)
    petition(table, domain_id=keep)
    bind(table, fallen, table.domain("Friendly"), secret=True, wording="Against the Keep")
    bind(table, table.domain("Humble"), keep, AS_VASSAL | paying(percent=10), months=24)
    propose(table.robin, keep, table.domain("Aloof"))
    order_siege(table, table.domain("Camp"), table.domain("Shut"), supplied=True, terms="fealty")
    gm.post(f"/domains/{table.domain('Stocked', treasury=50_000)}/stores", {})
    raiser, spared = table.domain("Raiser"), table.domain("Spared")
    plant_siege(table, raiser, spared, enlist(table, raiser, 5))
    lodger, landlord = table.domain("Lodger"), table.domain("Landlord")
    bind(table, lodger, landlord, {"alliance": True})
    march(gm, lodger, "aid", landlord, enlist(table, lodger, 20), stay=True)
    march(gm, landlord, "raid", spared, enlist(table, landlord, 20), travel=20)
    march(gm, lodger, "join", spared, enlist(table, lodger, 20, "Van"), travel=20)
    plant_exiles(table, table.domain("Outcast"))
    march(gm, keep, "conquer", fallen, enlist(table, keep, 900))
    gm.put(f"/domains/{keep}/throne", {"ruler_id": eventful.characters.make("Queen Maud", table.robin)})
    # At this size, unrest comes at all but one roll in twenty.
    for name in ("Restive", "Sullen"):
        table.order(table.domain(name, siz=20), "taxation")
    gm.patch(f"{path}/house-rules", {"rules": {"forts": True, "stragglers": 0.5}})
    gm.patch(f"{path}/systems", {"physical_dice": False, "default_system": "itdr"})
    move_a_clock_that_is_gone(table)
    plant(table, keep, BRIDGE)
    before_the_close = _readings(gm, _state(table))
    table.close()
    clock.advance(days=1)

    gm.post(f"/domains/{keep}/grants", {"amount": 70, "reason": "Tolls"}, key="tolls")
    table.order(keep, "taxation", by=table.robin)
    battle = gm.post(f"{path}/battles", {"attacker": BAND, "defender": BAND, "at_the_table": True})
    gm.post(f"{path}/battles/{battle['id']}/rounds", {})
    leave_the_marks_of_war(table)
    leave_in_mid_course(table, eventful.characters, keep)
    write_lore(table, keep)
    draw_the_map(table, keep)
    explore(table, keep)
    table.robin.put(f"/domains/{keep}/dilemmas/{dilemmas(table, keep)[0]['id']}/answer", {"option": 1})
    plant(table, keep, FLOOD, signs=True)
    redfang = warlord(table, stance="conqueror")
    give_stance(table, redfang, "conqueror", foes=[keep], friends=[table.saltmarch])
    plant_conquest(table, redfang, keep)
    gm.post(f"{path}/event-table/events", RAVENS | {"outcomes": one_of_each(keep), "weight": 0})
    gm.put(f"{path}/gazettes/1/draft", {"headline": "Ravens", "text": "They gather over Ashford."})
    give_picture(table, plain(), new_map=True)
    drawn = "".join(f"{name} {it['terrain']} gloom\n" for name, it in known(table, gm).items())
    import_map(table, drawn + '0101 tower "The Needle"\n0102 cave "The Slip"', word="gloom=nothing")
    sites = {it["name"]: f"{path}/sites/{it['id']}" for it in gm.get(f"{path}/sites")["items"]}
    gm.patch(sites["The Needle"], {"name": "The Stump"})
    gm.delete(sites["The Slip"])
    gm.post(f"{path}/map/paint", {"hexes": ["0101"], "terrain": "ash"})
    table.sam.post(f"{path}/visits", {"caught_up": True})
    fill_the_bots_tables(table)
    return before_the_close


def leave_the_marks_of_war(table):
    """Stragglers on their way home, a damaged keep, and a peace that turned back an army."""
    gm, battered, why = table.gm, table.domain("Battered"), {"reason": "At the table"}
    enlist(table, battered, 400, traits={"hp": 1, "strength": 3, "wil": 1})
    foe = {"troops": [{"count": 400, "kit": ["sling"], "traits": {"missile_dice": [2]}}]}
    battles = f"{table.path}/battles"
    battle = gm.post(battles, {"attacker": foe, "defender": {"domain_id": battered}, "at_the_table": True})
    # A hit of 2, a failed STR save and a failed WIL save.
    gm.post(f"{battles}/{battle['id']}/rounds", {"first": "attacker", "dice": [2, 20, 20]})
    gm.post(f"/domains/{battered}/structures", {"structure": "keep", **why})
    gm.post(f"/domains/{battered}/outcomes", {"outcomes": [{"damage": {"wall": 2}}]})
    ransomer = table.domain("Ransomer")
    plant_siege(table, ransomer, battered, enlist(table, ransomer, 50))
    bind(table, battered, ransomer, PEACE | paying(amount=100))


def leave_in_mid_course(table, characters, neighbour):
    """One domain with the things that chance may have left no row of."""
    gm, fort = table.gm, table.domain("Fort", treasury=90_000, hidden=True, known_to=[table.sam.id])
    home, why = f"/domains/{fort}", {"reason": "At the table"}
    shoot_at(table, fort, characters.command(fort, "Sir Kay", WEAKLING))
    characters.command(fort, "Sir Bors", WEAKLING)
    gm.put(f"{home}/engines", {"engine": "ballista", "count": 3, **why})
    gm.put(f"{home}/plan", {"sequence": [{"focus": "prosperity"}]})
    gm.put(f"/domains/{table.domain('Stewarded', treasury=0)}/plan", {"steward": "wealth"})
    gm.post(f"{home}/projects", {"structure": "tower"})
    gm.post(f"{home}/effects", {"name": "Tribute", "months": 9, "payment": {"to": neighbour, "amount": 5}})
    gm.post(f"{home}/outcomes", {"outcomes": [{"revolt": {"count": 9, "disperse": True}}]})
    date(table, fort, table.month + 2, one_of_each(neighbour))
    clock = start_clock(table, pace=2, shown=True, domain_ids=[fort, neighbour], outcomes=[{"money": 9}])
    schedule(table, [{"clock": clock["id"]}], among="players", text="The fair", every=3, until=99)
    gm.post(f"{home}/offers", {"to": neighbour, "engine": "ballista", "count": 1})
    march(gm, fort, "aid", neighbour, enlist(table, fort, 50), travel=2)
    enlist(table, fort, 80, "Guard", trainable=20)
    gm.post(
        f"{table.path}/battles", {"attacker": BAND, "defender": {"domain_id": fort}, "at_the_table": True}
    )
    gm.put(f"{home}/wall", {"wall": {"material": "wood", "damage": 1}, **why})


def draw_the_map(table, domain_id):
    path = f"{table.path}/map"
    give_map(table)
    place(table, domain_id, "0505")
    table.gm.post(f"{path}/terrains", {"name": "ash", "ground": "rugged", "colour": "#555555"})
    table.gm.post(f"{path}/paint", {"hexes": ["0505", "1212"], "terrain": "ash", "road": True, "river": True})
    table.gm.patch(
        f"{path}/hexes/0505", {"name": "Cinder", "text": "Grey", "gm_text": "Hot", "rumour": "Gold"}
    )
    reveal(table, ["1212"], "seen")
    outpost = table.domain("Outpost", hex="2020")
    table.gm.post(f"/domains/{outpost}/projects", {"structure": "road", "route": ["2020", "2019"]})
    march(table.gm, outpost, "aid", domain_id, enlist(table, outpost, 50))


def explore(table, domain_id):
    caves = add_site(table, hex="0507", garrison=[RATS], hoard=900, text="Bats", gm_text="A wyrm")
    trip = {"way": ["0505", "0506", "0507", "0508", "0509", "0510"], "player_ids": [table.robin.id]}
    made = record_expedition(table, **trip, report="We went south.")
    correct(table, made, **trip, sites=[{"site_id": caves, "state": "found", "hoard_to": domain_id}])
    ask_for_hold(table, table.robin, hex="0510")


def write_lore(table, domain_id):
    """Enough pages for a block of the search index."""
    gods = [add_page(table, f"God {number}", kind="god", public="Old", gm="Tired") for number in range(32)]
    write(table, table.robin, domain_id, "Sworn to [[God 0]]", "rulers")
    table.gm.patch(f"{table.path}/lore/{gods[0]}", {"name": "The First", "secret": True})
    index_texts(table.web.server)


def _ids(table, kind):
    return [each["id"] for each in table.gm.get(f"{table.path}/{kind}?limit=1000")["items"]]


def _state(table):
    parts = ("", "/army", "/works", "/plan", "/throne")
    return [f"/domains/{key}{part}" for key in _ids(table, "domains") for part in parts]


def _readings(client, addresses):
    return {address: read(client, address) for address in addresses}


def record(table, clock):
    before_the_close, path = play(table, clock), table.path
    whole = [path, *_state(table), *(f"{path}/{name}" for name in _OF_A_CAMPAIGN)]
    whole += [f"{path}/{kind}/{key}" for kind in ("characters", "battles") for key in _ids(table, kind)]
    whole += [f"{path}/months/{month}/dice" for month in range(1, table.month + 1)]
    whole += [f"{path}/months/{table.month}/orders"]
    readings = {"gm": _readings(table.gm, whole)}
    for role in ROLES[1:]:
        readings[role] = _readings(getattr(table, role), [path, f"{path}/domains"])
    note_uptime(table.web.server)
    with table.web.server.database.writing() as db:
        db.add(BackupFailureRow(id=Occasion.DAILY.value, at=clock(), cause="The disk is full."))
        for role in ROLES:
            theirs = TOKENS.c.digest == token_digest(getattr(table, role).token)
            db.connection().execute(update(TOKENS).where(theirs).values(digest=token_digest(token_of(role))))
        db.commit()
    return {"path": path, "readings": readings, "before_the_latest_close": before_the_close}


def main():
    target = CASES / f"database-{revisions()[0]}.db"
    if target.exists():
        raise SystemExit(f"{target.name} is recorded already.")
    with TemporaryDirectory() as folder, closing(Web()) as web:
        database, clock = Database(f"sqlite:///{folder}/margrave.db"), Clock()
        migrate(database, Path(folder))
        host = token_digest(HOST_TOKEN)
        web.serve(
            Server(
                database,
                standard_rulebook(),
                Path(folder),
                clock,
                host,
                webhook_origins=(CHAT,),
                stock_events=stock_events,
            )
        )
        expected = record(Table(web, schedule="0 18 * * 0", timezone="Europe/London"), clock)
        if empty := [name for name, rows in everything(web.server).items() if not rows]:
            raise SystemExit(f"Nothing is recorded, since play() leaves no row in: {', '.join(empty)}.")
        archive = Client(web, token_of("gm")).raw("GET", f"{expected['path']}/archive.zip").raise_for_status()
        (CASES / f"archive-{revisions()[0]}.zip").write_bytes(archive.content)
        database.close()
        with closing(sqlite3.connect(database.file)) as connection:
            connection.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=1024")
            connection.execute("VACUUM INTO ?", [str(target)])
    target.with_suffix(".json.gz").write_bytes(
        gzip.compress(json.dumps(expected, indent=1).encode(), mtime=0)
    )


if __name__ == "__main__":
    main()
