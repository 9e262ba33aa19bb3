"""A campaign as one file."""

import hashlib
import json
import random
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from domains.rules.base import limits
from domains.services.archives.contents import SECRET_SEED, CarriedCampaign
from domains.services.skips import running
from domains.storage.kinds import models
from domains.storage.queries.archives import carried_columns
from domains.storage.tables import all_tables
from domains.storage.tables.base import ServerTable
from domains.storage.tables.campaigns import CampaignRow
from tests.support.armies import enlist, march
from tests.support.cast import Table
from tests.support.characters import GIANT, Characters
from tests.support.random_campaign import BAND, arrive, download, everything, stored
from tests.support.reader import Reader


def unpacked(archive):
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name).decode() for name in opened.namelist()}


def packed(files, *, new_sums=True):
    sums = (f"{hashlib.sha256(files[n].encode()).hexdigest()}  {n}\n" for n in files if n != "SHA256SUMS")
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in (files | {"SHA256SUMS": "".join(sums)} if new_sums else files).items():
            archive.writestr(name, text)
    return out.getvalue()


def edited(archive, table, **cells):
    """With these cells in the table's last row, and checksums to match."""
    files, name = unpacked(archive), f"tables/{table}.jsonl"
    columns = json.loads(files["manifest.json"])["tables"][table]
    *rest, last = files[name].splitlines()
    row = dict(zip(columns, json.loads(last), strict=True)) | cells
    return packed(files | {name: "\n".join([*rest, json.dumps(list(row.values()))]) + "\n"})


def refusal(table, archive, status=422):
    before = everything(table.web.server)
    detail = table.host.post("/campaigns/import", content=archive, expect=status)["detail"]
    assert everything(table.web.server) == before
    return detail


def test_every_table_is_carried_or_is_the_servers_own():
    assert set(models()) == set(all_tables().tables.values())
    for table, model in models().items():
        assert (table.name in carried_columns()) != issubclass(model, ServerTable), table.name
    carried = {all_tables().tables[name]: columns for name, columns in carried_columns().items()}
    for table, columns in carried.items():
        assert all(table.c[name].nullable for name in set(table.c.keys()) - {*columns, "campaign_id"})
        assert "campaign_id" in table.c
        assert not [name for name in columns if re.search("token|secret|digest|url|webhook|person", name)]
    with_seeds = {table.name for table in carried if "seed" in table.c} - set(SECRET_SEED)
    assert with_seeds == {"battles", "past_encounters"}, "Say in SECRET_SEED when the new seed is secret."
    left = {"frozen", "deadline", "paused", "remaining", "locked", "wake_at", "last_error"}
    assert set(CampaignRow.model_fields) - set(CarriedCampaign.model_fields) == left


def test_no_secret_leaves_and_what_was_under_way_goes_on_with_new_seeds(table, server):
    Reader(table.web).join(table, table.robin)
    table.close()
    characters = Characters(table)
    ada = characters.make("Ada", sheet={"hp": 500, "kit": ["sword"]})
    fight = characters.start(ada, characters.make("Ogre", sheet=GIANT), npcs_act=False, first="attacker")
    told = table.gm.post(characters.at(fight, "/actions"), {"actor": ada})["log"]
    battle = table.gm.post(
        f"{table.path}/battles", {"attacker": BAND, "defender": BAND, "at_the_table": True}
    )
    table.gm.post(f"{table.path}/battles/{battle['id']}/rounds", {})
    rows, archive = stored(server, table.id), download(table)
    secrets = [row["seed"] for row in rows["months"] if not row["closed_at"]]
    secrets += [row["seed"] for row in rows["open_battles"] + rows["encounters"]]
    secrets += [row["person_id"] for row in rows["members"] if row["person_id"]]
    assert len(secrets) == 4
    secrets += [row.digest for row in everything(server)["tokens"]] + [table.gm.token]
    assert not [secret for secret in secrets if secret in "".join(unpacked(archive).values())]

    gm, path = arrive(table.host, archive)
    campaign = gm.get(path)
    assert campaign["dice_commitment"] != table.gm.get(table.path)["dice_commitment"]
    log = " ".join(line["text"] for line in gm.get(f"{path}/events?kind=campaign")["items"])
    assert f"month 2 has a new one. Its dice commitment is {campaign['dice_commitment']}" in log
    assert "starts again" in log
    (fight,), (battle,) = gm.get(f"{path}/encounters")["items"], gm.get(f"{path}/battles")["items"]
    assert gm.post(f"{path}/encounters/{fight['id']}/finish")["log"][: len(told)] == told
    assert gm.post(f"{path}/battles/{battle['id']}/finish")["finished"]


