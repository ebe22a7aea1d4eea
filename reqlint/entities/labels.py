"""Numbers that name a thing, as in "valve 17" or "sensor_4", and do not measure it."""

from collections.abc import Sequence
from itertools import pairwise

from reqlint.entities.units import unit_named
from reqlint.words import Word, split, stem

MODALS = frozenset(("shall", "must", "should", "will", "may", "can"))
# After these a number is the value that is demanded: two statements may well differ on it.
VALUE_WORDS = frozenset(
    map(
        stem,
        """address algorithm approximately below beyond cipher class code default encoding equal
        exactly exceed exit first format http id last least level limit maximum minimum next number
        offset pid port priority protocol python rate return ssl standard status tls top use value
        version above mode age count delay depth error factor height interval length precision
        ratio revision score size speed threshold timeout weight width""".split(),
    )
)


def read_labels(words: Sequence[Word]) -> dict[int, str]:
    """For each word that is a label, the kind of thing that it names."""
    modal = next((at for at, word in enumerate(words) if word.lower in MODALS), 0)
    verb = next((at for at in range(modal, len(words)) if words[at].is_content), 0)
    blank = Word("", "", "", 0, 0)
    labels = {}
    for at, (previous, word) in enumerate(pairwise([blank, *words])):
        if word.lower.isalpha() or not any(map(str.isdigit, word.lower)):
            continue
        following = words[at + 1] if at + 1 < len(words) else blank
        after_noun = previous.is_content and previous.stem not in VALUE_WORDS and at - 1 != verb
        if at < modal:
            after_noun = after_noun or (at == 1 and previous.is_content)
        elif not previous.text[1:].islower() or (word.lower[0] == "0" and word.lower[1:]):
            after_noun = False  # SQLSTATE 53300, QoS 2 and 0644 are codes.
        if word.lower[0].isalpha():
            if at < modal or after_noun:
                labels[at] = "".join(filter(str.isalpha, word.lower))
        elif (
            after_noun
            and word.lower.isdigit()
            and not unit_named(following.text)
            and (at < modal or not following.is_content)
        ):
            labels[at] = previous.stem
    return labels


def template_of(text: str) -> str:
    """The statement with its labels blanked, which a numbered series has in common."""
    words = split(text)
    labels = read_labels(words)
    if not labels:
        return text
    return " ".join(
        f"<{labels[at]}>" if at in labels else word.text for at, word in enumerate(words)
    )
