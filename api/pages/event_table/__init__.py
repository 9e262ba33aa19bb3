"""The campaign's event table, for its GMs."""
