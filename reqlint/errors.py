class ReqlintError(Exception):
    """The check could not run. The message is one line, with the cause and the remedy."""
