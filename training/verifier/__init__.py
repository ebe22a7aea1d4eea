"""Builds the verifier."""
