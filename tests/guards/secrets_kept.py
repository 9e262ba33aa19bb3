"""What Sam may not know. ``side`` is 0 or 1, and picks who, what words, which target, or whether at all.

Add a secret here when a feature brings one. Whatever Sam may rightly notice must be alike on both sides.
"""

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import PLAINS, Ground, Terrain
from domains.storage.queries.matching import first_matching
from domains.storage.tables.gazette import GazetteRow
from tests.guards.world import BAND, HERO, WHY
from tests.support.armies import enlist, march
from tests.support.characters import GIANT
from tests.support.coming import move_a_clock_that_is_gone, schedule, start_clock
from tests.support.draws import FLOOD, add_draw, plant
from tests.support.lore import add_page, write
from tests.support.map_pictures import give_picture, plain, saved, upload
from tests.support.maps import give_map, place, reveal
from tests.support.outcomes import date
from tests.support.post import letter, petition
from tests.support.sieges import choose, order_siege
from tests.support.sites import add_site, ask_for_hold, change_site
from tests.support.stances import give_stance, plant_conquest, warlord
from tests.support.treaties import AS_LIEGE, AS_VASSAL, act, bind, paying, propose


def hidden_domain(w, side):
    w.stranger = (w.robin, w.kit)[side]
    face = {"name": ("Wolfden", "Adderpit")[side], "ruler": ("Greymuzzle", "Hiss")[side], "siz": 3 + side}
    w.gm.patch(f"/domains/{w.lair}", {**face, "player_id": w.stranger.id, "treasury": 900 + side, **WHY})


def whether_a_hidden_domain_exists(w, side):
    if side:
        barrow = w.domain("Barrow", hidden=True, player_id=w.robin.id)
        w.order(barrow, "growth", by=w.robin)
        w.robin.put(f"/domains/{barrow}/plan", {"sequence": [{"focus": "taxation"}]})
        w.gm.patch(f"/domains/{barrow}", {"siz": 20, **WHY})


def to_whom_a_hidden_domain_is_known(w, side):
    """Sam knows of the Grotto and rules the Eyrie on both sides, and never knows of the Crypt."""
    others = ([], [w.robin.id, w.kit.id])[side]
    grotto = w.domain("Grotto", hidden=True, known_to=[w.sam.id, *others])
    eyrie = w.domain("Eyrie", hidden=True, player_id=w.sam.id)
    w.gm.post(f"/domains/{grotto}/transfers", {"to": w.saltmarch, "amount": 11})
    for domain_id in (eyrie, w.crypt):
        w.gm.patch(f"/domains/{domain_id}", {"known_to": others, **WHY})
    w.gm.patch(f"/domains/{eyrie}", {"name": "High Eyrie", **WHY})


def gifts_from_a_hidden_domain(w, _):
    for target in (w.saltmarch, w.ashford):
        w.stranger.post(f"/domains/{w.lair}/transfers", {"to": target, "amount": 70})
    w.stranger.post(f"/domains/{w.lair}/offers", {"to": w.saltmarch, "unit_id": enlist(w, w.lair, 5, "Gift")})


def raid_by_a_hidden_domain(w, side):
    ordered = march(w.stranger, w.lair, "raid", w.saltmarch, enlist(w, w.lair, 45, "Reavers"))
    w.gm.post(f"/domains/{w.lair}/marches/{ordered['id']}/answer", {"agree": True})
    enlist(w, w.lair, 10 + side, "Homeguard")


def tribute_to_a_hidden_domain(w, side):
    reason = ("For the wolves", "For the snakes")[side]
    w.gm.post(f"{w.home}/transfers", {"to": (w.lair, w.crypt)[side], "amount": 30, "reason": reason})


def message_of_a_transfer(w, side):
    w.robin.post(f"{w.home}/transfers", {"to": w.unktar, "amount": 9, "reason": ("Peace", "Poison")[side]})


def notes(w, side):
    text, path = ("Soon", "Never")[side], f"{w.path}/notes"
    w.gm.post(path, {"text": text, "visibility": "secret", "domain_id": (w.saltmarch, w.ashford)[side]})
    w.robin.post(path, {"text": text, "visibility": "domain", "domain_id": w.ashford})
    w.gm.post(path, {"text": text, "visibility": "public", "domain_id": w.lair})


