"""The words that a finding points at."""

from collections.abc import Sequence

from reqlint.entities.analysis import Analysis, inside
from reqlint.model import Rule, Span, Verdict
from reqlint.rules.pair import Pair
from reqlint.words import Word

QUOTE_WORDS = 10
SHORT_ENTITY = 4
LEAD_WORDS = 3
# Function words that carry a demand all the same.
TELLING = frozenset("not never no only without before after all any every unless cannot".split())


def pointing(rule: Rule, pair: Pair, spans: tuple[Span, Span], pattern: str) -> Verdict:
    """A verdict that marks a span of each side and quotes both in its reason."""
    quotes = (f'"{pair.first.quote(spans[0])}"', f'"{pair.second.quote(spans[1])}"')
    return Verdict(rule, pattern.format(*quotes), ((spans[0],), (spans[1],)))


def amount_spans(pair: Pair) -> tuple[Span, Span]:
    assert pair.amounts

    def span(analysis: Analysis, amount: Span) -> Span:
        """A bound that took in a negation is quoted with it: "not exceed 5"."""
        negations = [
            word.start
            for word in analysis.words
            if word.lower in ("not", "never", "no", "cannot")
            and inside(word.start, analysis.modality.spans)
        ]
        taken_in = negations and not analysis.modality.negated
        return min(amount[0], *negations) if taken_in else amount[0], amount[1]

    return span(pair.first, pair.amounts.first.span), span(pair.second, pair.amounts.second.span)


def modal_spans(pair: Pair) -> tuple[Span, Span]:
    """Each side's modal verb with its negation, and the verb that it governs."""

    def span(analysis: Analysis) -> Span:
        spans = analysis.modality.spans
        if not spans:
            return _joined(_demand(analysis))
        end = max(end for _, end in spans)
        verb = next(
            (word for word in analysis.words if word.start >= end and word.is_content), None
        )
        return min(start for start, _ in spans), verb.end if verb else end

    return span(pair.first), span(pair.second)


def differing_spans(pair: Pair) -> tuple[Span, Span]:
    """In each side, the stretch that holds most of what the other does not say."""
    mine, theirs = _own_words(pair.first, pair.second), _own_words(pair.second, pair.first)
    if not (mine and theirs):
        mine, theirs = mine or _demand(pair.first), theirs or _demand(pair.second)
        if not pair.same_polarity:
            return modal_spans(pair)
    return _joined(mine), _joined(theirs)


def _demand(analysis: Analysis) -> Sequence[Word]:
    """The opening words of what is demanded."""
    spans = analysis.modality.spans
    words = [word for word in analysis.words if not spans or word.start >= spans[0][0]]
    return _trimmed(words[:QUOTE_WORDS]) or analysis.words


def _own_words(analysis: Analysis, other: Analysis) -> Sequence[Word]:
    said = {word.stem for word in other.words}
    conditions = [analysis.span_of(each) for each in analysis.entities if each.kind == "Condition"]
    modal = analysis.modality.spans[0][0] if analysis.modality.spans else 0

    def weight(word: Word) -> float:
        if word.stem in said or not (word.is_content or word.lower in TELLING):
            return 0
        aside = word.start < modal or inside(word.start, conditions)
        return (3 if word.lower in TELLING else 1) * (0.2 if aside else 1)

    weights = [weight(word) for word in analysis.words]
    starts = [at for at, own in enumerate(weights) if own]
    if not starts:
        return []
    # Of two equal stretches the earlier holds the verb.
    first = max(
        starts, key=lambda at: sum(weights[at : at + QUOTE_WORDS]) + 2 * weights[at] - at / 8
    )
    last = max(at for at in starts if at < first + QUOTE_WORDS)
    verb = next((at for at in starts if analysis.words[at].start > modal), first)
    if first - LEAD_WORDS <= verb < first:
        first = verb
    return _rounded_off(analysis, _whole_phrases(analysis, first, last + 1))


def _rounded_off(analysis: Analysis, words: Sequence[Word]) -> Sequence[Word]:
    """Ending neither in an open bracket nor, if a content word is near, on "the" or "only"."""
    texts = [word.text for word in words]
    if texts[1:].count("(") > texts.count(")"):
        return words[: texts.index("(", 1)]
    after = [word for word in analysis.words if word.start > words[-1].start][:2]
    return words if words[-1].is_content else [*words, *_trimmed(after)]


def _whole_phrases(analysis: Analysis, first: int, end: int) -> Sequence[Word]:
    """Widened so as not to cut a short entity in two, nor a verb from its negation."""
    for entity in analysis.entities:
        if entity.end - entity.first <= SHORT_ENTITY:
            first = entity.first if entity.first < first < entity.end else first
            end = entity.end if entity.first < end < entity.end else end
    before = [word.lower for word in analysis.words[max(0, first - 2) : first]]
    if before[-1:] in (["not"], ["never"]):
        first -= 1
    elif before in (["not", "be"], ["never", "be"]):
        first -= 2
    return analysis.words[first:end]


def _trimmed(words: Sequence[Word]) -> Sequence[Word]:
    last = max((at for at, word in enumerate(words) if word.is_content), default=-1)
    return words[: last + 1]


def _joined(words: Sequence[Word]) -> Span:
    return (words[0].start, words[-1].end) if words else (0, 0)
