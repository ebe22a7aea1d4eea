"""Cuts the stock vocabulary down to what English requirements use."""

import json
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

# The stock pieces come in order of frequency. Any other word still splits into these.
COMMONEST = 20_000
MARKERS = 4
KEPT_FROM_TEXTS = 8_000


def pruned(model: str, revision: str, texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """The smaller tokenizer, and the stock ID of each of its pieces."""
    source = Path(hf_hub_download(model, "tokenizer.json", revision=revision)).read_text("utf-8")
    stock, layout = Tokenizer.from_str(source), json.loads(source)
    stock.no_padding()
    pieces = layout["model"]["vocab"]
    letters = {
        at for at, (piece, _) in enumerate(pieces) if len(piece) == 1 and ord(piece) < 0x2300
    }
    used = {token for text in texts for token in stock.encode(text).ids if token >= COMMONEST}
    kept = sorted({*range(COMMONEST), *letters, *sorted(used)[:KEPT_FROM_TEXTS]})
    layout["model"]["vocab"] = [[pieces[at][0], round(pieces[at][1], 3)] for at in kept]
    # "[SEP]" typed in a requirement must split like any other word.
    for marker in layout["model"]["vocab"][:MARKERS]:
        marker[1] = -1000.0
    layout |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
    layout["normalizer"] = {"type": "NFKC"}
    return Tokenizer.from_str(json.dumps(layout)), kept
