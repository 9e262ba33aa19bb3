"""A map from a GM's file."""

import hashlib

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.imports.meanings import meanings
from domains.rules.realm.map.imports.vocabulary import Role, Word
from domains.services.core.server import Caller
from domains.services.map.imports.drafts import MapDraft, draft_of
from domains.services.map.imports.files import read_file
from domains.services.map.imports.making import campaign_vocabulary, make_map
from domains.services.map.imports.views import MapImportOptions, NewMap
from domains.services.map.imports.words import CampaignVocabulary, read_words
from domains.services.spreadsheets.findings import quoted
from domains.storage.queries.domains import name_key


def import_map(caller: Caller, campaign_id: str, data: bytes, options: MapImportOptions) -> NewMap:
    request = options, hashlib.sha256(data).hexdigest()
    made = make_map(
        caller, campaign_id, options, request, lambda vocabulary: drafted(data, options, vocabulary)
    )
    if options.preview:
        terrains = campaign_vocabulary(caller, campaign_id).terrains
        made.meanings = {role: list(meanings(Word("", role), terrains)) for role in Role}
    return made


def drafted(data: bytes, options: MapImportOptions, vocabulary: CampaignVocabulary) -> MapDraft:
    if unpaired := [each for each in options.word if "=" not in each]:
        raise Illegal(f"{quoted(unpaired[0])} needs an equals sign, as in moor=hills.")
    halves = (each.rsplit("=", 1) for each in options.word)
    said = {name_key(word.strip()): meant.strip() for word, meant in halves}
    contents = read_file(data, options.sheet)
    readings, words = read_words(contents, vocabulary, said)
    for word in sorted({word for word, meant in said.items() if meant} - {name_key(it.word) for it in words}):
        if not options.preview:
            raise Illegal(f"Nothing is imported. The file has no word {quoted(word)}.")
        contents.findings.remark("The file does not have these words", quoted(word))
    draft = draft_of(contents, readings, options.secret_sites)
    draft.words, draft.removes_left_over = words, options.remove_left_over
    return draft
