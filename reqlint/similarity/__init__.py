"""Phase I: which statements are worth comparing."""
