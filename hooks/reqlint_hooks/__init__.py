"""The Git hook of reqlint."""