def test_it_arrives_paused_once_and_only_for_the_host(table, server):
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    table.close()
    running.start_skip(server.operator(), table.id, running.NewSkip(months=5))
    archive = download(table)
    table.robin.get(f"{table.path}/archive.zip", expect=403)
    table.gm.post("/campaigns/import", content=archive, expect=403)
    gm, path = arrive(table.host, archive, key="once")
    assert arrive(table.host, archive, key="once")[1] == path
    campaign = gm.get(path)
    assert (campaign["paused"], campaign["deadline"], campaign["schedule"]) == (True, None, "0 18 * * 0")
    assert [skip["state"] for skip in gm.get(f"{path}/skips")["items"]] == ["stopped"]
    table.gm.get(path, expect=404)
    assert "imported" in gm.post(f"{path}/months/1/undo", {"reason": "A slip"}, expect=409)["detail"]
    gm.post(f"{path}/months/2/close")
    gm.post(f"{path}/months/2/undo", {"reason": "A slip"})


def test_a_damaged_file_is_refused_wherever_the_damage_is(table):
    table.close()
    archive, chance = download(table), random.Random(1)
    for broken in (b"", b"name,siz", archive[:-40], packed({"notes.txt": "Hello"})):
        assert "not a campaign's archive" in refusal(table, broken)
    for _ in range(60):
        damaged = bytearray(archive)
        damaged[chance.randrange(len(archive))] ^= 1 << chance.randrange(8)
        reply = table.host.raw("POST", "/campaigns/import", content=bytes(damaged))
        # A ZIP has bytes that mean nothing, such as its files' dates.
        assert reply.status_code in (413, 422) or unpacked(damaged) == unpacked(archive), reply.text


def test_an_edited_newer_or_oversized_archive_is_refused(table):
    files = unpacked(download(table))
    renamed = {"tables/domains.jsonl": files["tables/domains.jsonl"].replace("Ashford", "Oakford")}
    assert "domains.jsonl does not match" in refusal(table, packed(files | renamed, new_sums=False))
    assert "is missing" in refusal(table, packed({k: v for k, v in files.items() if "rulers" not in k}))
    rulebook = next(name for name in files if name.startswith("rulebooks/"))
    assert "not the rulebook" in refusal(table, packed(files | {rulebook: files[rulebook] + " "}))
    for newer in ({"format": 2}, {"revision": "9999"}):
        manifest = json.dumps(json.loads(files["manifest.json"]) | newer)
        assert "newer Margrave" in refusal(table, packed(files | {"manifest.json": manifest}))
    assert "20 MB" in refusal(table, bytes(limits.UPLOAD_BYTES + 1), 413)
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as vast, vast.open("a", "w") as part:
        for _ in range(201):
            part.write(bytes(1_000_000))
    assert "200 MB" in refusal(table, out.getvalue(), 413)


