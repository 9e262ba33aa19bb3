"""The limits of docs/limits.md that strain a server, each met exactly and passed by one.

test_figures.py and test_living_world.py try the others. The draw at round 100 is tested with the rules of
battle.
"""

import hashlib
import io
import json
import zipfile

import openpyxl
import pytest

from domains.services.archives.contents import SUMS
from tests.support.armies import army, enlist
from tests.support.random_campaign import download

MB = 1_000_000
JSON = {"Content-Type": "application/json"}
WHY = {"reason": "At the table"}
#: Generous for a busy machine. Most refusals take a few milliseconds.
QUICK_SECONDS = 15


def assert_refused(reply, limit, status=422):
    assert reply.status_code == status, reply.text[:500]
    assert limit in reply.json()["detail"]
    assert reply.elapsed.total_seconds() < QUICK_SECONDS


def whole(data):
    return data


def in_chunks(data):
    """Sent without a Content-Length."""
    return (data[start : start + 2**16] for start in range(0, len(data), 2**16))


def roster(domains):
    return "\n".join(["Name,SIZ", *(f"Land {n},{1 + n % 20}" for n in range(domains))]).encode()


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(rows=(("Name", "SIZ"), ("Highmoor", 3))):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def with_picture(data, picture):
    parts = parts_of(data) | {"map.bmp": picture}
    if SUMS in parts:
        parts[SUMS] += f"{hashlib.sha256(picture).hexdigest()}  map.bmp\n".encode()
    return parts


def packing_to(size, data):
    """The same zip file, with a picture that brings it to this size."""
    spare = size - len(zipped(with_picture(data, b""), zipfile.ZIP_STORED))
    return zipped(with_picture(data, bytes(spare)), zipfile.ZIP_STORED)


def unpacking_to(size, data):
    spare = size - sum(map(len, with_picture(data, b"").values()))
    return zipped(with_picture(data, bytes(spare)))


