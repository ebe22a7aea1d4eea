"""A parser for each syntax. They know nothing about requirements."""
