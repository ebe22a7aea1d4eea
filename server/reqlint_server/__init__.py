"""The reqlint language server."""
