"""Files of maps, in the forms that other tools save."""

import gzip
from xml.sax.saxutils import escape, quoteattr

from domains.rules.realm.map.terrains import STANDARD
from domains.services.map.imports.importing import drafted
from domains.services.map.imports.views import MapImportOptions
from domains.services.map.imports.words import CampaignVocabulary


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def import_map(table, data, expect=None, headers=None, key=None, **query):
    path = f"{table.path}/map/import"
    return table.gm.post(path, content=as_bytes(data), params=query, expect=expect, headers=headers, key=key)


def draft(data, **options):
    """As a campaign with no map would read it."""
    return drafted(
        as_bytes(data), MapImportOptions(**options), CampaignVocabulary(list(STANDARD.values()), {})
    )


def terrains(made):
    return {place.name: made.grid.terrain_at(place).name for place in made.grid.hexes()}


def names(made, layer):
    return [place.name for place in made.grid.hexes(getattr(made.grid, layer))]


def remarks(made):
    return " ".join(made.findings.remarks())


def wxx_xml(columns, *things, orientation="COLUMNS", release=2025, hidden_layer="Drafts"):
    """Each column lists its hexes' terrains, with a star after a GM-only one. Each thing is a section's."""
    kinds = list(dict.fromkeys(each.rstrip("*") for column in columns for each in column))
    tiles = "".join(
        "<tilerow>\n"
        + "".join(f"{kinds.index(it.rstrip('*'))}\t1\t0\t{int(it.endswith('*'))}\t0\tZ\n" for it in column)
        + "</tilerow>\n"
        for column in columns
    )
    sections = "".join(
        f"<{tag}s>\n{''.join(each for each in things if each.startswith(f'<{tag} '))}</{tag}s>\n"
        for tag in ("feature", "label", "shape", "note")
    )
    listed = "\t".join(f"{'Classic/' * (release == 2025)}{name}\t{at}" for at, name in enumerate(kinds))
    return (
        f"<?xml version='{1.1 if release == 2025 else 1.0}' encoding='utf-16'?>\n"
        f'<map type="WORLD" hexOrientation="{orientation}">\n<terrainmap>{listed}</terrainmap>\n'
        f'<maplayer name="Features" isVisible="true"/><maplayer name="{hidden_layer}" isVisible="false"/>\n'
        f'<tiles viewLevel="WORLD" tilesWide="{len(columns)}" tilesHigh="{len(columns[0])}">\n'
        f"{tiles}</tiles>\n{sections}"
        '<informations><information title="Intro"><![CDATA[Lore]]></information></informations></map>'
    )


def packed(xml):
    return gzip.compress(b"\xfe\xff" + xml.encode("utf-16-be"), 1, mtime=0)


def wxx(columns, *things, **options):
    return packed(wxx_xml(columns, *things, **options))


def centre(column, row, orientation="COLUMNS"):
    """Of a hex, by numbers that count from 1."""
    if orientation == "ROWS":
        return centre(row, column)[::-1]
    return 150 + 225 * (column - 1), 150 + 300 * (row - 1) + 150 * (column % 2 == 0)


def _marks(gm_only, layer="Features"):
    return f'isGMOnly="{str(gm_only).lower()}" mapLayer="{layer}"'


def _place(point, level="WORLD"):
    return f'viewLevel="{level}" x="{point[0]}" y="{point[1]}"'


def label(point, text, gm_only=False, layer="Features", level="WORLD"):
    return f"<label {_marks(gm_only, layer)}><location {_place(point, level)}/>{escape(text)}</label>\n"


def feature(point, kind, text="", gm_only=False, secret_label=False, uuid="", layer="Features"):
    """Its label lies below it, in another hex."""
    inside = f"<location {_place(point)}/>{label((point[0], point[1] + 200), text, secret_label)}"
    return f'<feature type={quoteattr(kind)} uuid="{uuid}" {_marks(gm_only, layer)}>{inside}</feature>\n'


def note(point, title, body, gm_only=None, parent=""):
    marked = "" if gm_only is None else _marks(gm_only)
    page = f'<html dir="ltr"><head></head><body contenteditable="true">{body}</body></html>'
    head = f'{_place(point)} parent="{parent}" title={quoteattr(title)} {marked}'
    return f"<note {head}><notetext><![CDATA[{page}]]></notetext></note>\n"


def path(points, tags="", gm_only=False, colour="0.0,0.0,1.0,1.0"):
    inside = "".join(f'<p x="{x}" y="{y}"/>' for x, y in points)
    return f'<shape type="Path" tags="{tags}" strokeColor="{colour}" {_marks(gm_only)}>{inside}</shape>\n'
