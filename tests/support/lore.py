"""Writing and reading lore, and searching, through the API."""

import re


def add_page(table, name, **fields):
    """The new page's id."""
    return table.gm.post(f"{table.path}/lore", {"name": name, **fields})["id"]


def write(table, by, page_id, text, readers="public", **options):
    return by.put(f"{table.path}/lore/{page_id}/texts/{readers}", {"text": text}, **options)


def page(table, by, page_id, **options):
    return by.get(f"{table.path}/lore/{page_id}", **options)


def links(table, by, page_id):
    """Where each link of the public text leads, by its words."""
    found = re.findall(r'<a href="[^"]*/lore/(\w+)[^>]*>([^<]*)', page(table, by, page_id)["public"]["html"])
    return {words: target for target, words in found}


def backlinks(table, by, page_id):
    return [each["name"] for each in page(table, by, page_id)["backlinks"]]


def found(table, by, words, **asked):
    """Each group's snippets, with the matches between asterisks."""
    groups = by.get(f"{table.path}/search", params={"q": words, **asked})["groups"]
    return {group["among"]: [_marked(hit["snippet"]) for hit in group["items"]] for group in groups}


def _marked(pieces):
    return "".join(f"*{each['text']}*" if each["match"] else each["text"] for each in pieces)
