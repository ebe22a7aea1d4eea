"""What a verdict on two statements means for two requirements, given how they are related."""

from reqlint.entities.scope import are_parallel, points_outside
from reqlint.model import Requirement, Rule, Verdict
from reqlint.rules import overlap, possible_contradiction

CLASHING = (Rule.CONTRADICTION, Rule.MISMATCH)
AGREEING = (Rule.DUPLICATE, Rule.OVERLAP, Rule.MISMATCH)


def adjusted(verdict: Verdict, first: Requirement, second: Requirement) -> Verdict | None:
    one_item = first.item_line and (first.path, first.item_line) == (second.path, second.item_line)
    if one_item and not verdict.proved:
        return None  # Its author read them together: they are a rule and its exception.
    if verdict.proved and _mean_other_things(first, second):
        return None if verdict.rule in AGREEING else possible_contradiction.doubted(verdict)
    if verdict.proved and verdict.rule is Rule.DUPLICATE and _serve_two_stories(first, second):
        return None
    if verdict.stricter is not None:
        stricter, looser = (second, first) if verdict.stricter else (first, second)
        if refines(looser, stricter):
            return verdict  # A child may tighten its parent, never loosen it.
    if verdict.rule in AGREEING and (one_item or refines(first, second) or refines(second, first)):
        return None
    if verdict.rule in (Rule.DUPLICATE, Rule.OVERLAP) and (first.illustrates or second.illustrates):
        return None
    if verdict.rule is Rule.DUPLICATE and first.feature != second.feature:
        return overlap.restated(verdict)
    if verdict.rule is Rule.DUPLICATE and _mean_other_things(first, second):
        return verdict._replace(rule=Rule.OVERLAP, message="two passages say much the same")
    if not verdict.proved and _lean_on_their_items(first, second):
        return possible_contradiction.doubted(verdict) if verdict.rule in CLASHING else None
    return verdict


def _lean_on_their_items(first: Requirement, second: Requirement) -> bool:
    """The verifier did not see the sentences that came before them, or the case they play out."""
    return _continue_two_items(first, second) or (first.illustrates and second.illustrates)


def _continue_two_items(first: Requirement, second: Requirement) -> bool:
    return first.follows and second.follows and first.context != second.context


def _mean_other_things(first: Requirement, second: Requirement) -> bool:
    """Whether the same words take their meaning from two different passages."""
    if _continue_two_items(first, second):
        return True
    if first.context == second.context or first.id or second.id:
        return False
    return points_outside(first.text) or are_parallel(first.context, second.context)


def _serve_two_stories(first: Requirement, second: Requirement) -> bool:
    """Acceptance criteria, whose IDs are only positions, are repeated for each story in need."""
    criteria = first.namespace is second.namespace is None and first.id and second.id
    return bool(criteria) and first.path == second.path and first.context != second.context


def refines(child: Requirement, parent: Requirement) -> bool:
    return parent.id in child.parents and parent.feature == child.feature
