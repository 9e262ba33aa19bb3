"""Stewards: plans that think."""
