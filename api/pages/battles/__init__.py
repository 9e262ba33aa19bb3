"""Battles and the war room."""
