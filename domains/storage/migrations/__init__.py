"""Alembic's scripts. ``python -m domains.storage.migrations "what it adds"`` drafts the next one.

Then ``python -m tests.upgrades.record_database`` records a database of the new format.
"""
