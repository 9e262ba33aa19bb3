"""The GMs' desk. ``listing`` has the list, and the others have a card for each kind of thing on it."""
