"""What a battle does to the domains in it."""
