"""Drawing the map.

Generated maps, drawn whole for a GM, and then with a JPEG of 25 million pixels behind them. Each figure is
the processor time of one service call.
"""

from PIL import Image

from domains.rules.realm.map.generator.making import generated
from domains.services.core.transactions import writing
from domains.services.map.pictures.drawings import Drawing, draw_png, draw_svg
from domains.services.map.pictures.own.tiles import Tile, draw_tile
from domains.services.map.pictures.own.uploads import Fitting, fit_picture, upload_picture
from domains.services.map.replacing import replace_map
from tests.benchmarks.bench import YOUNG_TABLE
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import processor_seconds
from tests.support.map_pictures import noise, pins, saved


def times(bench, side):
    photograph = saved(noise(1_000, 1_000, side).resize((5_000, 5_000), Image.Resampling.BILINEAR), "JPEG")
    campaign = bench.campaign(YOUNG_TABLE)
    gm, key = campaign.server.caller(campaign.gm_token), campaign.id
    with writing(gm, key) as seat:
        replace_map(seat, generated(str(bench.chance.random()), side, side))
    marks = Fitting(**pins(second="2020", side=max(6, 2_700 // side)))
    work = {
        "PNG": lambda: list(draw_png(gm, key, Drawing()).chunks),
        "SVG": lambda: list(draw_svg(gm, key, Drawing()).chunks),
        "PNG of 13 by 13 hexes": lambda: list(draw_png(gm, key, Drawing(around="1010")).chunks),
        "Upload and fit the picture": lambda: (
            upload_picture(gm, key, photograph),
            fit_picture(gm, key, marks),
        ),
        "A tile, close up": lambda: draw_tile(gm, key, Tile(zoom=5, x=1, y=1)),
        "A tile of all of it": lambda: draw_tile(gm, key, Tile(zoom=0)),
        "PNG with the picture": lambda: list(draw_png(gm, key, Drawing()).chunks),
    }
    return {name: processor_seconds(each) for name, each in work.items()}


def measure(bench):
    yield Table.of("What", {f"{side} by {side}": times(bench, side) for side in (30, 200, 500)})
