"""The tests that run only with ``--slow``, as ``.ci/run`` gives it. The others take a few minutes."""

from fnmatch import fnmatchcase

#: Patterns of files within ``tests``.
SLOW_FILES = (
    # They start processes, or a bot.
    *("faults/*", "hosting/*", "limits/*", "backups/*", "discord/*", "*/test_commands*"),
    "deadlines/test_scheduler.py",
    # They walk every route, or every old format.
    *("guards/*roles.py", "guards/test_secrets*", "guards/*_by_difference.py", "guards/test_stale_forms.py"),
    *("guards/test_query_counts.py", "guards/test_search_finds_all.py", "upgrades/*"),
    # They play at random, or check a figure by brute force.
    *("campaigns/test_api_random_play.py", "undo/test_api_properties.py", "undo/test_api_words.py"),
    *("outcomes/test_api_exactly_once.py", "forecast/test_rules_adviser.py", "forecast/test_rules_risk.py"),
    "stewards/test_rules_fortunes.py",
    # They draw pages and pictures.
    *("*/test_pages*", "map/pictures/*"),
)


def is_slow(file):
    return any(fnmatchcase(file, pattern) for pattern in SLOW_FILES)
