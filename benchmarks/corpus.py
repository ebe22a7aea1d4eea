"""The repository that a benchmark runs in."""

import random
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from reqlint.words import FUNCTION_WORDS
from training.pairs import written_anchors

PER_FILE = 50
KEPT_WORDS = 150
WORD = re.compile("[A-Za-z]{3,}")


def git(root: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def copy_folders(folders: Sequence[Path], root: Path) -> None:
    for folder in folders:
        for file in filter(Path.is_file, folder.rglob("*")):
            if ".git" not in file.relative_to(folder).parts:
                copy = root / folder.resolve().name / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)


def generate(size: int, root: Path) -> None:
    sentences = enumerate(islice(_distinct_sentences(), size), 1)
    (root / "specs").mkdir(parents=True)
    while rows := list(islice(sentences, PER_FILE)):
        items = "".join(f"- **REQ-{number}**: {text}\n" for number, text in rows)
        (root / "specs" / f"part-{rows[0][0]}.md").write_text(items, "utf-8")


def _distinct_sentences() -> Iterator[str]:
    """Our own anchors, over and over, each round with its rarer words swapped among themselves.

    A round keeps the look-alike siblings of a real product, and is no copy of another round.
    """
    anchors = (anchor.text for domain in written_anchors().values() for anchor in domain)
    texts = [text for text in anchors if re.search(r"(?i)\b(?:shall|must)\b[^.]*\.?$", text)]
    counts = Counter(word for text in texts for word in WORD.findall(text))
    alike = defaultdict(list)
    for word, _ in counts.most_common()[KEPT_WORDS:]:
        if word.lower() not in FUNCTION_WORDS:
            alike[word.islower(), word.endswith("s"), word.endswith(("ed", "ing"))].append(word)
    seen = set()
    for shuffler in map(random.Random, count()):
        swaps = {
            word: other
            for words in alike.values()
            for word, other in zip(words, shuffler.sample(words, len(words)), strict=True)
        }
        for text in texts:
            pieces: list[str] = re.split(f"({WORD.pattern})", text)
            swapped = "".join(swaps.get(piece, piece) for piece in pieces)
            if swapped not in seen:
                seen.add(swapped)
                yield swapped
