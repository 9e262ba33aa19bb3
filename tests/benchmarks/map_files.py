"""Beginning a map.

A generated map of 500 by 500 hexes is saved as each kind of file, with a name in every hundredth hex, and is
then imported over the one before. Each figure is processor time.
"""

import io

from openpyxl import Workbook

from domains.rules.realm.map.generator.making import generated
from domains.services.map.imports.generating import begin_map
from domains.services.map.imports.importing import import_map
from domains.services.map.imports.views import GeneratedMap, MapImportOptions, Trial
from tests.benchmarks.bench import YOUNG_TABLE
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import processor_seconds
from tests.support.map_files import centre, label, wxx


def files(side):
    grid = generated("bench", side, side)
    hexes = [
        (at, grid.terrain_at(at).name, f"Vale {n}" * (n % 100 == 0)) for n, at in enumerate(grid.hexes())
    ]
    rows = [("Hex", "Terrain", "Name"), *((at.name, terrain, name) for at, terrain, name in hexes)]
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([cell or None for cell in row])
    book.save(saved)
    columns = [[terrain for _, terrain, _ in hexes[at : at + side]] for at in range(0, len(hexes), side)]
    lines = (f"{at} {terrain}" + f' "{name}"' * bool(name) for at, terrain, name in hexes)
    return {
        "Text Mapper": "\n".join(lines).encode(),
        "Worldographer": wxx(columns, *(label(centre(*at), name) for at, _, name in hexes if name)),
        "CSV": "\n".join(map(",".join, rows)).encode(),
        "xlsx": saved.getvalue(),
    }


def times(bench, side):
    campaign = bench.campaign(YOUNG_TABLE)
    gm, new = campaign.server.caller(campaign.gm_token), GeneratedMap(seed="bench", columns=side, rows=side)
    took = {"Generate it": processor_seconds(lambda: begin_map(gm, campaign.id, new, Trial()))}
    for kind, data in files(side).items():
        took[kind] = processor_seconds(
            lambda data=data: import_map(gm, campaign.id, data, MapImportOptions())
        )
    return took


def measure(bench):
    yield Table.of("What", {f"{side * side:,} hexes": times(bench, side) for side in (40, 500)})
