"""A module for each rule."""