def whether_an_army_marches(w, side):
    riders = enlist(w, w.fen, 70, "Outriders")
    w.gm.put(f"/domains/{w.fen}/engines", {"engine": "cannon", "count": 1, **WHY})
    if side:
        cannon = [{"engine": "cannon", "count": 1}]
        march(w.gm, w.fen, "conquer", w.saltmarch, riders, travel=6, engines=cannon)


def where_an_army_marches(w, side):
    target, aim = ((w.saltmarch, "raid"), (w.fen, "conquer"))[side]
    march(w.gm, w.unktar, aim, target, enlist(w, w.unktar, 70, "Lancers"), travel=6)


def whether_a_march_was_refused(w, side):
    if side:
        asked = march(w.robin, w.ashford, "raid", w.unktar, w.spare)
        w.gm.post(f"{w.home}/marches/{asked['id']}/answer", {"agree": False, "reason": "Too soon"})


def hidden_character(w, side):
    w.characters.edit(w.spy, name=("Whisperer", "Nightjar")[side])
    w.lurker = w.characters.make(("Lurker", "Shade")[side], hidden=True, sheet=HERO | {"strength": 19 + side})
    if side:
        w.characters.make("Dunstan", hidden=True)


def hidden_character_in_an_army(w, _):
    w.gm.put(w.characters.path(w.spy, "/army"), {"domain_id": w.ashford, "commander": True})


def hidden_heir(w, side):
    w.gm.put(f"/domains/{w.saltmarch}/throne", {"ruler_id": w.sams, "heir_id": (w.spy, w.lurker)[side]})


def purse_of_a_hidden_character(w, _):
    w.gm.post(w.address("move_purse_money", character_id=w.lurker), {"domain_id": w.ashford, "amount": 5})


def opponents_in_a_check(w, side):
    """Sam is told who won. A die's label has its roller's name, so only typed dice end alike."""
    w.characters.edit(w.cora, sheet=w.characters.sheet(w.cora) | {"strength": 19 + side})
    for rival in (w.lurker, w.cora):
        contest = {"first": {"character_id": w.sams}, "second": {"character_id": rival}}
        w.gm.post(w.address("roll_opposed_check"), contest | {"dice": [14, 2 + side]})


def hidden_fights(w, side):
    w.characters.start(w.lurker, {"sheet": GIANT, "name": ("Troll", "Ettin")[side]})
    if side:
        w.gm.post(f"{w.path}/battles", {"attacker": {"troops": BAND}, "defender": {"domain_id": w.crypt}})


def offers_between_others(w, side):
    unit_id = enlist(w, w.unktar, 8, "Hirelings")
    if side:
        w.gm.post(f"/domains/{w.unktar}/offers", {"to": w.fen, "unit_id": unit_id})


def outcomes_for_other_rulers(w, side):
    """Robin hears news, and may learn of a hidden domain. Nothing in Ashford's books changes."""
    cairn = w.domain("Cairn", hidden=True)
    told = [{"news": ("The mine is found", "The mine is cursed")[side]}, *[{"reveal": cairn}] * side]
    w.gm.post(f"{w.home}/outcomes", {"outcomes": told, "reason": ("Envoys", "Spies")[side]})


def dated_outcomes(w, side):
    """The words of one strike at the close. The other lies beyond all that Sam lives through."""
    schedule(w, [{"money": -3}], domain_id=w.ashford, text=("A thief", "A bribe")[side])
    if side:
        date(w, w.saltmarch, w.month + 20, [{"attack": 500}])


def clocks_and_scheduled_events(w, side):
    """Neither side moves the dials that Sam sees. A secret clock rolls and strikes, and a move is dropped."""
    fate = {"domain_id": (w.saltmarch, w.ashford)[side], "text": ("Soon", "Never")[side]}
    start_clock(w, "Thaw", 24, shown=True, pace=0, repeats=bool(side), outcomes=[{"siz": -1 - side}], **fate)
    w.gm.patch(f"{w.path}/clocks/{w.shown_clock}", fate)
    if side:
        start_clock(w, "Poison", 2, filled=1, pace=5, text="Soon", outcomes=[{"clock": w.ids["clock_id"]}])
        w.gm.post(w.address("move_clock"))
        schedule(w, [{"attack": 500}], w.month + 20, among="all", every=3, text="Soon")
        move_a_clock_that_is_gone(w, every=1)


