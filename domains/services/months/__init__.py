"""Closing a month, and its dice."""
