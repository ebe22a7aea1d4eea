"""Finds requirements that cannot both hold, and requirements stated twice."""

__version__ = "0.1.0"
