"""A module for each style of writing requirements."""
