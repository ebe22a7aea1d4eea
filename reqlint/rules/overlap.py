"""One requirement widens or narrows the other, or a later feature restates it.

Nothing is broken yet, but a change to one must be made to the other. Merge them, or declare one
as the child of the other.

Reported:
    The archive shall encrypt all stored documents.
    The archive shall encrypt all stored documents and images.

Not reported:
    The archive shall encrypt all stored documents.
    The archive shall compress all stored documents.
"""

from reqlint.entities.scope import are_parallel
from reqlint.model import Rule, Verdict
from reqlint.rules.pair import Opinion, Pair
from reqlint.rules.wording import differing_spans, pointing
from reqlint.settings import Thresholds
from reqlint.words import are_alike


def believe(pair: Pair, opinion: Opinion, thresholds: Thresholds) -> Verdict | None:
    if opinion.overlap + opinion.duplicate + opinion.mismatch < thresholds.overlap:
        return None
    if opinion.duplicate > opinion.overlap:
        return pointing(Rule.OVERLAP, pair, differing_spans(pair), "{} and {} say much the same")
    if _is_laid_out(pair):
        return None
    reason = "one widens or narrows the other: {} and {}"
    return pointing(Rule.OVERLAP, pair, differing_spans(pair), reason)


def _is_laid_out(pair: Pair) -> bool:
    """A rule and its special case, each under its own heading, are a document's structure."""
    first, second = pair.statements
    if first.context == second.context:
        return False
    edited = are_alike(*pair.stems)
    return are_parallel(first.context, second.context) or not edited


def restated(verdict: Verdict) -> Verdict:
    return verdict._replace(rule=Rule.OVERLAP, message="one feature restates another")
