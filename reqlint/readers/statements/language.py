"""Tells English from other languages, which are listed but not judged."""

import re

_QUOTED = re.compile(r'"[^"]{0,200}"|「[^」]{0,200}」')
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1effμΩΔ]")
_LETTER = re.compile(r"[^\W\d_]")
# Frequent words of English, and of the larger languages in Latin script that English lacks.
_ENGLISH_WORDS = "the a an of to and or is are be for with that on by not it from at when if"
_FOREIGN_WORDS = (
    "der das und muss müssen soll sollen darf nicht werden wird eine einem einen einer den dem "
    "wenn le les doit doivent une des du être pas dans système la de el los las debe deben deberá "
    "una que del para sistema deve devem uma não il della essere che het een moet niet van ska "
    "skall skal och inte att musi się nie musí být phải harus yang täytyy için"
)
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


def is_english(statement: str) -> bool:
    """Quoted text does not count: an English requirement may cite a Japanese label."""
    unquoted = _QUOTED.sub("", statement)
    if not unquoted.isascii():
        letters = len(_LETTER.findall(unquoted))
        if len(_OTHER_SCRIPT.findall(unquoted)) > max(2, letters * 0.08):
            return False
    words = set(unquoted.lower().split())
    foreign = len(words & _FOREIGN)
    return foreign < 2 or foreign <= len(words & _ENGLISH)
