"""What the default detector's judgement of a pair rests on, for `reqlint explain`."""

from reqlint.detectors.judge import Judge, Statements
from reqlint.entities.analysis import Analysis
from reqlint.entities.intervals import Relation
from reqlint.entities.overlap import overlap, topic
from reqlint.rules import judging
from reqlint.rules.wording import amount_spans

RELATIONS = {
    Relation.DISJOINT: "have no value in common",
    Relation.OTHER_LIMIT: "are different limits",
    Relation.OTHER_CASES: "pick different cases",
    Relation.SATISFIABLE: "can both be met",
    Relation.EQUAL: "are equal",
}


def evidence_lines(
    judge: Judge, statements: Statements, similarity: float
) -> list[tuple[str, str]]:
    pair = judge.pair(statements)
    shared = topic(pair.first) & topic(pair.second)
    words = dict.fromkeys(word.lower for word in pair.first.words if word.stem in shared)
    lines = [
        ("similarity", f"{similarity:.2f}"),
        ("first", _entities(pair.first)),
        ("second", _entities(pair.second)),
        (
            "entity overlap",
            f"{overlap(pair.first, pair.second):.2f} ({', '.join(words) or 'none'})",
        ),
    ]
    if amounts := pair.amounts:
        first, second = amount_spans(pair)
        quotes = pair.first.quote(first), pair.second.quote(second)
        lines.append(("amounts", f'"{quotes[0]}" and "{quotes[1]}" {RELATIONS[amounts.relation]}'))
    if judging.proof(pair):
        return [*lines, ("decided by", "proof from the entities, amounts and modal verbs")]
    if not judging.worth_asking(pair, similarity):
        return [*lines, ("decided by", "the entities: they speak of different things or cases")]
    opinion = judge.opinions([pair])[0]._asdict()
    odds = ", ".join(f"{name} {chance:.2f}" for name, chance in opinion.items())
    return [*lines, ("decided by", f"the verifier: {odds}")]


def _entities(analysis: Analysis) -> str:
    modality = analysis.modality
    stance = modality.strength.name.lower() + (" that not" if modality.negated else "")
    named = (
        f'{each.kind} "{analysis.quote(analysis.span_of(each))}"' for each in analysis.entities
    )
    return "; ".join([stance, *named])
