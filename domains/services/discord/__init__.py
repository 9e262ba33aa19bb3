"""What the Discord bot needs besides the services of the game."""
