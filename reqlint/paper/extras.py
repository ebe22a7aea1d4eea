"""Imports the libraries that the default install leaves out."""

from importlib import import_module
from typing import Any

from reqlint.errors import ReqlintError


def from_extra(module: str, extra: str = "paper") -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise ReqlintError(
            f"this needs reqlint's extra '{extra}' ({first_line(error)}); in a clone of reqlint,"
            f' run: pip install ".[{extra}]"'
        ) from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
