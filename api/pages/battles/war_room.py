"""The war room: set up two forces, see the odds, and for a GM fight."""

from fastapi import APIRouter, Response

from api.pages.battles.forms import BattleTerms, ChosenMarch, Detachment, Sides, TypedForces
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Tab, Who
from api.pages.toolkit.forms import Mistakes, parse
from api.pages.toolkit.typed import Typed
from domains.rules.battle.odds import BattleOdds
from domains.rules.characters.fight import Side
from domains.services.battles.choices import get_garrison, war_choices
from domains.services.battles.fighting import NewBattle, Staging, start_battle
from domains.services.battles.forces import Assailant, Defender, Matchup
from domains.services.battles.odds import MatchupQuestion, Trials, matchup_odds
from domains.services.battles.reading import unfinished_battles
from domains.services.marches.coming_battles import get_attacking_march
from domains.services.orders.given import month_terms
from domains.services.sites.reading import get_site

router = APIRouter()
ADDS = [Tab("campaign", "War room", "/war-room", Who.GM, order=42, group=Group.WAR)]
FORM = "forces"


@router.get(CAMPAIGN + "/war-room")
def war_room(at: AtCampaign) -> Response:
    """The link of a march that names its target opens on the odds."""
    sides = at.parse(Sides)
    target = sides.defender_id or sides.site_id
    if target and _march_id(at.typed, sides.attacker_id) and not at.forms.refusal:
        return see_the_odds(at)
    return _room(at)


@router.post(CAMPAIGN + "/war-room")
def see_the_odds(at: AtCampaign) -> Response:
    if at.text("step") == "sides":
        return _room(at)
    question = MatchupQuestion(**dict(_matchup(at)), **dict(at.parse(Trials)))
    return _room(at, matchup_odds(at.caller, at.campaign.id, question))


@router.post(CAMPAIGN + "/battles")
def fight(at: AtCampaign) -> Response:
    at.require(Who.GM)
    new = NewBattle(**dict(_matchup(at)), **dict(at.parse(Staging)))
    return at.done(to=f"{at.campaign_url}/battles/{start_battle(at.caller, at.campaign.id, new).id}")


def _matchup(at: AtCampaign) -> Matchup:
    """The form keeps a typed-in force while a domain stands in its place, so only what applies is read."""
    sides, terms = at.parse(Sides), at.parse(BattleTerms)
    unused: dict[str, object] = {"attacker": {}} if sides.attacker_id else {}
    if sides.defender_id or sides.site_id:
        unused |= {"defender": {}, "wall": None}
    if sides.defender_id or sides.site_id or not at.text("wall"):
        unused["wall_damage"] = 0
    typed = at.parse(TypedForces, **unused)
    if sides.attacker_id:
        attacker = _detachment(at, sides.attacker_id)
    else:
        attacker = Assailant(troops=typed.attacker.typed_in(Side.ATTACKER), name=typed.attacker.name)
    if sides.defender_id:
        return Matchup(attacker=attacker, defender=Defender(domain_id=sides.defender_id), **dict(terms))
    if sides.site_id:
        return Matchup(attacker=attacker, defender=Defender(site_id=sides.site_id), first=terms.first)
    return Matchup(
        attacker=attacker,
        defender=Defender(troops=typed.defender.typed_in(Side.DEFENDER), name=typed.defender.name),
        wall=typed.wall,
        wall_damage=typed.wall_damage,
        first=terms.first,
    )


def _detachment(at: AtCampaign, domain_id: str) -> Assailant:
    # The fields are named after their domain, so that one domain's ticks never count for another.
    fields = f"from.{domain_id}"
    if march_id := _march_id(at.typed, domain_id):
        return Assailant(domain_id=domain_id, march_id=march_id)
    if at.typed.at(fields):
        chosen = at.parse(Detachment, fields)
        unit_ids, engines = tuple(chosen.unit_ids), chosen.engines_taken
    else:
        garrison = get_garrison(at.caller, at.campaign.id, domain_id)
        unit_ids, engines = tuple(unit.id for unit in garrison.free_units), tuple(garrison.free_engines)
    if not unit_ids:
        raise Mistakes({"attacker_id": "The attacker needs at least one unit."})
    return Assailant(domain_id=domain_id, unit_ids=unit_ids, engines=engines)


def _march_id(typed: Typed, domain_id: str | None) -> str | None:
    return parse(typed, ChosenMarch, f"from.{domain_id}").march_id if domain_id else None


def _room(at: AtCampaign, odds: BattleOdds | None = None) -> Response:
    # A refused form comes back at the address that it was opened at, which may name other sides.
    refusal = at.forms.refusal
    typed = refusal.typed if refusal and refusal.form == FORM else at.typed
    caller, here, sides = at.caller, at.campaign.id, parse(typed, Sides)
    home, march_id = sides.attacker_id, _march_id(typed, sides.attacker_id)
    return at.render(
        "battles/war_room.html",
        march=get_attacking_march(caller, home, march_id) if home and march_id else None,
        choices=war_choices(caller, here),
        kit=month_terms(caller, here).kit,
        attacker=get_garrison(caller, here, sides.attacker_id) if sides.attacker_id else None,
        defender=get_garrison(caller, here, sides.defender_id) if sides.defender_id else None,
        site=get_site(caller, here, sides.site_id) if sides.site_id else None,
        unfinished=unfinished_battles(caller, here) if at.gm else [],
        odds=odds,
        form_id=FORM,
        typed_in={side for side in Side if typed.at(f"{side}.units")},
    )
