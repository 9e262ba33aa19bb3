"""The map.

Generated maps, of which one has ten times the hexes of the other. A file has a name in every hundredth hex,
and is imported over the map before. The picture is a JPEG of 25 million pixels. Each figure is the processor
time of one call with no cache, and memory is the most that Python allocates during it.
"""

import io

from openpyxl import Workbook
from PIL import Image

from domains.rules.realm.map.fog import State
from domains.rules.realm.map.generator.making import generated
from domains.rules.realm.map.hexes import Hex
from domains.services.core.transactions import reading, writing
from domains.services.map.imports.generating import begin_map
from domains.services.map.imports.importing import import_map
from domains.services.map.imports.views import GeneratedMap, MapImportOptions, Trial
from domains.services.map.known import known_map
from domains.services.map.painting import Paint, paint
from domains.services.map.pictures.drawings import Drawing, draw_png, draw_svg
from domains.services.map.pictures.own.tiles import Tile, draw_tile
from domains.services.map.pictures.own.uploads import Fitting, fit_picture, upload_picture
from domains.services.map.reading import export_map, get_map
from domains.services.map.revealing import reveal_by_gm
from domains.storage.queries.map import grid_of
from tests.benchmarks.bench import YOUNG_TABLE
from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.timing import megabytes, processor_seconds
from tests.support.map_files import centre, label, wxx
from tests.support.map_pictures import noise, pins, saved

#: Columns and rows.
WARMING_UP, SMALL, LARGE = (30, 30), (125, 200), (500, 500)


def files(grid, height):
    hexes = [
        (at, grid.terrain_at(at).name, f"Vale {n}" * (n % 100 == 0)) for n, at in enumerate(grid.hexes())
    ]
    rows = [("Hex", "Terrain", "Name"), *((at.name, terrain, name) for at, terrain, name in hexes)]
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([cell or None for cell in row])
    book.save(file)
    columns = [[it[1] for it in hexes[at : at + height]] for at in range(0, len(hexes), height)]
    lines = (f"{at} {terrain}" + f' "{name}"' * bool(name) for at, terrain, name in hexes)
    return {
        "Text Mapper": "\n".join(lines).encode(),
        "Worldographer": wxx(columns, *(label(centre(*at), name) for at, _, name in hexes if name)),
        "CSV": "\n".join(map(",".join, rows)).encode(),
        "xlsx": file.getvalue(),
    }


def figures(bench, columns, rows):
    """The seconds of all the work, and the megabytes of that which takes the whole map."""
    campaign, seed = bench.campaign(YOUNG_TABLE), str(bench.seed)
    asked, grid = (campaign.server.caller(campaign.gm_token), campaign.id), generated(seed, columns, rows)
    photograph = saved(noise(1_000, 1_000).resize((5_000, 5_000), Image.Resampling.BILINEAR), "JPEG")
    stroke = Paint(hexes=[it.name for it in grid.orientation.within(Hex.named("1010"), 3)], terrain="tundra")

    def read():
        grid_of.cache_clear()
        with reading(*asked) as seat:
            return known_map(seat).lands

    def reveal():
        with writing(*asked) as seat:
            reveal_by_gm(seat, grid.hexes(), State.SEEN)

    whole = {
        "Generate it": lambda: begin_map(
            *asked, GeneratedMap(seed=seed, columns=columns, rows=rows), Trial()
        ),
        "Read it": read,
        "All as JSON": lambda: get_map(*asked).model_dump_json(),
        "All as CSV": lambda: list(export_map(*asked).chunks),
        "PNG": lambda: list(draw_png(*asked, Drawing()).chunks),
        "SVG": lambda: list(draw_svg(*asked, Drawing()).chunks),
    }
    imports = {
        f"Import {kind}": lambda data=data: import_map(*asked, data, MapImportOptions())
        for kind, data in files(grid, rows).items()
    }
    others = {
        "Reveal all": reveal,
        "A stroke of 37 hexes": lambda: paint(*asked, stroke),
        "PNG of 13 by 13 hexes": lambda: list(draw_png(*asked, Drawing(around="1010")).chunks),
        "Upload the picture": lambda: upload_picture(*asked, photograph),
        "Fit it": lambda: fit_picture(*asked, Fitting(**pins(second="2020", side=6))),
        "A tile, close up": lambda: draw_tile(*asked, Tile(zoom=5, x=1, y=1)),
        "A tile of all of it": lambda: draw_tile(*asked, Tile(zoom=0)),
        "PNG with the picture": whole["PNG"],
    }
    times = {name: processor_seconds(work) for name, work in whole.items()}
    memory = {name: megabytes(work) for name, work in whole.items()}
    return times | {name: processor_seconds(work) for name, work in (imports | others).items()}, memory


def measure(bench):
    small, large = (f"{columns * rows:,} hexes" for columns, rows in (SMALL, LARGE))
    _, tenth, whole = (figures(bench, *size) for size in (WARMING_UP, SMALL, LARGE))
    for unit, ours, baseline in zip(("s", "MB"), whole, tenth, strict=True):
        for name in ours:
            yield Comparison(f"{name}, on {large}", ours[name], small, baseline[name], Target(most=12), unit)
