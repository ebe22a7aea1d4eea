"""What the rules say about themselves."""

from importlib import import_module

from reqlint.model import Rule


def description(rule: Rule) -> str:
    """Its first line is a summary."""
    return import_module(f"reqlint.rules.{rule.name.lower()}").__doc__ or ""
