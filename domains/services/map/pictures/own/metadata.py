"""A picture's file without its metadata.

Encoding it again would drop that too, but a lossy encoder smears hidden hexes into their neighbours, and a
lossless one makes a photograph too large for an archive. So the parts that hold pixels are kept as they are.
"""

import re
from dataclasses import dataclass

from domains.rules.base.refusal import Illegal

_MOST_PARTS = 100_000
#: Each is a pass over all of a progressive JPEG, which as a rule has ten.
_MOST_SCANS = 64
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_PNG_KEEPS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_WEBP_KEEPS = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF")
#: In the first byte of VP8X, the flags for transparency and animation.
_WEBP_FLAGS = 0x12
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_SCAN, _END, _JFIF, _EXIF, _ADOBE, _COMMENT = 0xDA, 0xD9, 0xE0, 0xE1, 0xEE, 0xFE


@dataclass(frozen=True, slots=True)
class Stripped:
    #: As Pillow names it.
    format: str
    file: bytes
    #: What was taken out says which way up the picture is.
    exif: bytes


def damaged() -> Illegal:
    return Illegal("This picture is cut off or damaged. Save or download it again, and send the whole file.")


def stripped(file: bytes) -> Stripped:
    if file.startswith(_PNG):
        return _png(file)
    if file.startswith(_JPEG):
        return _jpeg(file)
    if file[:4] == b"RIFF" and file[8:12] == b"WEBP":
        return _webp(file)
    raise Illegal("This file is not a PNG, JPEG or WebP picture. Save it as one of those, and send that.")


def _png(file: bytes) -> Stripped:
    kept, exif, at = [_PNG], b"", len(_PNG)
    for _ in range(_MOST_PARTS):
        kind, end = file[at + 4 : at + 8], at + 12 + int.from_bytes(file[at : at + 4])
        if end > len(file):
            break
        if kind in _PNG_KEEPS:
            kept.append(file[at:end])
        if kind == b"eXIf":
            exif = file[at + 8 : end - 4]
        if kind == b"IEND":
            return Stripped("PNG", b"".join(kept), exif)
        at = end
    raise damaged()


def _webp(file: bytes) -> Stripped:
    kept, exif, at, last = [b"WEBP"], b"", 12, 8 + int.from_bytes(file[4:8], "little")
    for _ in range(_MOST_PARTS):
        kind, length = file[at : at + 4], int.from_bytes(file[at + 4 : at + 8], "little")
        part = file[at : at + 8 + length]
        if len(part) < 8 + length or last > len(file):
            break
        if kind == b"VP8X" and length:
            part = part[:8] + bytes([part[8] & _WEBP_FLAGS]) + part[9:]
        if kind in _WEBP_KEEPS:
            kept.append(part + bytes(length % 2))
        if kind == b"EXIF":
            exif = part[8:]
        at += 8 + length + length % 2
        if at >= last:
            size = sum(map(len, kept)).to_bytes(4, "little")
            return Stripped("WEBP", b"".join([b"RIFF", size, *kept]), exif)
    raise damaged()


def _jpeg(file: bytes) -> Stripped:
    """What follows its end, such as a phone's second picture or its film, goes too."""
    kept, exif, at, scans, scanning = [file[:2]], b"", 2, 0, False
    for _ in range(_MOST_PARTS):
        if not (found := _MARKER.search(file, at)):
            break
        if scanning:
            kept.append(file[at : found.start()])
        kind = found[0][1]
        if kind == _END:
            return Stripped("JPEG", b"".join([*kept, found[0]]), exif)
        at = found.end() + int.from_bytes(file[found.end() : found.end() + 2])
        part, scanning = file[found.start() : at], kind == _SCAN
        if kind == _EXIF and part[4:].startswith(b"Exif"):
            exif = exif or part[4:]
        # The short JFIF and Adobe parts say how the colours are coded.
        if not _JFIF <= kind <= _COMMENT or (kind in (_JFIF, _ADOBE) and len(part) <= 18):
            kept.append(part)
        if (scans := scans + scanning) > _MOST_SCANS:
            raise Illegal(
                f"This JPEG is drawn in more than {_MOST_SCANS} passes. Save it again as a plain one."
            )
    raise damaged()
