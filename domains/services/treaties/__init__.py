"""Treaties between domains."""
