"""A cell counts as what its spreadsheet shows."""

import pytest

from tests.support.rosters import dry_run, refusal, rewritten, workbook


def test_a_merged_value_holds_for_every_cell(blank):
    rows = [["Name", "SIZ", "Player", "Hidden"], ["A", 1, "Kim", "yes"], ["B", 2], ["C", 3], [], ["D", 4]]
    data = workbook(
        Lands=rows, dress=lambda sheet: [sheet.merge_cells(c) for c in ("C2:C3", "D2:D4", "A4:A5")]
    )
    made = [(each["name"], each["players"], each["hidden"]) for each in dry_run(blank, data)["domains"]]
    assert made == [("A", ["Kim"], True), ("B", ["Kim"], True), ("C", [], True), ("D", [], False)]


def test_a_merged_title_and_headings_of_two_rows_do_no_harm(blank):
    rows = [["Our lands"], ["Name", "SIZ", "Troops"], [None, None, "Soldiers", "Champions"], ["A", 1, 20, 3]]
    merged = ("A1:D1", "A2:A3", "B2:B3", "C2:D2")
    data = workbook(Lands=rows, dress=lambda sheet: [sheet.merge_cells(each) for each in merged])
    assert [unit["count"] for unit in dry_run(blank, data)["domains"][0]["units"]] == [20, 3]


def test_a_merge_to_the_sheet_s_end_is_not_filled_in(blank):
    merge = b'</sheetData><mergeCells><mergeCell ref="C2:XFD1048576"/></mergeCells>'
    data = workbook(Lands=[["Name", "SIZ", "Hidden"], ["A", 1, "yes"], ["B", 2]])
    made = dry_run(blank, rewritten(data, lambda xml: xml.replace(b"</sheetData>", merge)))
    assert [each["hidden"] for each in made["domains"]] == [True, True]


def merging(rows, *ranges):
    return workbook(Lands=rows, dress=lambda sheet: [sheet.merge_cells(each) for each in ranges])


def two_rows_high(last_heading, upper, lower):
    rows = [
        ["Name", "SIZ", "Unit", "Tier", "Count", "Engines", last_heading],
        ["A", 3, "Watch", "soldier", 30, "2 ballistas", upper],
        [*[None] * 6, lower],
    ]
    return merging(rows, *(f"{column}2:{column}3" for column in "ABCDEF"))


def test_a_unit_that_is_two_rows_high_is_one_unit(blank):
    (made,) = dry_run(blank, two_rows_high("Notes", "x", "y"))["domains"]
    assert [(unit["name"], unit["count"]) for unit in made["units"]] == [("Watch", 30)]


def test_a_domain_s_merged_counts_hold_once_beside_its_units(blank):
    rows = [["Name", "SIZ", "Champions", "Unit", "Tier", "Count"], ["A", 3, 2, "Watch", "soldier", 30]]
    data = merging([*rows, [*[None] * 5, 10]], *(f"{column}2:{column}3" for column in "ABCDE"))
    assert [unit["count"] for unit in dry_run(blank, data)["domains"][0]["units"]] == [2, 30, 10]


def test_a_merged_count_that_would_count_twice_is_a_fault(blank):
    def fault(data):
        _, only = refusal(blank, data).splitlines()
        return only.partition(", and would count twice")[0]

    assert (
        fault(two_rows_high("Kit", "spear", "shield")) == "In row 3, column E (Count): This is merged with E2"
    )
    for heading, count in (("Engines", "2 ballistas"), ("Soldiers", 30)):
        shared = merging([["Name", "SIZ", heading], ["A", 3, count], ["B", 3]], "C2:C3")
        assert fault(shared) == f"In row 3, column C ({heading}): This is merged with C2"
    wide = merging([["Name", "SIZ", "Soldiers", "Champions"], ["A", 3, 30]], "C2:D2")
    assert fault(wide) == "In row 2, column D (Champions): This is merged with C2"
    rows = [
        ["Name", "SIZ", "Unit", "Tier", "Traits", "Kit"],
        ["A", 3, "Ogre", "soldier", "individual", "spear"],
    ]
    ogre = merging([*rows, [*[None] * 5, "shield"]], *(f"{column}2:{column}3" for column in "ABCDE"))
    assert fault(ogre) == "In row 3, column C (Unit): This is merged with C2"


def test_hidden_rows_are_left_out_with_a_remark(blank):
    rows = [["Name", "SIZ"], ["A", 1], ["Lair", 2], ["Den", 2], ["B", 3]]
    made = dry_run(
        blank, workbook(Lands=rows, dress=lambda sheet: sheet.row_dimensions.group(3, 4, hidden=True))
    )
    assert [each["name"] for each in made["domains"]] == ["A", "B"]
    assert made["remarks"] == ["Rows left out as hidden: row 3; row 4."]


