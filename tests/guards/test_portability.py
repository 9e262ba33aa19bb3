"""What would break on Windows, or in a locale that is not UTF-8, found by reading the code."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UNIX_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty"}


def takes_the_locales_encoding(call):
    options = {each.arg for each in call.keywords}
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    if "encoding" in options:
        return False
    if name == "open":
        # Pages and the parts of a zip are opened too, but by a path and not by a mode.
        bare = isinstance(call.func, ast.Name)
        modes = [*call.args[bare:][:1], *(each.value for each in call.keywords if each.arg == "mode")]
        mode = getattr(modes[0], "value", None) if modes else "r"
        return mode in ("r", "w", "a", "x", "r+", "w+") and len(call.args) <= 1 + bare
    if name in ("run", "Popen", "check_output"):
        # A Discord command is run too, and its text is words where a subprocess's is a switch.
        switches = (each.value for each in call.keywords if each.arg in ("text", "universal_newlines"))
        return any(not isinstance(getattr(each, "value", None), str) for each in switches)
    return len(call.args) == {"read_text": 0, "write_text": 1, "TextIOWrapper": 1}.get(name)


def needs_unix(statement):
    if isinstance(statement, ast.Import):
        return any(each.name in UNIX_MODULES for each in statement.names)
    return isinstance(statement, ast.ImportFrom) and statement.module in UNIX_MODULES


def faults(code):
    """The lines that depend on the locale, or that keep the module from loading on Windows."""
    tree = ast.parse(code)
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [
        node.lineno for node in (*filter(takes_the_locales_encoding, calls), *filter(needs_unix, tree.body))
    ]


@pytest.mark.parametrize("package", ["api", "domains", "jobs", "seeds", "tests"])
def test_no_file_depends_on_the_locale_or_loads_only_on_unix(package):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    assert [f"{file}:{line}" for file in files for line in faults(file.read_bytes())] == []


@pytest.mark.parametrize(
    "code",
    [
        "open(name)",
        "file.open('w')",
        "file.open(mode='a')",
        "file.read_text()",
        "file.write_text(words)",
        "subprocess.run(command, text=True)",
        "import resource",
        "from fcntl import flock",
    ],
)
def test_the_guard_sees_each_kind_of_fault(code):
    assert faults(code) == [1]
