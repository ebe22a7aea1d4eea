"""The output formats, a module each."""
