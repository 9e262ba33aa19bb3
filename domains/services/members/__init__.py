"""A campaign's GMs and players."""
