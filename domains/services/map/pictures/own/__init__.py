"""The GM's own picture of the map: its file, its grid, and what each member sees of it."""
