"""The order in which the rules speak. A pair gets the first verdict."""

from reqlint.entities.intervals import Relation
from reqlint.entities.overlap import name_other_things, overlap
from reqlint.model import Verdict
from reqlint.rules import contradiction, duplicate, mismatch, possible_contradiction
from reqlint.rules import overlap as overlap_rule
from reqlint.rules.pair import Opinion, Pair
from reqlint.settings import Thresholds

# Few shared entities must be made up for by similarity, and the reverse.
OVERLAP_WEIGHT = 0.3
ONE_TOPIC = 0.35
# Two capabilities, or two cases, can clash in their details, but never surely enough for an error.
SIBLINGS_CLASH = 0.65


def proof(pair: Pair) -> Verdict | None:
    for rule in (contradiction, mismatch, duplicate):
        verdict: Verdict | None = rule.prove(pair)
        if verdict:
            return verdict._replace(proved=True)
    return None


def plainly_compatible(pair: Pair) -> bool:
    """They speak of different things, or make one demand that both amounts fit."""
    if name_other_things(pair.first, pair.second):
        return True
    if not (pair.same_claim and pair.same_polarity):
        return False
    in_two_scopes = pair.same_amounts and not pair.one_scope
    return in_two_scopes or pair.relation in (Relation.SATISFIABLE, Relation.OTHER_CASES)


def worth_asking(pair: Pair, similarity: float) -> bool:
    closeness = similarity + OVERLAP_WEIGHT * overlap(pair.first, pair.second)
    return closeness >= ONE_TOPIC and not plainly_compatible(pair)


def belief(pair: Pair, opinion: Opinion, thresholds: Thresholds) -> Verdict | None:
    if opinion.compatible < 1:
        opinion = _tempered(pair, opinion)
    for rule in (mismatch, contradiction, duplicate, possible_contradiction, overlap_rule):
        verdict: Verdict | None = rule.believe(pair, opinion, thresholds)
        if verdict:
            return verdict
    return None


def _tempered(pair: Pair, opinion: Opinion) -> Opinion:
    if pair.same_words and pair.same_amounts and pair.same_polarity and pair.same_strength:
        opinion = opinion._replace(mismatch=0.0, duplicate=opinion.duplicate + opinion.mismatch)
    elif not pair.can_mismatch:
        opinion = opinion._replace(mismatch=0.0, overlap=opinion.overlap + opinion.mismatch)
    if not pair.amounts_clash and (pair.both_add_a_capability or pair.titled_apart):
        opinion = opinion._replace(contradiction=opinion.contradiction * SIBLINGS_CLASH)
    return opinion
