"""A person at a browser, whose every click and tap is counted by the page itself."""

from tests.support.browser import PHONE

_COUNT = """addEventListener("pointerdown", () => (sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1), true)"""  # noqa: E501
#: Past this many presses of Tab, a person would reach for the mouse.
MOST_TABS = 2


class Hand:
    """It opens one address, and from there has only the pointer and the keyboard."""

    def __init__(self, tab, address):
        self.tab, self._questions = tab, []
        tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.add_init_script(_COUNT)
        tab.on("dialog", lambda dialog: self._questions.append(dialog.message))
        tab.goto(address)

    @property
    def clicks(self):
        """Answering the browser's own question is a click too."""
        return self.tab.evaluate("Number(sessionStorage.clicks ?? 0)") + len(self._questions)

    def click(self, target, **where):
        (target.tap if self.tab.viewport_size == PHONE else target.click)(**where)

    def press(self, name):
        self.click(self.tab.get_by_role("button", name=name, exact=True))

    def follow(self, name):
        self.click(self.tab.get_by_role("link", name=name, exact=True))

    def type(self, label, text):
        field = self.tab.get_by_role("textbox", name=label, exact=True)
        field.wait_for()
        self.tab.wait_for_load_state()
        if not self._tab_to(field):
            self.click(field)
        self.tab.keyboard.type(text)

    def _tab_to(self, field):
        for presses in range(MOST_TABS + 1):
            if presses:
                self.tab.keyboard.press("Tab")
            if field.evaluate("(it) => it === document.activeElement"):
                return True
        return False

    def copy(self):
        self.press("Copy")
        self.tab.get_by_role("button", name="Copied").wait_for()
        return self.tab.evaluate("navigator.clipboard.readText()")
