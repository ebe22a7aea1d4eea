"""Builds the models that reqlint ships."""
