"""Somebody who uses the pages without a browser: they follow links and send the forms that they find."""

from html.parser import HTMLParser
from urllib.parse import urljoin

from domains.services.accounts.links import invite


class Screen(HTMLParser):
    def __init__(self, reader, reply):
        super().__init__()
        self.reader, self.reply = reader, reply
        self.status, self.path, self.html = reply.status_code, reply.url.path, reply.text
        self.forms, self.links, self._words = [], [], []
        self._open = {}
        self._templates = 0
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._templates += tag == "template"
        if self._templates:
            return
        if tag not in ("a", "b", "code", "time"):
            self._words.append(" ")
        if tag == "form":
            self.forms.append({"action": given.get("action"), "fields": [], "buttons": []})
        elif tag == "a":
            self.links.append(self._open.setdefault(tag, [given["href"], ""]))
        elif tag == "button" and "form" in self._open:
            self.forms[-1]["buttons"].append(self._open.setdefault(tag, [given, ""]))
        elif tag in ("textarea", "select") and "form" in self._open:
            self._open[tag] = [given["name"], "" if tag == "textarea" else None]
            self.forms[-1]["fields"].append(self._open[tag])
        elif tag == "option" and "select" in self._open:
            if self._open["select"][1] is None or "selected" in given:
                self._open["select"][1] = given["value"]
        elif (
            tag == "input"
            and "name" in given
            and "form" in self._open
            and "form" not in given
            and (given.get("type") not in ("checkbox", "radio") or "checked" in given)
        ):
            self.forms[-1]["fields"].append([given["name"], given.get("value") or ""])
        if tag == "form":
            self._open[tag] = True

    def handle_endtag(self, tag):
        self._templates -= tag == "template"
        if not self._templates:
            self._open.pop(tag, None)

    def handle_data(self, data):
        if not self._templates:
            self._words.append(data)
            for tag in {"a", "button", "textarea"} & set(self._open):
                self._open[tag][1] += data.removeprefix("\n")

    def value(self, name):
        """What the page's last control of this name holds."""
        return [value for form in self.forms for key, value in form["fields"] if key == name][-1]

    def follow(self, label):
        href = next(href for href, text in self.links if text.strip() == label)
        return self.reader.open(urljoin(self.path, href))

    def submit(self, label, typed=None, files=None):
        """Send the first form that has this button, with ``typed`` in place of what its fields held."""
        found = [
            (form, button) for form in self.forms for button, text in form["buttons"] if text.strip() == label
        ]
        assert found, f"No button says {label!r}: {self.text}"
        form, button = found[0]
        fields = {}
        for name, value in form["fields"]:
            fields.setdefault(name, []).append(value)
        if "name" in button:
            fields[button["name"]] = button["value"]
        action = button.get("formaction", form["action"] or self.path)
        return self.reader.send("POST", action, data=fields | (typed or {}), files=files)


class Reader:
    def __init__(self, web, base_url="http://margrave.test"):
        self.web, self.client = web, web.browser(base_url)

    def send(self, method, path, **options):
        return Screen(self, self.web.send(self.client, method, path, follow_redirects=True, **options))

    def open(self, path, expect=200):
        screen = self.send("GET", path)
        assert screen.status == expect, (screen.status, screen.text)
        return screen

    def join(self, table, member):
        self.open(invitation(table, member)).submit("Join the campaign")
        return self


def invitation(table, member):
    return invite(table.web.server.operator(), table.id, member.id).path
