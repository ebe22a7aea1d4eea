"""Two statements, with what the rules need to know about them."""

from functools import cached_property
from typing import NamedTuple

from reqlint.entities import overlap
from reqlint.entities.analysis import Analysis
from reqlint.entities.capability import only_adds_a_capability
from reqlint.entities.intervals import AmountComparison, Relation, compare_amounts, relation
from reqlint.entities.scope import Subject, conditions_of, subject_of
from reqlint.model import Statement
from reqlint.words import are_alike, content_stems


class Opinion(NamedTuple):
    """The verifier's probabilities."""

    contradiction: float
    mismatch: float
    duplicate: float
    overlap: float
    compatible: float

    @property
    def conflict(self) -> float:
        return self.contradiction + self.mismatch


class Pair:
    def __init__(
        self, statements: tuple[Statement, Statement], analyses: tuple[Analysis, Analysis]
    ) -> None:
        self.statements = statements
        self.first, self.second = analyses

    @cached_property
    def amounts(self) -> AmountComparison | None:
        return compare_amounts(self.first.quantities, self.second.quantities)

    @property
    def relation(self) -> Relation | None:
        return self.amounts.relation if self.amounts else None

    @property
    def amounts_clash(self) -> bool:
        return self.relation in (Relation.DISJOINT, Relation.OTHER_LIMIT)

    @property
    def can_mismatch(self) -> bool:
        sides = self.first, self.second
        has_number = any(side.quantities or any(map(str.isdigit, side.text)) for side in sides)
        return has_number or not self.same_strength

    @cached_property
    def same_claim(self) -> bool:
        return overlap.same_claim(self.first, self.second)

    @cached_property
    def _differing_amounts(self) -> int:
        mine, theirs = self.first.quantities, self.second.quantities
        unmatched = [
            sum(all(relation(one, other) is not Relation.EQUAL for other in others) for one in own)
            for own, others in ((mine, theirs), (theirs, mine))
        ]
        in_order = sum(
            relation(a, b) is not Relation.EQUAL for a, b in zip(mine, theirs, strict=False)
        )
        # Only a moved condition excuses the same amounts in another order.
        return max(*unmatched, in_order if self.first.claim == self.second.claim else 0)

    @property
    def same_amounts(self) -> bool:
        return self._differing_amounts == 0

    @property
    def one_amount_differs(self) -> bool:
        """With two, one may be the case and the other its value: 1 l in 3 min, 2 l in 6 min."""
        return self._differing_amounts == 1

    @property
    def same_polarity(self) -> bool:
        return self.first.modality.negated == self.second.modality.negated

    @property
    def same_strength(self) -> bool:
        return self.first.modality.strength is self.second.modality.strength

    @cached_property
    def subjects(self) -> set[Subject]:
        first, second = self.statements
        return {subject_of(self.first, first.context), subject_of(self.second, second.context)}

    @cached_property
    def one_scope(self) -> bool:
        """Whether the same words would surely mean the same in both places."""
        first, second = self.statements
        if Subject.FROM_CONTEXT in self.subjects:
            return (first.context, first.scope) == (second.context, second.scope)
        if Subject.PRODUCT in self.subjects and first.scope != second.scope:
            return False
        return conditions_of(first.context) == conditions_of(second.context)

    @property
    def both_add_a_capability(self) -> bool:
        """A product can support granting and support revoking."""
        return all(map(only_adds_a_capability, (self.first, self.second)))

    @cached_property
    def stems(self) -> list[frozenset[str]]:
        """Each side's content stems."""
        sides = self.first, self.second
        return [frozenset(word.stem for word in side.words if word.is_content) for side in sides]

    @property
    def same_words(self) -> bool:
        """In whatever order, but for numbers, which name other things in another order."""
        claims = self.first.claim, self.second.claim
        numbers = [[term for term in claim if term[0].isdigit()] for claim in claims]
        return sorted(claims[0]) == sorted(claims[1]) and numbers[0] == numbers[1]

    @property
    def titled_apart(self) -> bool:
        """Like titles differ by a word that the statements differ by: each has its own case."""
        titles = [content_stems(" ".join(each.context[-1:])) for each in self.statements]
        texts = self.stems
        named = (titles[0] ^ titles[1]) & (texts[0] ^ texts[1])
        sides = self.first, self.second
        one_excludes = sum(any(word.lower == "only" for word in side.words) for side in sides) == 1
        alike = are_alike(*titles) and are_alike(*texts)
        return bool(named) and alike and self.same_polarity and not one_excludes

    @property
    def provable(self) -> bool:
        return self.same_claim and self.one_scope
