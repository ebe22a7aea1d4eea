"""Rebuilds the fixed IDF weights from the anchors: `python -m training.term_weights`."""

import json
import math
from collections import Counter

from reqlint.similarity.terms import WEIGHTS_FILE, terms_of
from training import tagger
from training.pairs import written_pairs

# A term that is rarer than this says more about our domains than about requirements.
RAREST = 5


def main() -> None:
    texts = {example.anchor.text for example in written_pairs()}
    texts |= {tagger.plain(line) for line in tagger.lines(held_out=False)}
    counts = Counter(term for text in texts for term in terms_of(text))

    def weight(count: int) -> float:
        return round(math.log(len(texts) / count), 2)

    terms = {term: weight(count) for term, count in sorted(counts.items()) if count > RAREST}
    table = {"unseen": weight(RAREST), "terms": terms}
    WEIGHTS_FILE.write_text(json.dumps(table, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
