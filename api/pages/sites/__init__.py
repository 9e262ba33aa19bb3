"""Sites, and the founding of holds."""
