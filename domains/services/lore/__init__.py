"""Pages of lore for domains, characters and whatever else a GM names."""
