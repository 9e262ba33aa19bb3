"""How the words of other tools’ maps are read."""
