"""Characters and fights for the tests to use."""

from domains.storage.queries.domains import domains_by_id

SYSTEMS = ("itdr", "rex", "deadly_weapons", "solas", "opend6")

#: Any damage at all kills the weakling, and nothing that it can do gets through the giant in time.
GIANT = {"hp": 900, "strength": 18, "own_die": 12, "own_armour": 3, "fearless": True}
WEAKLING = {"hp": 0, "strength": 1}


def ranks(table, domain_id=None):
    """The characters who stand in Ashford's army, or another's."""
    key = domain_id or table.ashford
    with table.web.server.database.reading() as db:
        return domains_by_id(db, [key])[key][1].holdings.characters


def fighter(fight, name):
    return next(each for each in fight["fighters"] if each["name"] == name)


def offered(fight, name):
    return [action["key"] for action in fighter(fight, name)["actions"]]


def rolled(fight):
    """The sides of every die so far."""
    return [roll["sides"] for line in fight["log"] for roll in line["rolls"]]


def told(fight):
    return " ".join(line["text"] for line in fight["log"])


class Characters:
    def __init__(self, table):
        self.table, self.gm = table, table.gm
        self.all, self.fights = f"{table.path}/characters", f"{table.path}/encounters"

    def make(self, name, player=None, **fields):
        """The GM makes it, so it is approved. Returns its id."""
        owner = {"player_id": player.id} if player else {}
        if "sheet" in fields:
            fields = {"overrule": "A legend", **fields}
        return self.gm.post(self.all, {"name": name, **owner, **fields})["id"]

    def path(self, character, call=""):
        return f"{self.all}/{character}{call}"

    def get(self, character):
        return self.gm.get(self.path(character))

    def sheet(self, character):
        return self.get(character)["sheet"]

    def edit(self, character, **fields):
        return self.gm.patch(self.path(character), {"reason": "At the table", **fields})

    def command(self, domain_id, name, sheet):
        """A new character, at the head of ten new conscripts. Returns its id."""
        unit = {"name": "Levy", "tier": "conscript", "count": 10, "reason": "For the war"}
        self.gm.post(f"/domains/{domain_id}/units", unit)
        character = self.make(name, sheet=sheet)
        self.gm.put(self.path(character, "/army"), {"domain_id": domain_id, "commander": True})
        return character

    def start(self, attacker, defender, expect=None, **fields):
        """Each side is a character's id or an entrant."""
        sides = [[{"character_id": each} if isinstance(each, str) else each] for each in (attacker, defender)]
        return self.gm.post(
            self.fights, {"attackers": sides[0], "defenders": sides[1], **fields}, expect=expect
        )

    def stage(self, attackers, defenders, **fields):
        """A fight of several a side, which the attackers start. A sheet is given by its name."""
        sides = [
            [{"name": name, "sheet": sheet} for name, sheet in side.items()]
            for side in (attackers, defenders)
        ]
        terms = {"attackers": sides[0], "defenders": sides[1], "first": "attacker", **fields}
        return self.gm.post(self.fights, terms)

    def act(self, fight, actor, action, target=None, dice=(), expect=None, **fields):
        """The GM declares, by names, with exactly these dice."""
        ids = {each["name"]: each["id"] for each in fight["fighters"]}
        declared = {"actor": ids[actor], "action": action, "target": ids.get(target), "dice": dice, **fields}
        return self.gm.post(self.at(fight, "/actions"), declared, expect=expect)

    def at(self, fight, call=""):
        return f"{self.fights}/{fight['id']}{call}"
