"""Finds requirements that cannot both hold, and requirements stated twice."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reqlint.api import check, compare
    from reqlint.errors import ReqlintError
    from reqlint.model import Finding, Report
    from reqlint.settings import Settings
    from reqlint.workspace import Workspace

__version__ = "0.1.0"
__all__ = ["Finding", "Report", "ReqlintError", "Settings", "Workspace", "check", "compare"]

# Imported on first use, since every commit imports this module.
_HOMES = {
    "Finding": "model",
    "Report": "model",
    "ReqlintError": "errors",
    "Settings": "settings",
    "Workspace": "workspace",
    "check": "api",
    "compare": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'reqlint' has no attribute {name!r}")
    return getattr(import_module(f"reqlint.{_HOMES[name]}"), name)
