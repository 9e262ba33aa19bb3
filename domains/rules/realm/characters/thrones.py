"""Which character rules which domain, and who follows. The neighbours hear of a new ruler at once."""

from dataclasses import replace

from domains.rules.realm.characters.log import remark
from domains.rules.realm.characters.ranks import discharge
from domains.rules.realm.characters.state import Throne
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.news import announce
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.journal.wording import news
from domains.rules.realm.world import World


def reign(world: World, domain_id: str) -> Throne | None:
    """A reign ends when anything else, such as the GM's correction, gives the domain another ruler's name."""
    throne = world.thrones.get(domain_id)
    in_force = throne and world.characters[throne.ruler_id].name == world.domains[domain_id].ruler
    return throne if in_force else None


def ruled_by(world: World, character_id: str) -> list[Domain]:
    theirs = (key for key, throne in world.thrones.items() if throne.ruler_id == character_id)
    return [world.domains[key] for key in theirs if reign(world, key)]


def crown(world: World, domain_id: str, throne: Throne | None, clerk: Clerk, reason: str = "") -> World:
    """None leaves it without a ruler, which also answers the question that a vacant throne puts to the GM."""
    domain, held = world.domains[domain_id], reign(world, domain_id)
    world = world.with_throne(domain.id, throne)
    if throne is None:
        if held:
            clerk.note(domain, told.reign_ended(domain.ruler), reason=reason)
        return _name_ruler(world, domain, "", clerk) if held else world
    ruler, heir = world.characters[throne.ruler_id], world.characters.get(throne.heir_id or "")
    if not held or held.ruler_id != ruler.id:
        remark(clerk, ruler.id, told.crowned(ruler.name, domain.mention), reason)
    known = heir.name if heir and not heir.hidden else None
    clerk.note(domain, told.throne_named(ruler.name, known, has_heir=heir is not None), reason=reason)
    return _name_ruler(world, domain, ruler.name, clerk)


def succeed(world: World, dead_id: str, clerk: Clerk) -> World:
    dead = world.characters[dead_id]
    for key, throne in world.thrones.items():
        if dead.id not in (throne.ruler_id, throne.heir_id) or not reign(world, key):
            continue
        domain, heir = world.domains[key], world.characters.get(throne.heir_id or "")
        world = world.with_throne(key, Throne(throne.ruler_id))
        if throne.ruler_id != dead.id:
            clerk.note(domain, told.heir_died())
        elif heir and not heir.sheet.dead:
            clerk.note(domain, told.throne_passed(dead.name, heir.name, domain.name))
            remark(clerk, heir.id, told.inherited(heir.name, domain.mention))
            world = _name_ruler(world.with_throne(key, Throne(heir.id)), domain, heir.name, clerk)
        else:
            clerk.note(domain, told.throne_vacated(dead.name, domain.name))
            clerk.note(domain, told.ruler_needed(domain.name))
            world = _name_ruler(world, domain, "", clerk)
    return world


def depose(world: World, domain_id: str, clerk: Clerk) -> World:
    """After a conquest, ruler and heir lose the throne and every character leaves the domain's army."""
    domain = world.domains[domain_id].mention
    if throne := world.thrones.get(domain_id):
        if not (ruler := world.characters[throne.ruler_id]).sheet.dead:
            remark(clerk, ruler.id, told.deposed(ruler.name, domain))
        world = world.with_throne(domain_id, None)
    for key in sorted(key for key, each in world.characters.items() if each.army_id == domain_id):
        remark(clerk, key, told.discharged(world.characters[key].name, domain, conquered=True))
        world = discharge(world, key)
    return world


def rename(world: World, character_id: str, name: str, clerk: Clerk) -> World:
    """The domains that it rules name their ruler anew, so its reigns go on."""
    for domain in ruled_by(world, character_id):
        if name != domain.ruler:
            clerk.note(domain, news.ruler_renamed(name, domain.ruler))
            world = world.with_domains([replace(domain, ruler=name)])
    return world.with_character(replace(world.characters[character_id], name=name))


def strike_off(world: World, character_id: str) -> World:
    """Leave no army and no throne that names this character."""
    thrones = {
        key: Throne(throne.ruler_id) if throne.heir_id == character_id else throne
        for key, throne in world.thrones.items()
        if throne.ruler_id != character_id
    }
    return replace(discharge(world, character_id), thrones=thrones)


def _name_ruler(world: World, domain: Domain, name: str, clerk: Clerk) -> World:
    after = replace(domain, ruler=name)
    announce(domain, after, clerk)
    return world.with_domains([after])