def draws_and_answers(w, side):
    """Robin's signs differ, and not what they foretell. All that is drawn for Sam is vetoed in the end."""
    words = ("Soon", "Never")[side]
    plant(w, w.ashford, FLOOD | {"signs": words, "hook": words}, signs=True)
    w.robin.put(w.address("answer_dilemma"), {"option": 1 + 2 * side})
    if side:
        w.gm.post(w.address("redraw_draw"))
        w.gm.delete(add_draw(w, w.saltmarch, None, signs=True))
        w.gm.delete(w.address("let_hook_pass"))


def orders_and_plans(w, side):
    w.order(w.ashford, ("taxation", "growth")[side], by=w.robin)
    w.robin.put(f"{w.home}/plan", ({"sequence": [{"focus": "growth"}]}, {"steward": "wealth"})[side])
    if side:
        w.order(w.unktar, "taxation")
        w.robin.put(f"{w.home}/training", {"everyone": True})


def the_event_table(w, side):
    if side:
        w.gm.post(
            f"{w.path}/event-table/events", {"title": "Soon", "text": "Poison in {domain}", "weight": 0}
        )


def lore(w, side):
    text, path = ("Soon", "Never")[side], f"{w.path}/lore"
    write(w, w.robin, w.ashford, f"{text} [[Saltmarch]]", "rulers")
    write(w, w.gm, w.saltmarch, f"{text} [[Ashford]]", "gm")
    write(w, w.gm, w.lair, f"{text} [[The Sun]]")
    write(w, w.gm, w.saltmarch, f"[[Mooncult]], [[Vecna]] and [[{('Nobody', 'Nightcult')[side]}|a stranger]]")
    w.gm.patch(f"{path}/{w.cult}", {"name": ("Starcult", "Mooncult")[side]})
    pedlar = add_page(w, ("Orcus", "Vecna")[side], secret=True)
    w.gm.patch(f"{path}/{pedlar}", {"name": "The Pedlar", "secret": False})
    if side:
        add_page(w, "Dunstan", secret=True, public="[[Dunstan]] of [[Saltmarch]]")


def letters_with_a_hidden_domain(w, side):
    """Who wrote to Sam, whether Sam's letters were read, and whether the GMs set one aside."""
    talk = letter(w, w.stranger, w.lair, w.saltmarch, "Pay the wolf")
    w.sam.post(f"{talk}/reply", {"text": "No"})
    unanswered = letter(w, w.sam, w.saltmarch, w.unktar)
    if side:
        w.stranger.post(f"{talk}/read")
        w.gm.post(f"{unanswered}/set-aside")


def an_answer_on_its_way(w, side):
    answer = {"text": ("Soon", "Never")[side], "outcomes": [{"money": 5}] * side, "month": 99}
    w.gm.post(petition(w, by=w.sam, domain_id=w.saltmarch) + "/answer", answer)


def a_held_gazette(w, side):
    """Sam has been here before, and so is told what was missed."""
    w.sam.post(f"{w.path}/visits", {"caught_up": True})
    w.gm.put(
        f"{w.path}/gazettes/1/draft", {"headline": ("Soon", "Never")[side], "text": "Poison" * (1 + side)}
    )
    with w.web.server.database.writing() as db:
        first_matching(db, GazetteRow, campaign_id=w.id, month=1).held = True
        db.commit()
    if side:
        w.robin.post(f"{w.path}/visits", {})


def the_post_of_others(w, side):
    if side:
        letter(w, w.robin, w.ashford, w.fen, "Soon")
        w.gm.post(petition(w, "Soon") + "/answer", {"text": "Poison"})
        w.kit.post(f"{w.path}/petitions", {"text": "Soon"})


def treaties_with_a_hidden_domain(w, side):
    """Who proposes to Sam, and whom Ashford pays in secret."""
    propose(w.stranger, w.lair, w.saltmarch, AS_LIEGE, wording="Kneel to the wolf")
    words = ("Soon", "Never")[side]
    bind(w, w.ashford, (w.lair, w.crypt)[side], paying(amount=13), secret=True, wording=words)