def test_an_archive_that_was_unpacked_and_zipped_again_opens(table):
    files = unpacked(download(table))
    files = unpacked(packed(files | {"tables/domains.jsonl": files["tables/domains.jsonl"] + "\n \n"}))
    files |= {"SHA256SUMS": files["SHA256SUMS"].replace("\n", " \r\n") + "\r\n", ".DS_Store": "Icons"}
    files = {f"The Marches/{name}": text for name, text in files.items()}
    files["__MACOSX/The Marches/._manifest.json"] = "Tags"
    gm, path = arrive(table.host, packed(files, new_sums=False))
    assert [each["name"] for each in gm.get(f"{path}/domains")["items"]] == ["Ashford", "Saltmarch"]
    files["The Marches/SHA256SUMS"] = re.sub(r".*domains.jsonl.*", "", files["The Marches/SHA256SUMS"])
    assert "domains.jsonl does not match" in refusal(table, packed(files, new_sums=False))


def test_rows_that_cannot_be_played_are_refused_though_their_checksums_match(table):
    enlist(table, table.ashford, 10)
    table.close()
    archive = download(table)
    for name, cells, cause in [
        ("domains", {"treasury": 9}, "not the sum of its ledger"),
        ("domains", {"siz": 21}, "21 is not a SIZ"),
        ("domains", {"siz": "five"}, "must be a whole number"),
        ("units", {"kit": "3"}, "its domains"),
        ("units", {"name": ""}, "its domains"),
        ("units", {"count": 0}, "one that cannot be"),
        ("domains", {"status": "asleep"}, "column status"),
        ("journal", {"text": "\x00"}, "NUL"),
        ("journal", {"seq": 1}, "the same thing twice"),
        ("journal", {"seq": 10**6}, "past the journal's last line"),
        ("journal", {"at": "2027-01-04T12:00:00"}, "timezone"),
        ("months", {"month": 7}, "do not lead up to month 2"),
    ]:
        assert cause in refusal(table, edited(archive, name, **cells))


def test_no_imported_row_points_into_another_campaign(table, web, elsewhere):
    table.close()
    Characters(table).make("Ada")
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 10))
    archive = download(table)
    web.serve(elsewhere)
    other = Table(web)
    assert "points outside" in refusal(other, edited(archive, "rulers", domain_id=other.ashford))
    assert "points outside" in refusal(other, edited(archive, "marches", target_id=other.saltmarch))
    spelt_out = json.dumps({"notes": other.saltmarch}).replace(
        other.saltmarch, "\\u0064" + other.saltmarch[1:]
    )
    for crossed in (
        edited(archive, "characters", sheet=spelt_out),
        edited(archive, "history", domain_id=other.saltmarch),
    ):
        _, path = arrive(other.host, crossed)
        assert other.saltmarch[1:] not in repr(stored(elsewhere, path.rpartition("/")[2]))


def test_an_archive_from_before_a_table_or_column_existed_opens(table):
    Characters(table).make("Ada")
    files = unpacked(download(table))
    manifest = json.loads(files["manifest.json"])
    del manifest["tables"]["notes"], files["tables/notes.jsonl"]
    columns = manifest["tables"]["characters"]
    columns[columns.index("advances_granted")] = "a_column_that_is_gone"
    gm, path = arrive(table.host, packed(files | {"manifest.json": json.dumps(manifest)}))
    assert [each["name"] for each in gm.get(f"{path}/characters")["items"]] == ["Ada"]


def test_an_archived_campaign_is_only_read_until_it_is_reopened(table):
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    table.robin.post(f"{table.path}/archive", expect=403)
    archived = table.gm.post(f"{table.path}/archive")
    assert (archived["archived"], archived["deadline"]) == (True, None)
    assert table.gm.post(f"{table.path}/archive") == archived
    assert "archived" in table.order(table.ashford, "growth", by=table.robin, expect=409)["detail"]
    table.gm.post(f"{table.path}/months/1/close", expect=409)
    table.gm.post(f"{table.path}/skips", {"months": 1}, expect=409)
    gm, path = arrive(table.host, download(table))
    assert gm.get(path)["archived"]
    table.robin.post(f"{table.path}/reopen", expect=403)
    assert table.gm.post(f"{table.path}/reopen")["paused"]
    table.order(table.ashford, "growth", by=table.robin)
