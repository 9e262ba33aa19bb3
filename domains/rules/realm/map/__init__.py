"""The map: hexes, terrain, fog and lands."""
