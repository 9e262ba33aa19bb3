"""A map from a seed. All of it is reckoned in whole numbers, so no machine or library release changes it."""
