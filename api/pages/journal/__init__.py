"""Reports, history, events and downloads."""
