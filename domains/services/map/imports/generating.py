"""A map from a seed, or a blank one to paint."""

import secrets

from domains.rules.base.refusal import row
from domains.rules.realm.map.generator.making import generated
from domains.rules.realm.map.grid import Grid
from domains.services.core.server import Caller
from domains.services.map.imports.contents import Format
from domains.services.map.imports.drafts import MapDraft
from domains.services.map.imports.making import make_map
from domains.services.map.imports.views import BlankMap, GeneratedMap, NewMap, Trial
from domains.services.map.imports.words import CampaignVocabulary


def begin_map(caller: Caller, campaign_id: str, new: GeneratedMap | BlankMap, trial: Trial) -> NewMap:
    def drafting(vocabulary: CampaignVocabulary) -> MapDraft:
        if isinstance(new, GeneratedMap):
            return generated_draft(new)
        terrain = row({each.name: each for each in vocabulary.terrains}, new.terrain.lower(), "terrain")
        return MapDraft(Format.BLANK, Grid.filled(new.columns, new.rows, terrain, new.orientation))

    return make_map(caller, campaign_id, trial, new, drafting)


def fresh_seed() -> str:
    """Whoever has the seed has the map, so it is too long to guess."""
    return secrets.token_hex(5)


def generated_draft(new: GeneratedMap) -> MapDraft:
    seed = new.seed or fresh_seed()
    grid = generated(seed, new.columns, new.rows, new.shape, new.climate)
    return MapDraft(Format.GENERATED, grid, generated=new.model_copy(update={"seed": seed}))
