"""The form for outcomes, and the GM's use of it on a domain."""
