"""Orders, the five focuses, unrest and the treasury."""
