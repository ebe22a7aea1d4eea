"""What a user would write instead of reqlint: `baseline.py STATEMENTS.json`."""

import json
import sys
from pathlib import Path

from sentence_transformers import SentenceTransformer, util

if __name__ == "__main__":
    sentences = json.loads(Path(sys.argv[1]).read_bytes())
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    for score, first, second in util.paraphrase_mining(model, sentences, top_k=5):
        if score >= 0.75:
            print(f"{score:.2f}", first, second)
