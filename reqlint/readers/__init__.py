"""Text in, requirements out. Nothing here does I/O."""
