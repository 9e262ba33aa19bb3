"""The map as a picture, with only what the person knows."""

from typing import Annotated

from api.discord.toolkit import At, Button, File, Option, Reply, bold, command
from domains.rules.base.limits import HEX_NUMBER
from domains.services.domains.views import get_domain
from domains.services.map.pictures.drawings import Drawing, draw_png

MOST_HOMES = 4
NEAR = Drawing().reach


@command("map", "See the map, as far as you know it")
def show_map(
    at: At,
    around: Annotated[str | None, Option("Only the part around this hex, such as 0305")] = None,
    reach: Annotated[int, Option("How many hexes to each side of it", least=0, most=HEX_NUMBER)] = NEAR,
) -> Reply:
    picture = draw_png(at.caller, at.campaign.id, Drawing(around=around, reach=reach))
    homes = (get_domain(at.caller, key) for key in at.campaign.you.domain_ids[:MOST_HOMES])
    buttons = [
        Button(f"Around {it.name}", show_map, {"around": it.hex}, lasting=True)
        for it in homes
        if it.hex and it.hex != around
    ]
    buttons += [Button("The whole map", show_map, lasting=True)] * bool(around)
    title = bold(picture.filename.removesuffix(".png"))
    return Reply(title, buttons, [File(f"map-{at.campaign.month}.png", b"".join(picture.chunks))])
