"""Building: projects, their timeline, and the catalogue."""
