"""How the domains that the GMs play act by themselves."""
