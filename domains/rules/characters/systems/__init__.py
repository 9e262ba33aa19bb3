"""One module or folder for each game system."""
