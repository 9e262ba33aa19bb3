"""Petitions: what a player asks of the GMs, and their answer."""
