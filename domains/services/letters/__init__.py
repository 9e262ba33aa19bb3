"""Letters between domains."""
