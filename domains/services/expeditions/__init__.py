"""Expeditions: what a party did at the table, put on the map and in the books."""
