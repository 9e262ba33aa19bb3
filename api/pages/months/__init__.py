"""Closing a month, and checking its dice."""
