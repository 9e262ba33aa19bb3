"""Search passes over lines by their audience and domain, and must never miss one that its reader may see."""

from domains.services.search.indexing import index_texts
from domains.storage.queries.search_index import OF_EVENTS
from tests.guards import secrets_kept
from tests.support.armies import enlist
from tests.support.post import conquer


def test_a_player_finds_exactly_the_events_that_they_can_list(world, monkeypatch):
    monkeypatch.setitem(vars(OF_EVENTS), "span", 1)
    world.kit, world.fen, world.crypt = (
        world.player("Kit"),
        world.domain("Fen"),
        world.domain("Crypt", hidden=True),
    )
    enlist(world, world.fen, 2000, "Fenmen")
    for secret in secrets_kept.SECRETS:
        secret(world, 1)
    conquer(world, world.domain("Horde"), world.domain("Lost", player_id=world.sam.id))
    index_texts(world.web.server)
    for open_books in (False, True):
        world.gm.patch(world.path, {"open_books": open_books})
        for player in (world.sam, world.robin, world.kit):
            lines = (it for it in player.csv(f"{world.path}/events.csv") if it["kind"] != "note")
            texts = [f"{it['text']}\n{it['reason']}".strip() for it in lines]
            found = player.csv(f"{world.path}/search.csv?q=e&among=events")
            assert [row["text"] for row in reversed(found)] == [text for text in texts if "e" in text.lower()]