def the_treaties_of_others(w, side):
    """Sam asks for Unktar's fealty on both sides."""
    if side:
        bind(w, w.unktar, w.crypt, AS_VASSAL, wording="Soon")
        act(w.robin, w.ashford, bind(w, w.fen, w.ashford, AS_VASSAL, secret=True), "break", reason="Poison")
        act(w.gm, w.fen, propose(w.robin, w.ashford, w.fen, wording="Soon"), "answer", agree=False)
        propose(w.robin, w.ashford, w.fen, wording="Poison")


def the_inside_of_a_siege(w, side):
    """Its Supplies and both choices. It stands still, since Ashford is in a battle at the table."""
    siege = {"id": w.ids["siege_id"]}
    choose(w.robin, w.ashford, siege, ("withdraw", "assault")[side])
    if side:
        choose(w.gm, w.greywall, siege, "surrender")
        w.gm.patch(w.address("get_siege"), {"supplies": 1, "besieger_supplies": 5, "reason": "Poison"})


def a_town_for_a_hidden_besieger(w, _):
    """Open books would show its idle months, so ``books`` decides whether the army marches.

    Supplies 5 outlast all that Sam lives through.
    """
    lonehold = w.domain("Lonehold", treasury=6000)
    w.gm.post(f"/domains/{lonehold}/stores", {"points": 2})
    w.hidden_siege = f"/domains/{w.crypt}/marches/{order_siege(w, w.crypt, lonehold, supplied=True)['id']}"
    w.gm.post(f"{w.hidden_siege}/answer", {"agree": True, "travel": 99})


def what_secret_allies_do_together(w, side):
    """One has aid on its way to stay with the other, and has joined its march."""
    one, other, far = (w.domain(name) for name in ("Eastwatch", "Westwatch", "Farhold"))
    troops = [enlist(w, home, 40, name) for home, name in ((one, "Van"), (one, "Ward"), (other, "Main"))]
    if side:
        bind(w, one, other, {"alliance": True}, secret=True)
        march(w.gm, other, "raid", far, troops[2], travel=6)
        march(w.gm, one, "join", far, troops[0], travel=6)
        march(w.gm, one, "aid", other, troops[1], stay=True, travel=6)


def stances(w, side):
    """Ogrehold has a steward on both sides, and no target but Sam's domain, for which no GM says yes."""
    give_stance(w, w.unktar, (None, "raider")[side])
    ogres = warlord(w, "Ogrehold", "conqueror")
    others = [it["id"] for it in w.gm.get(f"{w.path}/domains")["items"] if it["id"] != ogres]
    foes = [w.saltmarch] * side
    give_stance(w, ogres, "conqueror", foes=foes, friends=[key for key in others if key not in foes])
    if side:
        plant_conquest(w, ogres, w.saltmarch)
        w.gm.delete(w.address("veto_draw", draw_id=plant_conquest(w, w.unktar, w.saltmarch)))


def the_map_under_the_fog(w, side):
    """Its size, terrains, roads and words, where domains stand, and what Robin alone has seen of it."""
    path, far = f"{w.path}/map", ("1414", "2222")[side]
    if side:
        near = {Hex(column, row): PLAINS for column in range(1, 11) for row in range(1, 9)}
        slag = Terrain("slag", Ground.NONE, "#123456")
        beyond = {Hex(column, row): slag for column in range(11, 41) for row in range(40)}
        give_map(w, Grid.of(near | beyond, roads=beyond, rivers=beyond))
    words = ("Soon", "Never")[side]
    for name, part in (("0603", "gm_text"), ("0703", "text"), ("0703", "name"), (far, "text")):
        w.gm.patch(f"{path}/hexes/{name}", {part: words})
    place(w, w.mistkeep, far)
    place(w, w.crypt, ("0703", "1212")[side])
    w.domain("Batcave", hidden=True, player_id=w.robin.id, hex=("1515", "0604")[side])
    reveal(w, [far], player_ids=[w.robin.id])


def the_way_from_a_hidden_domain(w, side):
    """Its way to Saltmarch comes out of the fog. What is revealed to everybody does not show from where."""
    scouts = w.domain("Foxhole", hidden=True, player_id=w.robin.id, hex=("1208", "1616")[side])
    way, path = {"domain_id": w.saltmarch, "way": True}, f"/domains/{scouts}/outcomes"
    if not side:
        told = w.gm.post(path, {"outcomes": [{"reveal": way}], "reason": "Scouts"})
        assert "The way there is on the map" in told["lines"][-1]
    public = [{"reveal": each | {"to": "everybody"}} for each in (way, {"within": 1})]
    w.gm.post(path, {"outcomes": public, "reason": "Pedlars"})


