"""The stances of the GMs' domains, and the marches that they draw. Only GMs learn of either."""
