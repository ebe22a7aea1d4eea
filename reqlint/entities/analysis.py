"""Everything that Phase II reads from one sentence."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from reqlint.entities.labels import read_labels
from reqlint.entities.modality import Modality, Strength, read_modality
from reqlint.entities.quantities import Quantity, read_quantities
from reqlint.entities.tagger import Entity, Tagger, entities_of
from reqlint.model import Span
from reqlint.words import FILLERS, Word, split

AMOUNT = "#"
SUBORDINATING = frozenset(("whose", "which", "when", "if", "where", "while", "unless", "until"))
COMPARATIVE = re.compile(r"\w+er than|over|under|above|below|exceeding", re.I)
# "Keep the contents below -18 °C" demands a level, where "keep files over 1 MB" picks files.
HOLDING = frozenset(("keep", "maintain", "hold"))
LEVELS = frozenset(("degC", "degF", "kelvin", "bar", "kilopascal", "psi"))
# An option, a quoted mark and the A of "switch A" mean just what is written.
LITERAL = re.compile(r"(?<!\S)-[A-Za-z]\b|(?<=[ `'\"])[,;:.!?](?=[ `'\"])|(?<=[a-z] )A\b(?!-)")
DERIVED = re.compile(r"(er|or|ion|ant|ent|ance|ence|it(?=y|ie)|al|ive|ist|ism|ble)(?:y|ie)?s?$")


class Analysis(NamedTuple):
    text: str
    words: Sequence[Word]
    entities: Sequence[Entity]
    modality: Modality
    """A negation that a bound has taken in, as in "shall not exceed", is gone from it."""
    quantities: Sequence[Quantity]
    labels: frozenset[tuple[str, str]]
    """The kind and number of each numbered thing."""
    claim: tuple[str, ...]
    """The stems in order, without the modal verb and the amounts."""
    claim_by_clause: tuple[tuple[str, ...], ...]
    """The same with the conditions last, wherever they stood."""

    def span_of(self, entity: Entity) -> Span:
        return self.words[entity.first].start, self.words[entity.end - 1].end

    def quote(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def stems(self, *kinds: str) -> frozenset[str]:
        """The content stems inside entities of these kinds."""
        return frozenset(
            word.stem
            for entity in self.entities
            if entity.kind in kinds
            for word in self.words[entity.first : entity.end]
            if word.is_content
        )


def inside(offset: int, spans: Iterable[Span]) -> bool:
    return any(start <= offset < end for start, end in spans)


def analyse(text: str, tag: Tagger) -> Analysis:
    words = split(text)
    entities = entities_of(tag([word.text for word in words])) if words else []
    conditions = [
        (words[entity.first].start, words[entity.end - 1].end)
        for entity in entities
        if entity.kind == "Condition"
    ]
    labels = read_labels(words)
    modality = read_modality(text)
    quantities = [
        quantity._replace(selects=_selects(quantity, text, words, modality, conditions))
        for quantity in read_quantities(text)
        if not any(inside(words[at].start, [quantity.span]) for at in labels)
    ]
    modality, quantities = _negation_into_bound(modality, quantities)
    claim = _claim(text, words, modality, quantities)
    clauses = [[term for term in claim if not inside(term[0], conditions)]]
    clauses += [[term for term in claim if inside(term[0], [span])] for span in conditions]
    return Analysis(
        text,
        words,
        entities,
        modality,
        quantities,
        frozenset((kind, words[at].lower) for at, kind in labels.items()),
        tuple(stem for _, stem in claim),
        tuple(tuple(stem for _, stem in clause) for clause in clauses),
    )


def _selects(
    quantity: Quantity, text: str, words: Sequence[Word], modality: Modality, conditions: list[Span]
) -> bool:
    start = quantity.span[0]
    # A scenario has no modal verb: its demand starts at "then".
    modal_end = modality.spans[0][1] if modality.spans else text.find(" then ") + 1
    if start < modal_end:
        return not text[start:].lower().startswith(("at most", "at least", "no more", "up to"))
    if quantity.is_bound and inside(start, conditions):
        return True
    between = [word for word in words if modal_end <= word.start < start]
    if quantity.is_bound and any(word.lower in SUBORDINATING for word in between):
        return True
    content = [word for word in between if word.is_content]
    if len(content) < 2 or not quantity.is_bound:
        return False
    # "Reject files larger than 1 MB" and "orders of more than 10 items", but not "weigh over 1 kg".
    follows_noun = between[-1].is_content and bool(COMPARATIVE.match(text, start))
    if content[0].lower in HOLDING and quantity.unit in LEVELS:
        return False
    return follows_noun or (between[-1].lower in ("of", "with") and quantity.open_ended)


def _negation_into_bound(
    modality: Modality, quantities: list[Quantity]
) -> tuple[Modality, list[Quantity]]:
    demands = [quantity for quantity in quantities if not quantity.selects]
    if not modality.negated and modality.strength is Strength.PERMITS:
        # "May upload up to 5" binds as "shall not upload more than 5" does.
        capped = any(math.isinf(quantity.low) for quantity in demands)
        return modality._replace(strength=Strength.REQUIRES) if capped else modality, quantities
    forbids = modality.negated and modality.strength is not Strength.PERMITS
    if not (forbids and len(demands) == 1 and demands[0].is_bound):
        return modality, quantities
    flipped = [each.complement() if each is demands[0] else each for each in quantities]
    return modality._replace(negated=False), flipped


def _claim(
    text: str, words: Sequence[Word], modality: Modality, quantities: Sequence[Quantity]
) -> list[tuple[int, str]]:
    """Each term with its offset."""
    left_out = [*modality.spans, *(quantity.span for quantity in quantities)]
    amounts = {quantity.span[0] for quantity in quantities}
    for word, following in pairwise(words):
        # "Be able to" adds nothing to a claim, and "in under 2 s" is "within 2 s".
        if (word.lower, following.lower) == ("able", "to"):
            left_out.append((following.start, following.end))
        elif word.lower == "in" and following.start in amounts:
            left_out.append((word.start, word.end))
    literals = {found.start() for found in LITERAL.finditer(text)}
    terms = [
        (word.start, word.text if word.start in literals else _term(word))
        for word in words
        if (word.start in literals or word.lower not in FILLERS)
        and not inside(word.start, left_out)
    ]
    for quantity in quantities:
        terms += [(quantity.span[0], term) for term in (AMOUNT, *quantity.counted)]
    return sorted(terms)


def _term(word: Word) -> str:
    """A stem alone would take the organizer for the organization."""
    derived = DERIVED.search(word.lower.removesuffix("'s"), len(word.stem) - 1)
    return word.stem + (derived[1] if derived and derived.end(1) > len(word.stem) else "")
