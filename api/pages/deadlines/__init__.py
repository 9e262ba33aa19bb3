"""The deadline and the schedule."""
