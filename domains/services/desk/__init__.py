"""The desk: all that waits for a GM."""
