"""Whether two statements speak of one thing."""

import re

from reqlint.entities.analysis import Analysis

TOPIC = ("Actor", "Action", "Object", "Property", "Condition")


def topic(analysis: Analysis) -> frozenset[str]:
    return analysis.stems(*TOPIC)


def overlap(first: Analysis, second: Analysis) -> float:
    """The share of the smaller statement's entity words that the other has too."""
    mine, theirs = topic(first), topic(second)
    return len(mine & theirs) / max(1, min(len(mine), len(theirs)))


def same_claim(first: Analysis, second: Analysis) -> bool:
    """They say the same of the same things, apart from modal verbs and amounts."""
    return first.claim == second.claim or first.claim_by_clause == second.claim_by_clause


def name_other_things(first: Analysis, second: Analysis) -> bool:
    """Valve 1 and valve 2; or CmdSplitter and CmdRouter as the one that acts."""
    mine, theirs = first.labels - second.labels, second.labels - first.labels
    if {kind for kind, _ in mine} & {kind for kind, _ in theirs}:
        return True
    actors = _coded_actor(first), _coded_actor(second)
    return all(actors) and not (
        actors[0] in _letters(second.text) or actors[1] in _letters(first.text)
    )


def _coded_actor(analysis: Analysis) -> str:
    """The name of the first actor if it is an identifier, since those have no synonyms."""
    actor = next((entity for entity in analysis.entities if entity.kind == "Actor"), None)
    words = analysis.words[actor.first : actor.end] if actor else []
    names = [word.text for word in words if re.search(r"[a-z]{2}[A-Z][a-z]|\w_\w", word.text)]
    return _letters(names[-1].rpartition(":")[2]).removesuffix("s") if names else ""


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
