"""Founding, correcting and reading domains."""