def companies(count):
    """No two are alike, so the resolver cannot fight them as one."""
    return [
        {
            "name": f"Company {n}",
            "count": 50 + n,
            "kit": ["spear"],
            "traits": {"hp": 1 + n % 10, "wil": 1 + n // 10},
        }
        for n in range(count)
    ]


@pytest.mark.parametrize("sent", [whole, in_chunks])
def test_a_body_may_be_1_mb(live, sent):
    def found(size):
        body = json.dumps({"name": f"Land {size}", "siz": 3}).encode().ljust(size)
        return live.gm.raw("POST", f"{live.path}/domains", content=sent(body), headers=JSON)

    assert_refused(found(MB + 1), "1 MB", 413)
    assert found(MB).status_code == 201


def test_only_an_upload_gets_the_larger_limit(live):
    assert_refused(live.gm.raw("PATCH", "/domains/import", content=bytes(MB + 1), headers=JSON), "1 MB", 413)


@pytest.mark.parametrize("sent", [whole, in_chunks])
@pytest.mark.parametrize(("padded", "size"), [(packing_to, 20), (unpacking_to, 200)])
def test_a_workbook_may_be_20_mb_and_200_unpacked(live, padded, size, sent):
    path = f"{live.path}/domains/import"
    over, under = (sent(padded(size * MB + extra, workbook())) for extra in (1, 0))
    assert_refused(live.gm.raw("POST", path, content=over), f" {size} MB", 413)
    assert live.gm.post(path, content=under)["created"] == 1


@pytest.mark.parametrize(("padded", "size"), [(packing_to, 20), (unpacking_to, 200)])
def test_an_archive_may_be_20_mb_and_200_unpacked(live, padded, size):
    over, under = (padded(size * MB + extra, download(live)) for extra in (1, 0))
    assert_refused(live.host.raw("POST", "/campaigns/import", content=over), f" {size} MB", 413)
    assert live.host.post("/campaigns/import", content=under)["name"] == "The Marches"


def test_a_campaign_holds_50_000_domains_and_still_closes(live):
    path = f"{live.path}/domains"
    assert live.gm.post(f"{path}/import", content=roster(49_997))["created"] == 49_997
    two = b"Name,SIZ\nLast,1\nOne too many,1"
    assert_refused(live.gm.raw("POST", f"{path}/import", content=two), "50,000")
    live.domain("Last")
    assert_refused(live.gm.raw("POST", path, {"name": "One too many", "siz": 1}), "50,000")
    live.close()
    assert len(live.gm.csv(f"{live.path}/history.csv")) == 50_000


def test_a_sheet_of_far_more_domains_is_not_read_to_its_end(live):
    assert_refused(live.gm.raw("POST", f"{live.path}/domains/import", content=roster(1_200_000)), "50,000")


def test_a_name_has_120_characters(live):
    assert_refused(live.gm.raw("POST", f"{live.path}/domains", {"name": "🏰" * 121, "siz": 1}), "120")
    assert live.books(live.domain("🏰" * 120))["name"] == "🏰" * 120


def test_a_note_has_20_000_characters(live):
    path, note = f"{live.path}/notes", {"visibility": "public"}
    assert_refused(live.gm.raw("POST", path, note | {"text": "🏰" * 20_001}), "20,000")
    assert live.gm.post(path, note | {"text": "🏰" * 20_000})["text"] == "🏰" * 20_000


def test_a_treasury_holds_10_to_the_15_shillings_even_after_taxes(live):
    most = 10**15
    over = {"name": "Midas", "siz": 5, "treasury": most + 1}
    assert_refused(live.gm.raw("POST", f"{live.path}/domains", over), f"{most:,}")
    rich = live.domain("Midas", treasury=most)
    assert_refused(live.gm.raw("POST", f"/domains/{rich}/grants", {"amount": 1, **WHY}), f"{most:,}")
    gift = {"to": rich, "amount": 1}
    assert_refused(live.gm.raw("POST", f"/domains/{live.ashford}/transfers", gift), f"{most:,}")
    live.order(rich, "taxation")
    live.close()
    assert live.books(rich)["treasury"] == most
    live.assert_ledgers_balance()


def test_a_unit_has_10_to_the_8_heads_and_can_fight(live):
    most, units = 10**8, f"/domains/{live.ashford}/units"
    assert_refused(live.gm.raw("POST", units, {"name": "Horde", "count": most + 1, **WHY}), f"{most:,}")
    horde, straggler = enlist(live, live.ashford, most, "Horde"), enlist(live, live.ashford, 1, "Straggler")
    assert_refused(live.gm.raw("POST", f"{units}/{horde}/merge", {"unit_ids": [straggler]}), f"{most:,}")
    enlist(live, live.saltmarch, most, "Swarm")
    sides = {"attacker": {"domain_id": live.ashford}, "defender": {"domain_id": live.saltmarch}}
    assert live.gm.post(f"{live.path}/battles", sides)["finished"]


def test_a_side_has_200_units(live):
    def battle(units):
        return {"attacker": {"troops": companies(units)}, "defender": {"troops": companies(200)}}

    assert_refused(live.gm.raw("POST", f"{live.path}/battles", battle(201)), "200")
    fought = live.gm.post(f"{live.path}/battles", battle(200) | {"seed": "00" * 32})
    assert live.gm.get(f"{live.path}/battles/{fought['id']}/report")["text"]


def test_a_domain_has_200_units(live):
    sheet = "Name,SIZ,Unit,Tier,Count\n" + "".join(f"Highmoor,5,Company {n},soldier,10\n" for n in range(200))
    highmoor = live.gm.post(f"{live.path}/domains/import", content=sheet.encode())["domains"][0]["id"]
    one_more = {"name": "Ogres", "count": 1, "tier": "champion", **WHY}
    assert_refused(live.gm.raw("POST", f"/domains/{highmoor}/units", one_more), "200")
    assert len(army(live, highmoor)["units"]) == 200


@pytest.mark.parametrize(("units", "trials"), [(1, 2_500_000), (200, 12_500)])
def test_trials_times_units_may_be_5_000_000(live, units, trials):
    sides = {"attacker": companies(units), "defender": companies(units), "seed": "00" * 32}
    assert_refused(live.sam.raw("POST", "/odds/battle", sides | {"trials": trials + 1}), "5,000,000")
    assert sum(live.sam.post("/odds/battle", sides | {"trials": trials})["odds"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "roll",
    [lambda dice: {"system": "solas", "dice": dice}, lambda dice: {"system": "opend6", "code": f"{dice}D"}],
    ids=["solas", "opend6"],
)
def test_a_roll_has_200_dice(live, roll):
    assert_refused(live.sam.raw("POST", "/odds/roll", roll(201)), "200")
    assert sum(live.sam.post("/odds/roll", roll(200))["distribution"].values()) == pytest.approx(1)


@pytest.mark.parametrize("asked", ["forecast?focus=growth", "forecast?focus=taxation", "advice?goal=money"])
def test_a_forecast_looks_600_months_ahead(live, asked):
    path = f"/domains/{live.ashford}/{asked}&months="
    assert_refused(live.robin.raw("GET", f"{path}601"), "600")
    assert live.robin.get(f"{path}600")["months"] == 600


def test_a_skip_closes_120_months(live):
    assert_refused(live.gm.raw("POST", f"{live.path}/skips", {"months": 121}), "120")
    live.gm.post(f"{live.path}/skips", {"months": 120})
    assert live.month == 121
