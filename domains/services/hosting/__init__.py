"""The worker, and the server's health."""
