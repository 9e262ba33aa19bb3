"""All SQL, by feature."""
