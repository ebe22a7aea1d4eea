"""Tells English from other languages, which are listed but not judged."""

import re

_QUOTED = re.compile(r'"[^"]{0,200}"|「[^」]{0,200}」')
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1effμΩΔ]")
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    "the a an of to and or is are be for with that on by not it from at when if".split()
)
# Frequent words of the larger languages in Latin script that English text hardly has.
_FOREIGN = re.compile(
    r"\b(?:der|das|und|muss|müssen|soll|sollen|darf|nicht|werden|wird|eine[mnr]?|den|dem|wenn"
    r"|le|les|doit|doivent|une|des|du|être|pas|dans|système|la|de|el|los|las|debe|deben|deberá"
    r"|una|que|del|para|sistema|deve|devem|uma|não|il|della|essere|che|het|een|moet|niet|van"
    r"|ska|skall|skal|och|inte|att|musi|się|nie|musí|być|phải|harus|yang|täytyy|için)\b",
    re.IGNORECASE,
)


def is_english(statement: str) -> bool:
    """Quoted text does not count: an English requirement may cite a Japanese label."""
    words = _QUOTED.sub("", statement)
    if not words.isascii():
        letters = sum(map(len, _WORD.findall(words)))
        if len(_OTHER_SCRIPT.findall(words)) > max(2, letters * 0.08):
            return False
    foreign = len(_FOREIGN.findall(words))
    return foreign < 2 or foreign <= sum(word in _ENGLISH for word in words.lower().split())
