"""Clocks: the GMs wind them, and the players see those that are shown."""