def sites_and_holds(w, side):
    """What the known sites hold, whether the rumoured one is cleared, and what else there is."""
    words = ("Soon", "Never")[side]
    change_site(w, w.ids["site_id"], hoard=side, gm_text=words, garrison=[{"name": words, "count": 1 + side}])
    change_site(w, w.tower, state=("found", "cleared")[side], garrison_shown=True)
    change_site(w, w.pit, name=words, hex=("0403", "0108")[side])
    w.gm.put(w.address("correct_expedition"), w.outing | {"gm_text": words})
    if side:
        add_site(w, "Poison Wood", "1002", "landmark", state="found", text="[[Saltmarch]], soon")
        ask_for_hold(w, w.robin, "Wrenhold", "0108")


def an_army_that_passes_the_watch(w, side):
    """Whose it is, its aim, its target and its exact heads. It goes down the edge of Saltmarch's watch."""
    home = w.domain(("Ghoulpit", "Trollhall")[side], hidden=True, hex="0801")
    target = w.domain("Cairnhold", hidden=True, treasury=0, hex=("0807", "0808")[side])
    march(w.gm, home, ("raid", "aid")[side], target, enlist(w, home, 70 + 4 * side))
    # A battle draws its id from the stream that both worlds share, so each has one here.
    offstage = w.domain("Batwood", hidden=True)
    if side:
        march(w.gm, offstage, "raid", target, enlist(w, offstage, 5))


def the_picture_under_the_fog(w, side):
    """What it shows from column 11 on, where it ends, and whether another waits for its grid."""
    picture = plain((400, 900)[side])
    picture.paste(("red", "blue")[side], (320, 0, *picture.size))
    give_picture(w, picture)
    if side:
        upload(w, saved(plain()))


def reveal_nothing_at_the_close(w):
    """A close shows what orders and plans have done, so both sides take them back."""
    for domain_id in (w.ashford, w.unktar):
        w.order(domain_id, "prosperity")
    w.gm.delete(f"{w.home}/plan")
    give_stance(w, w.unktar, None)
    w.gm.delete(w.address("withdraw_answer"))
    w.gm.delete(w.address("veto_draw"))
    w.gm.put(f"{w.home}/training", {})


def books(w, side):
    if side:
        w.gm.post(f"{w.home}/grants", {"amount": -7_000_000, **WHY})
        w.robin.post(f"{w.home}/projects", {"structure": "tower"})
        w.gm.post(f"{w.home}/effects", {"name": "Bounty", "months": 2, "tax_percent": 10})
        enlist(w, w.fen, 12, "Newcomers")
        w.gm.post(f"{w.hidden_siege}/answer", {"agree": True, "travel": 0})


#: Open books open only ``books``.
SECRETS = (
    a_held_gazette,
    hidden_domain,
    to_whom_a_hidden_domain_is_known,
    gifts_from_a_hidden_domain,
    raid_by_a_hidden_domain,
    tribute_to_a_hidden_domain,
    message_of_a_transfer,
    notes,
    whether_an_army_marches,
    where_an_army_marches,
    whether_a_march_was_refused,
    hidden_character,
    hidden_character_in_an_army,
    hidden_heir,
    purse_of_a_hidden_character,
    opponents_in_a_check,
    hidden_fights,
    offers_between_others,
    outcomes_for_other_rulers,
    dated_outcomes,
    clocks_and_scheduled_events,
    draws_and_answers,
    orders_and_plans,
    lore,
    the_event_table,
    the_post_of_others,
    letters_with_a_hidden_domain,
    an_answer_on_its_way,
    treaties_with_a_hidden_domain,
    the_treaties_of_others,
    the_inside_of_a_siege,
    a_town_for_a_hidden_besieger,
    what_secret_allies_do_together,
    the_map_under_the_fog,
    an_army_that_passes_the_watch,
    the_picture_under_the_fog,
    the_way_from_a_hidden_domain,
    sites_and_holds,
    # After all who found domains, since it names every other as a friend.
    stances,
    # Last, since no later domain may draw the coat of arms that it takes on one side only.
    whether_a_hidden_domain_exists,
)
