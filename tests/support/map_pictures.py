"""Pictures of maps, as a GM might upload them."""

from io import BytesIO

import numpy as np
from PIL import Image

from domains.rules.realm.map.hexes import Hex, Orientation

#: A hex's side, in the pixels of these pictures.
SIDE = 20


def noise(width=400, height=400, seed=1):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8))


def plain(side=400):
    return Image.new("RGB", (side, side), "tan")


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(reply):
    assert reply.status_code == 200, reply.text
    return Image.open(BytesIO(reply.content))


def middle(name, orientation="flat", shift=(0, 0), side=SIDE):
    x, y = Orientation(orientation).centre(Hex.named(name))
    return round(x * side) + shift[0], round(y * side) + shift[1]


def pins(first="0202", second="0808", orientation="flat", shift=(0, 0), side=SIDE):
    marks = {"first": first, "second": second}
    return {"orientation": orientation} | {
        which: {"hex": name, **dict(zip("xy", middle(name, orientation, shift, side), strict=True))}
        for which, name in marks.items()
    }


def upload(table, file, **options):
    return table.gm.post(f"{table.path}/map/picture/import", content=file, **options)


def fit(table, marks=None, expect=None, **more):
    return table.gm.put(f"{table.path}/map/picture/grid", (marks or pins()) | more, expect=expect)


def give_picture(table, image=None, marks=None, **more):
    upload(table, saved(image or noise()))
    return fit(table, marks, **more)


def tile(table, member, zoom=4, x=0, y=0):
    return member.raw("GET", f"{table.path}/map/tile.webp", params={"zoom": zoom, "x": x, "y": y})
