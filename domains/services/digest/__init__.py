"""The digest: how the domains fared over one close or many."""
