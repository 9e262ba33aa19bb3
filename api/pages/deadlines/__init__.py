"""The clock and the schedule."""
