"""The gazette, the story so far, and what a player has missed."""
