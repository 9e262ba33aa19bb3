"""Fighting battles, their odds and their reports."""
