"""Treaties between two domains: peace, alliance, tribute and fealty."""
