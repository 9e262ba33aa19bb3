"""A month's dice."""