def formatted(value, number_format, heading="Treasury"):
    def dress(sheet):
        sheet["C2"].number_format = number_format

    return workbook(Lands=[["Name", "SIZ", heading], ["A", 1, value]], dress=dress)


def test_a_number_counts_the_coin_that_its_format_shows(blank):
    guilders = ['0"g"', "0\\g", '#,##0.00" guilders"', '#,##0\\ "g"_);[Red]\\(#,##0\\)', "#,##0\\ [$g-809]"]
    guilders += ['"g"0', '"g "#,##0', "[$g-409] #,##0", "_-[$g-409]* #,##0.00_-;\\-[$g-409]* #,##0.00"]
    shillings = ['0"s"', "General", "#,##0", '0"g "00"s"', '0,"k"']
    worth = [dry_run(blank, formatted(50, each))["domains"][0]["treasury"] for each in guilders + shillings]
    assert worth == [5000] * 9 + [50] * 5
    assert dry_run(blank, formatted(50, '0"s"', "Guilders"))["domains"][0]["treasury"] == 50
    assert "“50gp” is not a sum of money" in refusal(blank, formatted(50, '0"gp"'))


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#BEZUG!", "#NV"])
def test_a_spreadsheet_s_error_is_a_fault_that_names_its_cell(blank, error):
    rows = [["Name", "SIZ", "Player"], ["A", "1", error], [error, "2", ""]]
    for data in (workbook(Lands=rows), "\n".join(map(",".join, rows))):
        _, player, name = refusal(blank, data).splitlines()
        assert player.startswith(f"In row 2, column C (Player): “{error}” is a spreadsheet's error.")
        assert name.startswith(f"In row 3, column A (Name): “{error}” is a spreadsheet's error.")


@pytest.mark.parametrize("players", ["Al, #N/A", "#N/A; Al", "Al and #N/A & Bo", "Al/#N/A", "Al #N/A"])
def test_an_error_anywhere_in_a_list_is_a_fault(blank, players):
    _, fault = refusal(blank, f'Name,SIZ,Player\nA,3,"{players}"').splitlines()
    assert fault.startswith("In row 2, column C (Player): “#N/A” is a spreadsheet's error.")


def test_a_player_s_name_may_hold_a_number_sign(blank):
    made = dry_run(blank, workbook(Lands=[["Name", "SIZ", "Player"], ["A", 3, 'Al #2, Bo#1234, "Cy #NV"']]))
    assert made["domains"][0]["players"] == ["Al #2", "Bo#1234", "Cy #NV"]


@pytest.mark.parametrize(("name", "encoding"), [("Łódź", "cp1250"), ("Тверь", "cp1251"), ("Åsa", "cp1252")])
def test_text_is_read_as_typed_or_refused(blank, name, encoding):
    sheet = f"Name,SIZ\n{name},3"
    assert "as CSV UTF-8" in refusal(blank, sheet.encode(encoding))
    assert dry_run(blank, sheet)["domains"][0]["name"] == name


@pytest.mark.parametrize("name", ["\u200b", "Thorn\u202e"])
def test_a_name_that_cannot_be_read_is_a_fault(blank, name):
    _, *faults = refusal(blank, f"Name,SIZ,Player,Ruler\n{name},1,,\nB,1,{name},{name}").splitlines()
    places = ["row 2, column A (Name)", "row 3, column C (Player)", "row 3, column D (Ruler)"]
    assert [fault.partition(": A name must")[0] for fault in faults] == [f"In {each}" for each in places]


def test_a_populace_in_thousands(blank):
    made = dry_run(blank, "Name,Population (k)\nA,20\nB,7.5")
    assert [(each["siz"], each["populace"]) for each in made["domains"]] == [(10, 20_000), (7, 7_500)]


def test_a_populace_gets_the_highest_siz_that_it_reaches(blank):
    made = dry_run(blank, 'Name,Population\nA,"4,210"\nB,5000\nC,20')
    assert [each["siz"] for each in made["domains"]] == [5, 6, 0]
    assert made["remarks"][0].endswith("reaches: A, 4,210 people, SIZ 5; C, 20 people, SIZ 0.")


def test_a_long_run_of_remarks_hides_no_other(blank):
    sheet = "Name,Populace,Secret\n" + "".join(f"D{n},4210,\n" for n in range(50)) + "Last,100,yes"
    columns, sizes = dry_run(blank, sheet)["remarks"]
    assert (columns, sizes.endswith("; and 30 more.")) == ("Columns left out: C (Secret).", True)
