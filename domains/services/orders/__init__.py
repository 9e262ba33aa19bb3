"""The month's orders."""
