from tests.history.projects import project

__all__ = ["project"]
