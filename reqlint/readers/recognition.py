"""Guesses, without parsing it, whether a broken file holds requirements."""

import re

from reqlint.readers.selection import YAML_SUFFIXES, matches
from reqlint.readers.statements.context import path_announces_requirements
from reqlint.readers.statements.identifiers import ID_PATTERN, is_id, names_requirement
from reqlint.readers.statements.modals import has_modal, is_formal
from reqlint.settings import ReadSettings

_KEY = r"^[ \t-]{0,80}[{\"']?"
_STYLE_KEY = re.compile(
    r"^(?:normative: |type: requirement\b|\[REQUIREMENT\])|\bname: statement\b", re.MULTILINE
)
_REQUIREMENTS_KEY = re.compile(_KEY + r"[\w-]{0,40}requirements[\"']?:", re.I | re.M)
_TEXT_KEY = re.compile(r"\b(?:text|statement|description|requirement)[\"']?:", re.IGNORECASE)
_ID_KEY = re.compile(rf"(?:\b(?i:u?id)[\"']?: *[\"']?|{_KEY})({ID_PATTERN})", re.MULTILINE)
_ID_LINE = re.compile(rf"^[ \t#*|>`\[-]{{0,20}}({ID_PATTERN})", re.MULTILINE)
_OTHER_FORMAT = re.compile(r"^(?:apiVersion|openapi|swagger|asyncapi|jobs):", re.MULTILINE)


def looks_like_requirements(path: str, sample: str, settings: ReadSettings) -> bool:
    if _STYLE_KEY.search(sample):
        return True
    announced = path_announces_requirements(path)
    if not path.lower().endswith(YAML_SUFFIXES):
        return announced or is_formal(sample) or _has_items(_ID_LINE, sample)
    if any(shape.files and matches(path, shape.files) for shape in settings.yaml):
        return True
    if is_other_format(sample):
        return False
    if announced or _REQUIREMENTS_KEY.search(sample):
        return bool(_TEXT_KEY.search(sample)) or is_formal(sample) or _has_items(_ID_KEY, sample)
    return _has_items(_ID_KEY, sample) or bool(_TEXT_KEY.search(sample) and " shall " in sample)


def is_other_format(source: str) -> bool:
    """Whether YAML is a manifest, an API description or a workflow."""
    return bool(_OTHER_FORMAT.search(source)) and "\nrequirements:" not in f"\n{source}"


def _has_items(pattern: re.Pattern[str], sample: str) -> bool:
    ids = list(filter(is_id, pattern.findall(sample)))
    return any(map(names_requirement, ids)) or (bool(ids) and has_modal(sample))
