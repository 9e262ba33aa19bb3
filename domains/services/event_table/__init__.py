"""The table from which a campaign draws its events."""
