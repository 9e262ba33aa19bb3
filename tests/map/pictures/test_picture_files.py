"""Pictures as people save them, and files that must be refused."""

import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, PngImagePlugin

from domains.rules.base.refusal import Illegal
from domains.services.core.problems import TooLarge
from domains.services.map.pictures.own.files import cleaned, pixels_of
from tests.support.map_pictures import noise, saved

RED, BLUE = (200, 30, 30), (30, 30, 200)
KINDS = ["PNG", "JPEG", "WEBP"]


def read(file):
    return pixels_of.__wrapped__(None, lambda: cleaned(file))


def flag():
    """Blue, with a red top left quarter."""
    image = Image.new("RGB", (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 16))
    return image


def near(found, wanted):
    return np.abs(np.subtract(found, wanted)).max() < 20


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *(("PNG", mode, {}) for mode in ("RGB", "RGBA", "P")),
        ("PNG", "RGB", {"save_all": True, "append_images": [noise(64, 32)]}),
        *(("JPEG", "RGB", {name: True}) for name in ("progressive", "optimize", "keep_rgb")),
        ("JPEG", "RGB", {"restart_marker_blocks": 1}),
        ("JPEG", "CMYK", {}),
        ("MPO", "RGB", {"save_all": True, "append_images": [noise(64, 32)]}),
        *(("WEBP", mode, {"lossless": whole}) for mode in ("RGB", "RGBA") for whole in (True, False)),
        ("WEBP", "RGB", {"save_all": True, "append_images": [noise(64, 32)]}),
    ],
)
def test_each_way_of_saving_a_picture_reads_the_same(kind, mode, options):
    image = read(saved(flag().quantize() if mode == "P" else flag().convert(mode), kind, **options))
    assert (image.mode, image.size) == ("RGB", (64, 32))
    assert near(image.getpixel((8, 8)), RED) and near(image.getpixel((56, 24)), BLUE)


@pytest.mark.parametrize(("mode", "value", "grey"), [("1", 1, 255), ("L", 128, 128), ("I;16", 32896, 128)])
def test_a_scan_in_grey_keeps_its_greys(mode, value, grey):
    assert read(saved(Image.new(mode, (4, 4), value))).getpixel((1, 1)) == (grey,) * 3


@pytest.mark.parametrize(("mode", "options"), [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0})])
def test_what_is_transparent_becomes_paper(mode, options):
    assert min(read(saved(Image.new(mode, (4, 4)), **options)).getpixel((1, 1))) > 230


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("turn", "size", "red_at"), [(3, (64, 32), (56, 24)), (6, (32, 64), (24, 8)), (8, (32, 64), (8, 56))]
)
def test_a_photograph_is_turned_upright(kind, turn, size, red_at):
    exif = Image.Exif()
    exif[0x0112] = turn
    image = read(saved(flag(), kind, exif=exif))
    assert image.size == size and near(image.getpixel(red_at), RED)


@pytest.mark.parametrize("kind", KINDS)
def test_metadata_is_dropped_and_no_pixel_changes(kind):
    exif, texts = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = "Homeaddress"
    texts.add_text("Comment", "Homeaddress")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    more = {"exif": exif, "pnginfo": texts, "comment": "Homeaddress", "xmp": b"Homeaddress"}
    file = saved(noise(33, 17), kind, icc_profile=profile, **more) + b"Homeaddress"
    assert file.count(b"Homeaddress") >= 3
    kept = cleaned(file).file
    assert b"Homeaddress" not in kept and len(kept) <= len(saved(noise(33, 17), kind)) + 18
    assert read(file).tobytes() == read(saved(noise(33, 17), kind)).tobytes()


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_off_anywhere_is_refused_before_it_is_unpacked(kind):
    file = saved(noise(16, 16), kind)
    for length in range(12, len(file)):
        with pytest.raises(Illegal, match="cut off"):
            cleaned(file[:length])


@pytest.mark.parametrize("file", [b"", b"<svg/>", b"%PDF-1.7", saved(flag(), "GIF"), saved(flag(), "TIFF")])
def test_other_kinds_of_file_are_refused(file):
    with pytest.raises(Illegal, match="not a PNG, JPEG or WebP"):
        read(file)


@pytest.mark.parametrize(
    ("size", "told"),
    [((5001, 5000), "5,001 by 5,000"), ((60_000, 60_000), "far larger"), ((30_000, 2), "30,000 by 2")],
)
def test_a_picture_that_would_unpack_huge_is_refused_by_its_header(size, told):
    file = saved(flag())
    header = b"IHDR" + struct.pack(">II", *size) + file[24:29]
    with pytest.raises(TooLarge, match=f"25 million pixels.* {told}"):
        read(file[:12] + header + zlib.crc32(header).to_bytes(4) + file[33:])


def test_a_jpeg_with_endless_passes_is_refused():
    file = saved(flag(), "JPEG", progressive=True)
    with pytest.raises(Illegal, match="passes"):
        read(file[:-2] + file[file.rindex(b"\xff\xda") : -2] * 500 + file[-2:])


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@settings(max_examples=300, deadline=None)
@given(st.sampled_from(KINDS), st.lists(st.tuples(st.integers(0, 700), st.binary(max_size=4)), max_size=4))
def test_a_damaged_file_is_read_or_refused(kind, damage):
    exif = Image.Exif()
    exif[0x0112] = 6
    file = bytearray(saved(flag(), kind, exif=exif))
    for at, other in damage:
        file[at % len(file) : at % len(file) + len(other)] = other
    with suppress(Illegal, TooLarge):
        assert read(bytes(file)).mode == "RGB"
