"""What the adapter is trained on: whole specifications that the network under it has never seen.

python -m training.verifier.dense FOLDER   writes sheets of the pairs that need a blind reading
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from reqlint.model import Statement
from training import blind
from training.pairs import Example, written_anchors, written_pairs
from training.verifier.lessons import agreed, detector, labelled, neighbours, placeless

DENSE = "dense"
# Neighbours that the verifier thinks less likely than this to be compatible are read.
SUSPECT = 0.9
UNSUSPECTED_PER_PASS = 5000
EARLIER_PER_PASS = 6500


def unlabelled() -> Iterator[Example]:
    """Each product's neighbours: two anchors, or a partner and an anchor that is not its own."""
    partners: dict[str, dict[Statement, Example]] = defaultdict(dict)
    for example in written_pairs(DENSE):
        partners[example.source][example.partner] = example
    for product, anchors in written_anchors(DENSE).items():
        added = partners[product]
        own = {each.key for each in added.values()}
        alone = list(neighbours(product, list(map(placeless, anchors))))
        yield from alone
        for each in neighbours(product, list(map(placeless, [*anchors, *added]))):
            if (each.anchor in added) != (each.partner in added) and each.key not in own:
                yield each._replace(kind="stranger")


class DenseMaterial:
    def __init__(self, specs: Path | None) -> None:
        read, pool = blind.readings(), list(unlabelled())
        self.labelled = agreed(written_pairs(DENSE)) + [
            each._replace(label=read[each.key])
            for each in pool
            # Two anchors were written to agree, so any other reading of them is disputed.
            if each.key in read and (each.kind == "stranger" or read[each.key] == "N")
        ]
        self.unsuspected = [each for each in pool if each.key not in read]
        self.earlier = labelled(specs)

    def one_pass(self, shuffler: random.Random) -> list[Example]:
        examples = [
            *self.labelled,
            *shuffler.sample(self.unsuspected, UNSUSPECTED_PER_PASS),
            *shuffler.sample(self.earlier, EARLIER_PER_PASS),
        ]
        return shuffler.sample(examples, len(examples))


def deal(folder: Path) -> None:
    judge, pool = detector().phase_two, list(unlabelled())
    opinions = judge.opinions([judge.pair((each.anchor, each.partner)) for each in pool])
    suspects = (each for each, its in zip(pool, opinions, strict=True) if its.compatible < SUSPECT)
    blind.deal([*written_pairs(DENSE), *suspects], folder)


if __name__ == "__main__":
    deal(Path(sys.argv[1]))
