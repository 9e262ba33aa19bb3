"""Closing many months in a row."""
