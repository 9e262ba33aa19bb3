"""A drawing as an SVG, which carries its own fonts and names no address."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from xml.sax.saxutils import escape

from PIL import Image

from domains.services.map.pictures.figures import CREAM, OWN, Layer
from domains.services.map.pictures.layout import USUAL_HALF, whole_sheet
from domains.services.map.pictures.lettering import FACES, face
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.sheet import Box, Inset, Stamps, Words

#: The most pixels of the GM's picture that an SVG carries.
MOST_PIXELS = 10_000_000
_FALLBACK = {"Alegreya": "Georgia, serif", "Alegreya Sans": "sans-serif"}


def svg_of(scene: Scene) -> Iterator[bytes]:
    """A piece at a time."""
    sheet = whole_sheet(scene, USUAL_HALF)
    fonts = "".join(
        f"@font-face{{font-family:'{family}';font-weight:{weight};"
        f"src:url({_held('font/woff', face(family, weight))})}}"
        for family, weight in FACES
    )
    opening = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" '
        f'width="{sheet.width}" height="{sheet.height}" viewBox="0 0 {sheet.width} {sheet.height}" '
        f'stroke-linejoin="round">\n<title>{escape(sheet.title)}</title>\n<style>{fonts}</style>\n'
    )
    pieces = [opening]
    for number, thing in enumerate(sheet.things):
        match thing:
            case Stamps() if thing.figure and thing.places:
                pieces.append(_stamps(thing, f"f{number}"))
            case Box():
                pieces.append(_box(thing))
            case Words():
                pieces.append(_words(thing))
            case Inset():
                pieces.append(_inset(thing))
        if len(pieces) > 200 or len(pieces[-1]) > 50_000:
            yield "".join(pieces).encode()
            pieces = [""]
    yield "".join(chain(pieces, ["</svg>\n"])).encode()


def _held(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _path(layer: Layer, own: str) -> str:
    fill, stroke = (own if paint == OWN else paint for paint in (layer.fill, layer.stroke))
    paints = f'fill="{fill or "none"}"'
    if stroke:
        paints += f' stroke="{stroke}" stroke-width="{layer.width:g}" stroke-linecap="{layer.cap}"'
    if layer.dash:
        paints += f' stroke-dasharray="{" ".join(map(str, layer.dash))}"'
    if layer.alpha < 1:
        paints += f' fill-opacity="{layer.alpha}" stroke-opacity="{layer.alpha}"'
    return f'<path d="{layer.d}" {paints}/>'


def _stamps(stamps: Stamps, name: str) -> str:
    paths = "".join(_path(layer, stamps.own) for layer in stamps.figure)
    faint = f' opacity="{stamps.alpha}"' if stamps.alpha < 1 else ""
    figure = (
        f'<g id="{name}" transform="scale({stamps.scale[0]:.4g} {stamps.scale[1]:.4g})"{faint}>{paths}</g>'
    )
    uses = "".join(f'<use xlink:href="#{name}" x="{x}" y="{y}"/>' for x, y in stamps.places)
    return f"<defs>{figure}</defs>{uses}\n"


def _place(box: Box, inset: float = 0) -> str:
    width, height = box.right - box.left - 2 * inset, box.bottom - box.top - 2 * inset
    return f'x="{box.left + inset}" y="{box.top + inset}" width="{width}" height="{height}"'


def _box(box: Box) -> str:
    line = f' stroke="{box.stroke}" stroke-width="{box.width}"' if box.stroke else ""
    return f'<rect {_place(box, box.width / 2 if line else 0)} fill="{box.fill or "none"}"{line}/>\n'


def _words(words: Words) -> str:
    letters = f'font-family="\'{words.family}\', {_FALLBACK[words.family]}" font-weight="{words.weight}"'
    halo = f' stroke="{CREAM}" stroke-width="{words.halo:.1f}" paint-order="stroke"' if words.halo else ""
    anchor = ' text-anchor="middle"' if words.centred else ""
    return (
        f'<text x="{words.x}" y="{words.y}" {letters} font-size="{words.size}" fill="{words.colour}"'
        f"{halo}{anchor}>{escape(words.text)}</text>\n"
    )


def _inset(inset: Inset) -> str:
    """A JPEG and its outline, which every program reads, and which are far smaller than one PNG."""
    width, height = inset.box.right - inset.box.left, inset.box.bottom - inset.box.top
    share = min(2, (MOST_PIXELS / width / height) ** 0.5, 16_000 / max(width, height))
    picture = inset.at_size((max(1, int(width * share)), max(1, int(height * share))))
    flat = Image.new("RGB", picture.size, CREAM)
    flat.paste(picture, mask=picture)

    def element(image: Image.Image, kind: str, more: str = "") -> str:
        file = BytesIO()
        image.save(file, kind, quality=88)
        address = _held(f"image/{kind}", file.getvalue())
        return f'<image {_place(inset.box)} preserveAspectRatio="none"{more} xlink:href="{address}"/>'

    outline, masked = element(picture.getchannel("A"), "png"), ' mask="url(#shown)"'
    return f'<mask id="shown">{outline}</mask>{element(flat, "jpeg", masked)}\n'
