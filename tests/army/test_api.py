def test_veterans_train_once_and_change_hands_only_by_consent(table):
    ours, theirs = f"/domains/{table.ashford}", f"/domains/{table.saltmarch}"
    made = {"name": "Foot", "count": 100, "trainable": 40, "reason": "A victory"}
    table.robin.post(f"{ours}/units", made, expect=403)
    foot = table.gm.post(f"{ours}/units", made)["units"][0]["id"]
    table.robin.put(f"{ours}/units/{foot}/kit", {"kit": ["spear"]})
    units = table.robin.post(f"{ours}/units/{foot}/split", {"name": "Van", "count": 25})["units"]
    assert [unit["trainable"] for unit in units] == [30, 10]
    table.robin.post(f"{ours}/units/{foot}/merge", {"unit_ids": [units[1]["id"]]})
    table.robin.put(f"{ours}/training", {"everyone": True})
    table.robin.post(f"{ours}/engines/buy", {"engine": "cannon", "count": 1})
    for soldiers in (30, 40, 40):
        table.close()
        assert [unit["count"] for unit in table.robin.get(f"{ours}/army")["units"]] == [
            100 - soldiers,
            soldiers,
        ]
    assert table.books(table.ashford)["treasury"] == 5000 - 1000 - 200 - 40
    offer = table.robin.post(f"{ours}/offers", {"to": table.saltmarch, "unit_id": foot, "count": 10})
    accept = f"/offers/{offer['offers'][0]['id']}/accept"
    assert not table.robin.raw("POST", ours + accept).is_success
    assert table.sam.post(theirs + accept)["strength"] == 30
    table.sam.get(f"{ours}/army", expect=403)
    table.assert_ledgers_balance()


def muster(table, domain_id, **fields):
    made = {"name": "Foot", "count": 100, "reason": "Mustered", **fields}
    return table.gm.post(f"/domains/{domain_id}/units", made)["units"][-1]["id"]


def test_the_armoury_gives_every_price(table):
    armoury = table.sam.get(f"{table.path}/armoury")
    assert armoury["training_prices"] == {"soldier": 1, "champion": 10}
    assert (armoury["kit"]["melee"]["spear"]["price"], armoury["resale_prices"]["cannon"]) == (10, 100)


def test_the_csv_holds_only_readable_armies_and_no_formula(table):
    ours = f"/domains/{table.ashford}"
    muster(table, table.ashford, name="@Guard", tier="soldier", kit=["spear", "shield"])
    table.gm.put(f"{ours}/engines", {"engine": "cannon", "count": 2, "reason": "Found"})
    table.gm.put(f"{ours}/wall", {"wall": {"material": "stone", "damage": 3}, "reason": "Old"})
    rows = table.robin.csv(f"{ours}/units.csv")
    assert [[row[name] for name in ("kind", "name", "count", "hp", "melee", "strength")] for row in rows] == [
        ["unit", "'@Guard", "100", "5", "d6 d4", "500"],
        ["engines", "cannon", "2", "", "", ""],
        ["wall", "stone", "", "5", "", ""],
    ]
    assert table.gm.csv(f"{table.path}/units.csv") == rows
    assert table.sam.csv(f"{table.path}/units.csv") == []


def test_open_books_show_the_troops_but_not_what_they_are_told(table):
    ours, foot = f"/domains/{table.ashford}", muster(table, table.ashford)
    table.gm.patch(table.path, {"open_books": True})
    table.robin.post(f"{ours}/engines/buy", {"engine": "cannon", "count": 1})
    table.robin.put(f"{ours}/training", {"unit_ids": [foot], "everyone": True})
    table.robin.post(f"{ours}/offers", {"to": table.domain("Highmoor"), "unit_id": foot})
    before = table.sam.get(f"{ours}/army"), table.sam.csv(f"{ours}/units.csv")
    cannon = [{"engine": "cannon", "count": 1}]
    march = {"target_id": table.saltmarch, "aim": "raid", "unit_ids": [foot], "engines": cannon}
    table.robin.post(f"{ours}/marches", march)
    assert (table.sam.get(f"{ours}/army"), table.sam.csv(f"{ours}/units.csv")) == before
    assert not any(before[0][name] for name in ("training", "training_listed", "training_everyone", "offers"))
    assert table.robin.get(f"{ours}/army")["batteries"][0]["busy"] == 1
    table.sam.post(f"{ours}/units/{foot}/disband", {}, expect=403)


def test_an_offer_from_a_hidden_domain_does_not_name_it(table):
    lair = table.domain("Secret Lair", hidden=True)
    table.gm.post(f"/domains/{lair}/offers", {"to": table.ashford, "unit_id": muster(table, lair)})
    reply = table.robin.raw("GET", f"/domains/{table.ashford}/army")
    assert lair not in reply.text
    [offer] = reply.json()["offers"]
    assert offer["domain"] == "an unknown domain"
    assert table.robin.post(f"/domains/{table.ashford}/offers/{offer['id']}/accept")["troops"] == 100
    assert "Secret Lair" not in table.robin.raw("GET", f"{table.path}/events.csv").text


def test_another_domains_unit_is_not_found(table):
    theirs = muster(table, table.saltmarch)
    table.robin.post(f"/domains/{table.ashford}/units/{theirs}/disband", {}, expect=404)
    table.robin.post(
        f"/domains/{table.ashford}/offers", {"to": table.saltmarch, "unit_id": theirs}, expect=422
    )
